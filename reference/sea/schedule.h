/* The steps that take a state with a fading memory from one requested time to the next. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Times are in ticks. */
typedef struct {
    int64_t longest_step, spin_up;
    bool started;
    int64_t now;
    int64_t steps, steps_left;
    int64_t span, carry; /* j span modulo steps, so that j span itself is never formed */
} ref_schedule;

ref_schedule ref_schedule_of(double step_hz, double spin_up_seconds);

/* True if the state must start again, at `now`. */
bool ref_schedule_aim(ref_schedule *schedule, int64_t ticks);

/* Moves `now` on by one step and gives its length, or returns false at the time aimed for. */
bool ref_schedule_step(ref_schedule *schedule, double *seconds);
