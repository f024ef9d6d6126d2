/* Wall time of work that is queued back to back. Contenders take turns, a batch each, so that a
 * disturbance falls on them all. */
#ifndef OB_BENCH_HARNESS_TIMING_SAMPLER_H
#define OB_BENCH_HARNESS_TIMING_SAMPLER_H

#include "harness/timing/statistics.h"
#include "sea/sea.h"

typedef struct {
    ob_status (*enqueue)(void *context, long frame, ob_error *error);
    ob_status (*finish)(void *context, ob_error *error);
    void *context;
    long frames_run, batch;
    samples times; /* per frame, one for each batch */
} contender;

/* Each of its frames is at a new time. */
contender sea_contender(ob_sea *sea);

/* The wall time of that many frames and the wait for them. */
ob_status contender_run(contender *timed, long frames, double *seconds, ob_error *error);

/* Samples until every median is steady or each contender has had `seconds`; `settled` says which.
 */
ob_status sample_in_turns(contender *contenders, int count, double seconds, bool *settled,
                          ob_error *error);

#endif
