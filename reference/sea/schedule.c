#include "reference/sea/schedule.h"

#include "params/params.h"

#include <math.h>

ref_schedule ref_schedule_of(double step_hz, double spin_up_seconds)
{
    return (ref_schedule){.longest_step = (int64_t)ceil(OB_TICKS_PER_SECOND / step_hz),
                          .spin_up = (int64_t)ceil(spin_up_seconds * OB_TICKS_PER_SECOND)};
}

bool ref_schedule_aim(ref_schedule *schedule, int64_t ticks)
{
    const bool again =
        !schedule->started || ticks < schedule->now || ticks - schedule->now > schedule->spin_up;
    if (again)
        schedule->now = ticks - schedule->spin_up;
    schedule->started = true;
    schedule->span = ticks - schedule->now;
    schedule->steps = (schedule->span + schedule->longest_step - 1) / schedule->longest_step;
    schedule->steps_left = schedule->steps;
    schedule->carry = 0;
    return again;
}

bool ref_schedule_step(ref_schedule *schedule, double *seconds)
{
    if (schedule->steps_left == 0)
        return false;
    schedule->steps_left--;
    schedule->carry += schedule->span;
    const int64_t step = schedule->carry / schedule->steps;
    schedule->carry %= schedule->steps;
    schedule->now += step;
    *seconds = (double)step / OB_TICKS_PER_SECOND;
    return true;
}
