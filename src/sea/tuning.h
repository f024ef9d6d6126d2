/* The shapes of the fused plan's two passes. */
#ifndef OB_SEA_TUNING_H
#define OB_SEA_TUNING_H

#include "fft/planner.h"
#include "params/run.h"

/* In the CPU shape only `points` counts, and is the radix. */
typedef struct {
    ob_fft_shape columns, rows;
    int tile; /* rows stored side by side between the passes; 0 for no tuning at all */
} ob_fused_tuning;

/* `shape` is the GPU's or the CPU's. */
ob_fused_tuning ob_tuning_default(ob_shape shape, int n, ob_precision precision);

#endif
