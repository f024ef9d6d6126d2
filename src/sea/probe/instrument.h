/* Probes or hulls in one list of waves, read a block of times after another. */
#pragma once

#include "sea/probe/hull.h"

/* Start from a zeroed one, and close it even after a failure. */
typedef struct {
    ob_sampler *sampler;         /* either this */
    ob_hulls *hulls;             /* or these */
    const ob_field_info *fields; /* the first is the height or the heave */
    int field_count;
    size_t site_count;
    size_t block_times; /* how many times a read should have */
} ob_instrument;

/* Copies the setup. A hull picks from `list` the waves that it feels. */
ob_status ob_instrument_open(const ob_instrument_setup *setup, const ob_components *list,
                             ob_instrument *instrument, ob_error *error);
void ob_instrument_close(ob_instrument *instrument);

/* Makes hulls forget their motion so far. */
void ob_instrument_restart(ob_instrument *instrument);

/* `values` is [field][time][site]. */
ob_status ob_instrument_read(ob_instrument *instrument, const int64_t *ticks, size_t times,
                             double *values, ob_error *error);

/* OB_DEVICE_FAILED, naming the field and the point, unless all that was read is finite. */
ob_status ob_instrument_check(const ob_instrument *instrument, size_t times, const double *values,
                              ob_error *error);
