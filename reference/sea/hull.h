/* The five-point hull of docs/models/probe.md, and the waterplane hull of
 * docs/models/design-seas.md. */
#pragma once

#include "params/probe.h"
#include "reference/sea/components.h"

typedef struct ref_hull ref_hull;

/* A hull moored at (x, y). Copies its arguments, and of `list` the waves that it feels. */
ob_status ref_hull_create(const ob_sea_params *sea, const ref_components *list,
                          const ob_hull_params *params, double x, double y, ref_hull **hull,
                          ob_error *error);
void ref_hull_destroy(ref_hull **hull);

/* Steps or spins up to this time. */
void ref_hull_advance(ref_hull *hull, int64_t ticks, double values[OB_HULL_FIELD_COUNT]);
