/* The shapes of the fused plan's two passes. */
#pragma once

#include "fft/planner.h"
#include "params/run.h"

/* `shape` is the GPU's or the CPU's. */
ob_fused_tuning ob_tuning_default(const ob_run *run, int n);
