/* Wall time of work that is queued back to back. Several jobs take turns, a batch each, so that a
 * disturbance falls on them all. */
#pragma once

#include "core/error.h"
#include "harness/timing/statistics.h"

#include <stdbool.h>

typedef struct {
    ob_status (*enqueue)(void *context, long frame, ob_error *error);
    ob_status (*finish)(void *context, ob_error *error);
    void *context;
    long frames_run, batch;
    time_samples times; /* per frame, one for each batch */
} timed_job;

/* The wall time of that many frames and the wait for them. */
ob_status timed_job_run(timed_job *timed, long frames, double *seconds, ob_error *error);

/* Samples until every median is steady or each job has had `seconds`; `settled` says which. */
ob_status sample_in_turns(timed_job *jobs, int count, double seconds, bool *settled,
                          ob_error *error);
