/* The rows of `verify --model shore`: docs/reference/shore-validation.md. A device that goes
 * unstable where it is being compared fails a row, and is no error. */
#ifndef OB_BENCH_MODELS_SHORE_CHECKS_H
#define OB_BENCH_MODELS_SHORE_CHECKS_H

#include "models/shore/pair.h"

/* One step with each part of the scheme on its own, from rough water over the subject's bed. */
ob_status shore_check_stages(const shore_subject *subject, check_rows *rows, ob_error *error);

typedef struct {
    void (*show)(void *context, long done, long total); /* or NULL */
    void *context;
} shore_progress;

/* The whole run on both sides with its ledger, gauges and run-up, and then again on the device. */
ob_status shore_check_run(const shore_subject *subject, double until, shore_progress progress,
                          check_rows *rows, ob_error *error);

/* Turns the OB_BAD_INPUT of an unstable run into a failed row of `stage`, and passes on any other
 * status. */
ob_status shore_check_stability(ob_status status, const char *stage, check_rows *rows);

#endif
