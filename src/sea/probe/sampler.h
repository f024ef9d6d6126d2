/* Exact sums over a list of waves at points and times, on a device: docs/models/probe.md. */
#pragma once

#include "params/probe.h"
#include "sea/components.h"

typedef struct ob_sampler ob_sampler;

/* A probe, moved by an arm that is added once its own position is reduced modulo the tile. */
typedef struct {
    ob_probe probe;
    double arm_x, arm_y; /* m */
} ob_site;

/* Every site at every time. The times may come in any order. */
typedef struct {
    const ob_site *sites;
    size_t site_count;
    const int64_t *ticks;
    size_t time_count;
} ob_samples;

/* Of `run`, the precision and the shape count. Copies the waves; borrows the device. */
ob_status ob_sampler_create(ob_device *device, const ob_sea_params *params, const ob_run *run,
                            const ob_components *list, ob_sampler **sampler, ob_error *error);
void ob_sampler_destroy(ob_sampler **sampler);

/* `values` is [ob_probe_field][time][site]. A value does not depend on what else is asked. */
ob_status ob_sampler_read(ob_sampler *sampler, const ob_samples *samples, double *values,
                          ob_error *error);

/* The heights of point queries, [time][site]. */
ob_status ob_sampler_query(ob_sampler *sampler, const ob_samples *samples, double *heights,
                           ob_error *error);
