/* Stepping the shore and the surf together. */
#include "surf/internal.h"

#include <math.h>

/* Spare steps of the shore, in case the allowed step shrinks within a batch. Each costs its
 * dispatches, so they are few, and batches are short enough for the step to change little. */
static const double step_margin = 1.01;
enum { MOST_BATCH_STEPS = 64 };

int64_t ob_surf_last_step(const ob_surf *surf)
{
    return surf->step;
}

ob_status ob_surf_enqueue_step(ob_surf *surf, ob_error *error)
{
    return ob_surf_launch_step(surf, ++surf->step, false, error);
}

ob_status ob_surf_finish(ob_surf *surf, ob_error *error)
{
    return ob_device_finish(surf->device, error);
}

/* If a leg turns out to have too few steps, all that is queued behind it does nothing, and the
 * next batch goes on from there. */
static ob_status enqueue_legs(ob_surf *surf, int64_t end, const ob_shore_clock *clock,
                              ob_error *error)
{
    const int rate = surf->params.rate;
    int left = (int)fmin(ob_shore_batch_steps(surf->shore), MOST_BATCH_STEPS);
    int64_t from = clock->ticks;
    for (int64_t step = surf->step + 1; from < end && left > 0; step++) {
        const int64_t due = ob_surf_step_ticks(rate, step), to = due < end ? due : end;
        const double span = (double)(to - from) / OB_SHORE_TICKS_PER_SECOND;
        const int steps = (int)fmin(fmax(1, ceil(step_margin * span / clock->allowed_step)), left);
        OB_TRY(ob_shore_enqueue_leg(surf->shore, from, to, steps, error));
        if (to == due)
            OB_TRY(ob_surf_launch_step(surf, step, true, error));
        left -= steps;
        from = to;
    }
    return OB_OK;
}

ob_status ob_surf_approach(ob_surf *surf, double time, ob_shore_clock *clock, ob_error *error)
{
    const int rate = surf->params.rate;
    OB_TRY(ob_shore_time_check(time, error));
    if (ob_surf_step_at(rate, clock->ticks) != surf->step)
        return OB_FAIL(
            error, OB_BAD_INPUT,
            "the shore is at %g s and the surf at %g s: advance and restore them together",
            clock->time, (double)surf->step / rate);
    OB_TRY(enqueue_legs(surf, ob_shore_ticks(time), clock, error));
    OB_TRY(ob_shore_read_progress(surf->shore, time, clock, error));
    surf->step = ob_surf_step_at(rate, clock->ticks);
    return OB_OK;
}

ob_status ob_surf_advance(ob_surf *surf, double time, ob_error *error)
{
    ob_shore_clock clock;
    OB_TRY(ob_shore_read_clock(surf->shore, &clock, error));
    do
        OB_TRY(ob_surf_approach(surf, time, &clock, error));
    while (clock.ticks < ob_shore_ticks(time));
    return OB_OK;
}
