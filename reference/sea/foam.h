/* Foam with history on a window, as in docs/models/surface.md. */
#pragma once

#include "reference/sea/surface.h"

typedef struct ref_foam ref_foam;

/* Copies its arguments, and holds three window arrays. */
ob_status ref_foam_create(const ob_foam_params *params, const ob_window *window, ref_foam **foam,
                          ob_error *error);
void ref_foam_destroy(ref_foam **foam);

/* Steps or spins up to this time, and leaves `surface` evolved to it. Returns a window array
 * that lasts until the next call. */
const double *ref_foam_advance(ref_foam *foam, ref_surface *surface, int64_t ticks);

/* q in 1/s, and the cover after `seconds` of a steady q. */
double ref_foam_source(const ob_foam_params *params, double jacobian);
double ref_foam_step(const ob_foam_params *params, double cover, double source, double seconds);
