/* From the run's options to a sea's configuration. */
#pragma once

#include "cli/command.h"
#include "sea/sea.h"

/* Takes the fused plan's shapes from --tuning where that file has the case. */
ob_status bench_configure(const cli_call *call, const ob_device *device,
                          const ob_sea_params *params, ob_plan plan, ob_sea_config *config,
                          ob_error *error);

/* Warns of the first of the scenario's direct sums that may fold. */
ob_status bench_warn_of_folds(const cli_call *call, ob_error *error);

/* Opens the chosen device, names it in the report, runs `work` and closes it again. */
ob_status bench_with_device(const cli_call *call,
                            ob_status (*work)(const cli_call *call, ob_device *device, bool *pass,
                                              ob_error *error),
                            bool *pass, ob_error *error);

/* Warns of --plan, --storage, --layout and --tuning where no frame is computed on a device. */
void bench_warn_of_frame_options(const cli_call *call, const char *where);

/* A new object with the keys that tell one case of a result from another. */
json_t *sea_case_keys(const ob_sea_params *params, const ob_sea_config *config);
