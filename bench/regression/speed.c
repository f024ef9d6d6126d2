#include "regression/speed.h"

#include <math.h>
#include <stdbool.h>

const char *const speed_verdict_names[] = {"same", "faster", "slower", "ambiguous"};

enum { FEWEST_SAMPLES = 3 };

/* Other work only ever adds time, so the quickest samples show the program best. */
#define UNDISTURBED 0.1

/* A bound of about two standard errors on the median, whatever the distribution. */
static double median_bound(const samples *taken, int side)
{
    return samples_quantile(taken, 0.5 + side * fmin(1 / sqrt(taken->count), 0.5));
}

static double control_ratio(const timing *first, const timing *second, double fraction)
{
    if (first->control.count == 0 || second->control.count == 0)
        return 1;
    return samples_quantile(&second->control, fraction) /
           samples_quantile(&first->control, fraction);
}

/* Both the medians and the quickest samples must say so, by more than a busier machine explains. */
static bool is_surely_slower(const timing *first, const timing *second, double factor)
{
    const double medians = median_bound(&second->frames, -1) / median_bound(&first->frames, 1);
    const double quickest = samples_quantile(&second->frames, UNDISTURBED) /
                            samples_quantile(&first->frames, UNDISTURBED);
    return medians > factor * fmax(control_ratio(first, second, 0.5), 1) &&
           quickest > factor * fmax(control_ratio(first, second, UNDISTURBED), 1);
}

/* A quieter machine could hide a slowdown, so that must not be needed to stay within the factor. */
static bool is_surely_within(const timing *first, const timing *second, double factor)
{
    return median_bound(&second->frames, 1) / median_bound(&first->frames, -1) <=
           factor * fmin(control_ratio(first, second, 0.5), 1);
}

speed_verdict speed_judge(const timing *old, const timing *new, double threshold)
{
    const double factor = 1 + threshold;
    if (old->frames.count < FEWEST_SAMPLES || new->frames.count < FEWEST_SAMPLES)
        return SPEED_AMBIGUOUS;
    if (is_surely_slower(old, new, factor))
        return SPEED_SLOWER;
    if (is_surely_slower(new, old, factor))
        return SPEED_FASTER;
    return is_surely_within(old, new, factor) && is_surely_within(new, old, factor)
               ? SPEED_SAME
               : SPEED_AMBIGUOUS;
}
