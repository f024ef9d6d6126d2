/* Probes or hulls in one list of waves, read a block of times after another. */
#pragma once

#include "sea/probe/hull.h"

/* All is borrowed, and must outlive the instrument. */
typedef struct {
    ob_device *device;
    const ob_sea_params *params;
    const ob_run *run;
    const ob_site *sites;
    size_t site_count;
    const ob_hull_params *hull; /* NULL for gauges and buoys */
} ob_instrument_setup;

/* Start from a zeroed one, and close it even after a failure. */
typedef struct {
    ob_instrument_setup setup;
    ob_sampler *sampler;
    ob_hulls *hulls;
} ob_instrument;

/* A hull picks from `list` the waves that it feels. */
ob_status ob_instrument_open(const ob_instrument_setup *setup, const ob_components *list,
                             ob_instrument *instrument, ob_error *error);
void ob_instrument_close(ob_instrument *instrument);

/* `values` is [field][time][site], with the fields of a probe or of a hull. */
ob_status ob_instrument_read(ob_instrument *instrument, const int64_t *ticks, size_t times,
                             double *values, ob_error *error);
