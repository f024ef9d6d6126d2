#include "harness/timing/sampler.h"

#include "core/clock.h"

#include <math.h>

/* Long enough to hide the final wait, which costs tens of microseconds. */
#define BATCH_SECONDS 0.015
/* The standard error of a median, over the median. */
#define STEADY_NOISE 0.005

enum { FEWEST_SAMPLES = 7, STEADY_SAMPLES = 15 };

ob_status timed_job_run(timed_job *timed, long frames, double *seconds, ob_error *error)
{
    const double start = ob_clock_seconds();
    for (long i = 0; i < frames; i++)
        OB_TRY(timed->enqueue(timed->context, ++timed->frames_run, error));
    OB_TRY(timed->finish(timed->context, error));
    *seconds = ob_clock_seconds() - start;
    return OB_OK;
}

static ob_status choose_batch(timed_job *timed, ob_error *error)
{
    /* The first launch may compile, and the next ones raise the clocks. */
    double seconds = 0;
    OB_TRY(timed_job_run(timed, 1, &seconds, error));
    long frames = 1;
    for (;; frames *= 2) {
        OB_TRY(timed_job_run(timed, frames, &seconds, error));
        if (seconds >= BATCH_SECONDS / 2)
            break;
    }
    /* A second look, so that one stall cannot leave the batches short. */
    double again = 0;
    OB_TRY(timed_job_run(timed, frames, &again, error));
    timed->batch = (long)ceil((double)frames * BATCH_SECONDS / fmin(seconds, again));
    return OB_OK;
}

static ob_status take_sample(timed_job *timed, ob_error *error)
{
    /* The job before this one has left its own data in the caches. */
    double seconds = 0;
    if (timed->batch > 1)
        OB_TRY(timed_job_run(timed, 1, &seconds, error));
    OB_TRY(timed_job_run(timed, timed->batch, &seconds, error));
    timed->times.us[timed->times.count++] = 1e6 * seconds / (double)timed->batch;
    return OB_OK;
}

static bool is_steady(const time_samples *taken)
{
    return taken->count >= STEADY_SAMPLES &&
           samples_spread(taken) / sqrt(taken->count) < STEADY_NOISE;
}

ob_status sample_in_turns(timed_job *jobs, int count, double seconds, bool *settled,
                          ob_error *error)
{
    for (int i = 0; i < count; i++) {
        jobs[i].times.count = 0;
        OB_TRY(choose_batch(&jobs[i], error));
    }
    const double deadline = ob_clock_seconds() + seconds * count;
    *settled = false;
    for (int round = 0; round < MAX_SAMPLES && !*settled; round++) {
        if (round >= FEWEST_SAMPLES && ob_clock_seconds() > deadline)
            break;
        *settled = true;
        for (int i = 0; i < count; i++) {
            OB_TRY(take_sample(&jobs[i], error));
            *settled &= is_steady(&jobs[i].times);
        }
    }
    return OB_OK;
}
