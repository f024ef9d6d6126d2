/* The two yardsticks of a frame's time: the memory floor and the cost of its dispatches. */
#include "harness/timing/fit.h"
#include "models/sea/sweep/result.h"

#include <math.h>

/* h0 in and nine fields out. */
#define FLOOR_BYTES_A_SAMPLE 44

static double sample_count(const sweep_result *result)
{
    return (double)result->params.n * result->params.n * result->params.cascades;
}

double sweep_floor_us(const sweep *done, const sweep_result *result)
{
    return done->is_timed
               ? FLOOR_BYTES_A_SAMPLE * sample_count(result) / done->yardsticks.copy_bytes_per_us
               : NAN;
}

bool sweep_same_series(const sweep_result *a, const sweep_result *b)
{
    return a->config.peer == b->config.peer && a->config.run.plan == b->config.run.plan &&
           a->params.bands == b->params.bands && a->params.waves == b->params.waves;
}

void sweep_fit_overheads(sweep *done)
{
    const sweep_result *end = done->results + done->count;
    for (sweep_result *result = done->results; result < end; result++) {
        result->overhead_us = NAN;
        if (result->timed.times.count == 0 || result->timed.dispatches == 0 ||
            result->config.is_direct)
            continue;
        /* The empty kernel is a point of every fit, which lets a sweep of one N have a fit too. */
        cost_sums sums = {0};
        cost_add(&sums, 1, 0, done->yardsticks.dispatch_us);
        for (const sweep_result *other = done->results; other < end; other++)
            if (other->timed.times.count > 0 && sweep_same_series(result, other))
                cost_add(&sums, (double)other->timed.dispatches,
                         sample_count(other) * log2(other->params.n),
                         samples_median(&other->timed.times));
        result->overhead_us = cost_fit(&sums).overhead;
    }
}

const char *sweep_bound_by(const sweep_result *result)
{
    if (isnan(result->overhead_us))
        return NULL;
    return 2 * (double)result->timed.dispatches * result->overhead_us >
                   samples_median(&result->timed.times)
               ? "dispatch"
               : "work";
}
