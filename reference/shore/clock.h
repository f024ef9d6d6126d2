/* The shore's clock. */
#pragma once

#include "params/shore.h"

#include <math.h>

static inline int64_t ref_clock_ticks(double seconds)
{
    return llround(seconds * OB_SHORE_TICKS_PER_SECOND);
}

static inline double ref_clock_seconds(int64_t ticks)
{
    return (double)ticks / OB_SHORE_TICKS_PER_SECOND;
}

static inline double ref_clock_round(double seconds)
{
    return ref_clock_seconds(ref_clock_ticks(seconds));
}
