/* The settings of the fused plan's kernels, which `tune` chooses. They change no result. */
#pragma once

#include "params/run.h"

#include <stdbool.h>

enum { OB_FFT_MAX_POINTS = 32 };

/* How a work-group shares whole lines. All are powers of two. */
typedef struct {
    int points;    /* a work-item holds this many */
    int lines;     /* in a work-group */
    bool by_parts; /* real and imaginary parts are exchanged in turn, in half the memory */
    bool lean;     /* recomputes rather than keeps, to leave registers for more work-groups */
} ob_fft_shape;

/* In the CPU shape only `points` counts, and is the radix. */
typedef struct {
    ob_fft_shape columns, rows;
    int tile; /* rows stored side by side between the passes; 0 for no tuning at all */
} ob_fused_tuning;
