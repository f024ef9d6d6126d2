#include "harness/timing/statistics.h"

#include <math.h>
#include <stdlib.h>

const char *const control_keys[CONTROL_COUNT] = {"short_control_us", "long_control_us"};

static int ascending(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double samples_quantile(const time_samples *taken, double fraction)
{
    if (taken->count == 0)
        return NAN;
    time_samples sorted = *taken;
    qsort(sorted.us, (size_t)sorted.count, sizeof *sorted.us, ascending);
    const double place = fraction * (sorted.count - 1), below = sorted.us[(int)floor(place)];
    return below + (place - floor(place)) * (sorted.us[(int)ceil(place)] - below);
}

double samples_median(const time_samples *taken)
{
    return samples_quantile(taken, 0.5);
}

double samples_spread(const time_samples *taken)
{
    return (samples_quantile(taken, 0.75) - samples_quantile(taken, 0.25)) / samples_median(taken);
}
