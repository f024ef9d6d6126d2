/* A timed case in JSON, whatever the model. `compare` reads these keys. */
#pragma once

#include "harness/rows.h"
#include "harness/timing/timer.h"

#include <jansson.h>

/* The verdict, the counts and the samples of any work. `refusal` says why it was skipped, or is
 * NULL. Its error is the largest of the stage `headline`, or of all if that has no row. */
void timed_add_verdict(const timed_case *timed, const check_rows *rows, const char *headline,
                       const char *refusal, json_t *object);

/* How steady the samples were. */
void timed_add_noise(const timed_case *timed, json_t *object);

/* The time of a frame, against its floor and by kernel. `timer` is NULL in an untimed sweep. */
void timed_add_frame(const timed_case *timed, const frame_timer *timer, json_t *object);
