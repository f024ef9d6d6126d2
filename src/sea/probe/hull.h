/* Hulls on five points or on their waterplane: docs/models/probe.md. The device finds the heights
 * and slopes; their damping is a recurrence in time, and runs on the host. */
#pragma once

#include "sea/probe/sampler.h"

typedef struct ob_hulls ob_hulls;

/* The setup's hull, moored at each of its sites, picks from `list` the waves that it feels. */
ob_status ob_hulls_create(const ob_instrument_setup *setup, const ob_components *list,
                          ob_hulls **hulls, ob_error *error);
void ob_hulls_destroy(ob_hulls **hulls);

void ob_hulls_restart(ob_hulls *hulls);
size_t ob_hulls_block_times(const ob_hulls *hulls);

/* Steps or spins up to each time in turn. `values` is [ob_hull_field][time][hull]. */
ob_status ob_hulls_advance(ob_hulls *hulls, const int64_t *ticks, size_t times, double *values,
                           ob_error *error);
