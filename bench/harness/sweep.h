/* The driver of `sweep`: each case is verified, and then timed. */
#pragma once

#include "harness/model.h"

typedef struct {
    bool no_timing;
    double seconds;
} sweep_settings;

ob_status harness_sweep(const cli_call *call, const sweep_settings *chosen, bool *pass,
                        ob_error *error);

/* A batch_visitor: counts and, with the run's timer, times the variants that passed. */
ob_status harness_time_batch(model_case *current, model_variant *variants, int count,
                             ob_error *error);
