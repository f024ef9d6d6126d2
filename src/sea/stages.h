/* What the kernels leave behind on the way to a frame, unpacked and in physical units, so that a
 * failure can be traced to its stage. Half arrays are N x (N/2 + 1): column n >= 0, and row y or
 * m mod N. */
#pragma once

#include "sea/sea.h"

/* Draws the random words again, and reads a mode array of pairs. Spoils the stages below. */
ob_status ob_sea_read_noise(ob_sea *sea, int cascade, uint32_t *words, ob_error *error);

/* Fills all that a frame writes for that cascade with NaN, then computes the whole frame. */
ob_status ob_sea_run_poisoned(ob_sea *sea, int cascade, int64_t ticks, ob_error *error);

/* Staged and local plans. The spectra are transformed where they lie, so they are read after
 * running only the frame's first launches; their transforms are read after a whole frame. */
bool ob_sea_has_spectra(const ob_sea *sea);
bool ob_sea_has_spectrum(const ob_sea *sea, ob_field field);
ob_status ob_sea_evolve_poisoned(ob_sea *sea, int cascade, int64_t ticks, ob_error *error);
ob_status ob_sea_read_spectrum(ob_sea *sea, int cascade, ob_field field, double complex *half,
                               ob_error *error);
ob_status ob_sea_read_transformed(ob_sea *sea, int cascade, ob_field field, double *samples,
                                  ob_error *error);

/* The fused plan, after a frame. Five fields between them account for all that it stores. */
bool ob_sea_has_after_y(const ob_sea *sea, ob_field field);
ob_status ob_sea_read_after_y(ob_sea *sea, int cascade, ob_field field, double complex *half,
                              ob_error *error);
