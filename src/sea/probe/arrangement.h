/* Chooses between summing at each sample and the transform in time, and puts the waves in the order
 * that the choice needs. */
#pragma once

#include "sea/probe/tables.h"

/* The most paired waves that are summed at each sample, and that go through the transform. */
enum { OB_MAX_SUMMED_PAIRED = 2048, OB_MAX_PAIRED = 32768 };

/* Where the series of all sites do not fit at once, each read transforms them anew. It should then
 * have about so many samples. */
enum { OB_LARGE_BLOCK_SAMPLES = 1 << 21 };

/* Completes tables that have their setup, precision and width. Free their list even after a
 * failure. */
ob_status ob_arrange(const ob_components *list, bool with_flow, ob_wave_tables *tables,
                     ob_error *error);

/* The bytes of one site's series, and the work of making them, in waves of `choppy`. */
size_t ob_series_bytes(const ob_wave_tables *tables);
double ob_series_terms(const design_shape *shape);

/* How many sites' series the device should hold at once; at least 1. */
size_t ob_series_capacity(const ob_wave_tables *tables);
