/* What a family's `verify` and `sweep` have in common. */
#ifndef OB_BENCH_HARNESS_FAMILY_RUN_H
#define OB_BENCH_HARNESS_FAMILY_RUN_H

#include "harness/family/family.h"
#include "harness/timing/timed.h"

struct family_run {
    const cli_call *call;
    ob_device *device;
    bool is_sweep, is_timed;
    /* Shows a finished case, and adds to `object`, which is its JSON. */
    void (*report)(family_run *run, const char *name, const family_case *done, json_t *object);
    json_t *remarks; /* lines for after the table */

    /* Of a sweep. */
    yardsticks yardsticks;
    timed_case timed; /* the case under way */
    int verified, failed, skipped;
};

/* Opens the chosen device for the run, names it in the report and calls `work`. */
ob_status family_with_device(family_run *run, family_cases cases,
                             ob_status (*work)(family_run *run, family_cases cases, bool *pass,
                                               ob_error *error),
                             bool *pass, ob_error *error);

#endif
