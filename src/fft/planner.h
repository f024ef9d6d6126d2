/* Chooses how a line is transformed within a device's limits. Pure: no device is touched. */
#pragma once

#include "params/tuning.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t work_group, local_bytes;
    size_t real_bytes; /* 4 or 8 */
} ob_fft_limits;

static inline int ob_log2(size_t power_of_two)
{
    return __builtin_ctzll(power_of_two);
}

enum { OB_FFT_MAX_PASSES = 13, OB_FFT_MAX_RADIX = 16 };

/* A Stockham pass joins `length` transforms of `span` points each. */
typedef struct {
    int length, span;
    int group; /* work-items */
} ob_fft_pass;

/* The fewest radix-2 passes in local memory along one axis. None if not even two points fit. */
int ob_fft_plan_local(int n, const ob_fft_limits *limits, ob_fft_pass passes[OB_FFT_MAX_PASSES]);

/* A transform in which all stages have one radix, except that the last may be smaller. */
typedef struct {
    int radix, last_radix, stages;
    int adjacent,
        items; /* in the last stage, so many work-items take runs of butterflies in turn */
} ob_fft_radices;

ob_fft_radices ob_fft_plan_radices(int n, int radix);

typedef struct {
    ob_fft_shape shape;
    ob_fft_radices radices;
    int group;
    size_t exchange_bytes;
    bool spills; /* the exchange goes through global memory */
} ob_fft_group;

/* The shape nearest to `wish` that fits. False when the work-group limit allows none. */
bool ob_fft_plan_group(int n, const ob_fft_limits *limits, ob_fft_shape wish, ob_fft_group *group);

/* Lets each work-item end with runs of neighbouring results, as far as the shape allows. */
void ob_fft_plan_runs(int longest, ob_fft_group *group);
