/* Twiddle tables, computed in double: n complex values each, as (real, imaginary) pairs. */
#pragma once

#include "cl/buffer.h"
#include "fft/planner.h"

/* Writes a table from real number `first` on. Without `radices`, entry j is j/n of a turn. With
 * them, for the stage of each span, entry r span + k is r k/(radix span) of a turn, for r from 1.
 */
ob_status ob_twiddles_write(ob_device *device, const ob_buffer *buffer, size_t first, int n,
                            const ob_fft_radices *radices, bool as_double, ob_error *error);
