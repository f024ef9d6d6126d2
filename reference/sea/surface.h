/* All cascades summed from their sampled maps, as in docs/models/surface.md.
 *
 * `h0` is one mode array a cascade: the reference's own, a device's, or a direct sum's from
 * ref_components_to_h0(). Window arrays are [rows][columns]. Every call uses all cores. */
#pragma once

#include "core/error.h"
#include "params/params.h"
#include "params/surface.h"

#include <complex.h>
#include <stddef.h>

typedef struct ref_surface ref_surface;

size_t ref_surface_bytes(const ob_sea_params *params);

/* Copies `params` and borrows the mode arrays, which may change between calls to evolve. */
ob_status ref_surface_create(const ob_sea_params *params, const double complex *const *h0,
                             ob_interpolation interpolation, ref_surface **surface,
                             ob_error *error);
void ref_surface_destroy(ref_surface **surface);

/* Sets the time of the calls below. Maps are made when first needed. */
void ref_surface_evolve(ref_surface *surface, int64_t ticks);

/* Any field but foam, into a window array. */
void ref_surface_field(ref_surface *surface, const ob_window *window, ob_surface_field field,
                       double *samples);

/* `positions` is [count][2] in m, and `results` is [OB_QUERY_FIELD_COUNT][count]. */
void ref_surface_query(ref_surface *surface, const double *positions, size_t count, int iterations,
                       double *results);

/* Of the water that those queries find: [x, y, z][count] in m/s. */
void ref_surface_velocity(ref_surface *surface, const double *positions, size_t count,
                          int iterations, double *velocities);
