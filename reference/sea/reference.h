/* The open sea in double precision, written from the equations in docs/models/open-sea.md.
 *
 * Mode arrays are N x N and centred: mode (n, m) is at [m + N/2][n + N/2].
 * Half arrays are N x (N/2 + 1): column n >= 0, and row y or m mod N.
 * Every call uses all cores. Parameters are taken to be within their ranges. */
#pragma once

#include "core/error.h"
#include "params/fields.h"
#include "params/params.h"

#include <complex.h>
#include <stddef.h>

/* dk of the cascade's lattice of modes, in rad/m. */
double ref_mode_spacing(const ob_sea_params *params, int cascade);

/* The cascade owns k_min <= k < k_max, in rad/m. */
void ref_band(const ob_sea_params *params, int cascade, double *k_min, double *k_max);

/* The highest angular frequency of any mode of the cascade. */
double ref_omega_max(const ob_sea_params *params, int cascade);

/* The random words r0 and r1 of every mode: a mode array of pairs. */
void ref_noise(const ob_sea_params *params, int cascade, uint32_t *words);

/* V, a mode array. Fails when a height is asked of a spectrum that has no energy. */
ob_status ref_variance(const ob_sea_params *params, int cascade, double *variance, ob_error *error);

/* h0 from V, both mode arrays. */
void ref_amplitudes(const ob_sea_params *params, int cascade, const double *variance,
                    double complex *h0);

/* V and h0 of one cascade, for every kind of `waves`. Those of a direct sum are its waves placed on
 * the lattice, whose transform is the sum. */
ob_status ref_modes(const ob_sea_params *params, int cascade, double *variance, double complex *h0,
                    ob_error *error);

/* One cascade at one time. The arrays that it returns last until the next call on it. */
typedef struct ref_frame ref_frame;

size_t ref_frame_bytes(int n);
ob_status ref_frame_create(int n, ref_frame **frame, ob_error *error);
void ref_frame_destroy(ref_frame **frame);

/* Starts from any h0, the reference's own or a device's. Keeps no pointer to its arguments. */
void ref_frame_evolve(ref_frame *frame, const ob_sea_params *params, int cascade,
                      const double complex *h0, int64_t ticks);

/* A linear field's spectrum, choppiness included: a half array. */
const double complex *ref_frame_spectrum(ref_frame *frame, ob_field field);

/* That spectrum summed along y only: a half array. */
const double complex *ref_frame_after_y(ref_frame *frame, ob_field field);

/* N x N samples, [y][x]. Any order is right; ascending order repeats no transform. */
const double *ref_frame_field(ref_frame *frame, ob_field field);
