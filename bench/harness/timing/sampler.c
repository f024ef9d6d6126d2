#include "harness/timing/sampler.h"

#include "core/clock.h"

#include <math.h>

/* Long enough to hide the final wait, which costs tens of microseconds. */
#define BATCH_SECONDS 0.015
/* The standard error of a median, over the median. */
#define STEADY_NOISE 0.005

enum { FEWEST_SAMPLES = 7, STEADY_SAMPLES = 15, TICKS_A_FRAME = 17476 /* 60 Hz */ };

static ob_status enqueue_sea(void *sea, long frame, ob_error *error)
{
    return ob_sea_enqueue_frame(sea, frame * TICKS_A_FRAME, error);
}

static ob_status finish_sea(void *sea, ob_error *error)
{
    return ob_sea_finish(sea, error);
}

contender sea_contender(ob_sea *sea)
{
    return (contender){.enqueue = enqueue_sea, .finish = finish_sea, .context = sea};
}

ob_status contender_run(contender *timed, long frames, double *seconds, ob_error *error)
{
    const double start = ob_clock_seconds();
    for (long i = 0; i < frames; i++)
        OB_TRY(timed->enqueue(timed->context, ++timed->frames_run, error));
    OB_TRY(timed->finish(timed->context, error));
    *seconds = ob_clock_seconds() - start;
    return OB_OK;
}

static ob_status choose_batch(contender *timed, ob_error *error)
{
    /* The first launch may compile, and the next ones raise the clocks. */
    double seconds = 0;
    OB_TRY(contender_run(timed, 1, &seconds, error));
    long frames = 1;
    for (;; frames *= 2) {
        OB_TRY(contender_run(timed, frames, &seconds, error));
        if (seconds >= BATCH_SECONDS / 2)
            break;
    }
    /* A second look, so that one stall cannot leave the batches short. */
    double again = 0;
    OB_TRY(contender_run(timed, frames, &again, error));
    timed->batch = (long)ceil((double)frames * BATCH_SECONDS / fmin(seconds, again));
    return OB_OK;
}

static ob_status take_sample(contender *timed, ob_error *error)
{
    /* The contender before this one has left its own data in the caches. */
    double seconds = 0;
    if (timed->batch > 1)
        OB_TRY(contender_run(timed, 1, &seconds, error));
    OB_TRY(contender_run(timed, timed->batch, &seconds, error));
    timed->times.us[timed->times.count++] = 1e6 * seconds / (double)timed->batch;
    return OB_OK;
}

static bool is_steady(const samples *taken)
{
    return taken->count >= STEADY_SAMPLES &&
           samples_spread(taken) / sqrt(taken->count) < STEADY_NOISE;
}

ob_status sample_in_turns(contender *contenders, int count, double seconds, bool *settled,
                          ob_error *error)
{
    for (int i = 0; i < count; i++) {
        contenders[i].times.count = 0;
        OB_TRY(choose_batch(&contenders[i], error));
    }
    const double deadline = ob_clock_seconds() + seconds * count;
    *settled = false;
    for (int round = 0; round < MAX_SAMPLES && !*settled; round++) {
        if (round >= FEWEST_SAMPLES && ob_clock_seconds() > deadline)
            break;
        *settled = true;
        for (int i = 0; i < count; i++) {
            OB_TRY(take_sample(&contenders[i], error));
            *settled &= is_steady(&contenders[i].times);
        }
    }
    return OB_OK;
}
