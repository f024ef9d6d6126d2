/* The host's half of kernels/surface/interpolate.cl, for any kernel that samples a sea's frame. */
#pragma once

#include "params/surface.h"
#include "sea/internal.h"

/* A program of the interpolation, surface/shape.cl and then `file`. More may be defined on it. */
ob_program_spec ob_sampling_program(const ob_sea *sea, ob_interpolation interpolation,
                                    const char *file);

/* Each makes a new buffer, which is the caller's to destroy even after a failure: the `grid` of
 * place_on_window(), and N/L of every cascade. */
ob_status ob_sampling_grid(ob_sea *sea, const ob_window *window, ob_buffer *grid, ob_error *error);
ob_status ob_sampling_cells_per_metre(ob_sea *sea, ob_buffer *cells, ob_error *error);
