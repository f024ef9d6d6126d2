#include "core/times.h"

#include "core/number.h"
#include "core/text.h"

#include <float.h>
#include <math.h>
#include <string.h>

static ob_status take_time(char *item, void *context, ob_error *error)
{
    ob_times *times = context;
    if (times->count == OB_MAX_LISTED_TIMES)
        return OB_FAIL(error, OB_BAD_INPUT, "a list holds up to %d times; use start:stop:step",
                       OB_MAX_LISTED_TIMES);
    double *seconds = &times->listed[times->count++];
    OB_TRY(ob_number_parse(item, seconds, error));
    if (fabs(*seconds) > OB_MAX_SECONDS)
        return OB_FAIL(error, OB_BAD_INPUT, "%.80s is beyond 10 years; keep within +-%.0f s", item,
                       OB_MAX_SECONDS);
    return OB_OK;
}

static ob_status make_range(double start, double stop, double step, ob_times *times,
                            ob_error *error)
{
    if (fabs(step) * OB_TICKS_PER_SECOND < 1)
        return OB_FAIL(error, OB_BAD_INPUT, "the step is too small; use 2^-20 s or more");
    if ((stop - start) * step < 0)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the step leads away from the stop; write start:stop:step");
    /* 0.3 / 0.1 is just below 3 in binary, and the stop still belongs to the range. */
    const double rounding = 4 * DBL_EPSILON * (fabs(start) + fabs(stop));
    const double slack = fmin(rounding / fabs(step), 0.25);
    const double count = floor((stop - start) / step + slack) + 1;
    if (count > OB_MAX_TIMES)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the range has %.0f times and the limit is %d; use a longer step", count,
                       OB_MAX_TIMES);
    *times = (ob_times){
        .count = (int)count, .is_range = true, .start = start, .stop = stop, .step = step};
    return OB_OK;
}

ob_status ob_times_parse(const char *text, ob_times *times, ob_error *error)
{
    *times = (ob_times){0};
    if (!strchr(text, ':'))
        return ob_text_split(text, ",", take_time, times, error);
    OB_TRY(ob_text_split(text, ":", take_time, times, error));
    if (times->count != 3)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "'%.80s' is not a range; write start:stop:step in seconds, as in 0:10:0.5",
                       text);
    return make_range(times->listed[0], times->listed[1], times->listed[2], times, error);
}

int64_t ob_times_tick(const ob_times *times, int index)
{
    const double seconds =
        times->is_range ? fma(index, times->step, times->start) : times->listed[index];
    return llrint(seconds * OB_TICKS_PER_SECOND);
}

double ob_times_seconds(const ob_times *times, int index)
{
    return (double)ob_times_tick(times, index) / OB_TICKS_PER_SECOND;
}
