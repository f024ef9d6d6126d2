/* The instants of a run: a list, or a range that is never spelled out. */
#pragma once

#include "core/error.h"

#include <stdbool.h>
#include <stdint.h>

/* Time is a count of ticks, so that both sides see the very same instant. */
#define OB_TICKS_PER_SECOND 1048576.0
#define OB_MAX_SECONDS (10 * 365.25 * 86400)

enum { OB_MAX_LISTED_TIMES = 1024, OB_MAX_TIMES = 100000000 };

typedef struct {
    int count;
    bool is_range;
    double start, stop, step;           /* s, as given */
    double listed[OB_MAX_LISTED_TIMES]; /* s, as given */
} ob_times;

/* A value, a list, or start:stop:step with the stop included. */
ob_status ob_times_parse(const char *text, ob_times *times, ob_error *error);

/* Each time is rounded on its own to a tick of 2^-20 s, so that no error builds up. */
int64_t ob_times_tick(const ob_times *times, int index);

/* The same instant in seconds. */
double ob_times_seconds(const ob_times *times, int index);
