/* Five-point hulls: docs/models/probe.md. The device finds the heights; their damping is a
 * recurrence in time, and runs on the host. */
#pragma once

#include "sea/probe/sampler.h"

typedef struct ob_hulls ob_hulls;

/* A hull at each mooring. The sampler, which is borrowed, holds the waves that they feel. */
ob_status ob_hulls_create(ob_sampler *sampler, const ob_hull_params *params,
                          const ob_site *moorings, size_t count, ob_hulls **hulls, ob_error *error);
void ob_hulls_destroy(ob_hulls **hulls);

/* Steps or spins up to each time in turn. `values` is [ob_hull_field][time][hull]. */
ob_status ob_hulls_advance(ob_hulls *hulls, const int64_t *ticks, size_t times, double *values,
                           ob_error *error);
