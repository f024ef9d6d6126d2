#include "core/clock.h"
#include "models/sea/sweep/result.h"

#include <math.h>

#define WAIT_SECONDS 0.1

enum { MOST_REPEATS = 21 };

typedef ob_status (*waited_for)(ob_sea *sea, const sweep_result *result, int repeat,
                                ob_error *error);

static ob_status one_frame(ob_sea *sea, const sweep_result *result, int repeat, ob_error *error)
{
    (void)result;
    OB_TRY(ob_sea_enqueue_frame(sea, repeat, error));
    return ob_sea_finish(sea, error);
}

static ob_status read_frame(ob_sea *sea, const sweep_result *result, int repeat, ob_error *error)
{
    (void)repeat;
    const void *unused = NULL;
    for (int cascade = 0; cascade < result->params.cascades; cascade++)
        for (int field = 0; field < OB_FIELD_COUNT; field++)
            if (ob_sea_has_field(sea, field))
                OB_TRY(ob_sea_view_field(sea, cascade, field, &unused, error));
    return OB_OK;
}

/* Any change short of the depth or the tiles rebuilds the same things: V, the noise and h0. */
static ob_status change_state(ob_sea *sea, const sweep_result *result, int repeat, ob_error *error)
{
    ob_sea_params changed = result->params;
    changed.seed += (uint64_t)repeat + 1;
    changed.systems[0].from += repeat + 1;
    OB_TRY(ob_sea_set_state(sea, &changed, error));
    return ob_sea_finish(sea, error);
}

static ob_status median_wait(waited_for action, ob_sea *sea, const sweep_result *result, double *us,
                             ob_error *error)
{
    samples taken = {0};
    const double deadline = ob_clock_seconds() + WAIT_SECONDS;
    do {
        const double start = ob_clock_seconds();
        OB_TRY(action(sea, result, taken.count, error));
        taken.us[taken.count++] = 1e6 * (ob_clock_seconds() - start);
    } while (taken.count < MOST_REPEATS && ob_clock_seconds() < deadline);
    *us = samples_median(&taken);
    return OB_OK;
}

ob_status sweep_measure_waits(ob_device *device, ob_sea *sea, sweep_result *result, ob_error *error)
{
    result->readback_us = result->state_change_us = NAN;
    contender traced = sea_contender(sea);
    if (result->timed.dispatches > 0)
        OB_TRY(timed_profile(device, &traced, &result->timed, error));
    OB_TRY(median_wait(one_frame, sea, result, &result->latency_us, error));
    if (result->config.peer)
        return OB_OK;
    OB_TRY(median_wait(read_frame, sea, result, &result->readback_us, error));
    return median_wait(change_state, sea, result, &result->state_change_us, error);
}
