/* Whether a case's time changed between two sweeps, on machines that other work may disturb. */
#pragma once

#include "harness/timing/statistics.h"

typedef enum { SPEED_SAME, SPEED_FASTER, SPEED_SLOWER, SPEED_AMBIGUOUS } speed_verdict;

extern const char *const speed_verdict_names[];

typedef struct {
    time_samples frames;
    time_samples controls[CONTROL_COUNT]; /* may be empty */
    long dispatches;                      /* in a frame; 0 where they cannot be counted */
} timing;

/* `threshold` is a fraction: 0.1 for 10 %. */
speed_verdict speed_judge(const timing *old, const timing *new, double threshold);
