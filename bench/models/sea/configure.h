/* From the run's options to a sea's configuration. */
#ifndef OB_BENCH_MODELS_SEA_CONFIGURE_H
#define OB_BENCH_MODELS_SEA_CONFIGURE_H

#include "cli/command.h"
#include "sea/sea.h"

/* Takes the fused plan's shapes from --tuning where that file has the case. */
ob_status bench_configure(const cli_call *call, const ob_device *device,
                          const ob_sea_params *params, ob_plan plan, ob_sea_config *config,
                          ob_error *error);

/* How many of the call's plans run this case. A direct sum is the same under all. */
int bench_plan_count(const cli_call *call, const ob_sea_params *params);

/* Warns of the first of the scenario's direct sums that may fold. */
ob_status bench_warn_of_folds(const cli_call *call, ob_error *error);

/* Opens the chosen device, names it in the report, runs `work` and closes it again. */
ob_status bench_with_device(const cli_call *call,
                            ob_status (*work)(const cli_call *call, ob_device *device, bool *pass,
                                              ob_error *error),
                            bool *pass, ob_error *error);

/* Warns of --plan, --storage, --layout and --tuning where no frame is computed on a device. */
void bench_warn_of_frame_options(const cli_call *call, const char *where);

/* The keys that tell one case of a result from another, and its name for people. */
json_t *bench_case_json(const ob_sea_params *params, const ob_sea_config *config);
void bench_case_name(const ob_sea_params *params, const ob_sea_config *config, char *name,
                     size_t size);

/* The columns that name a case, and their cells. bench_with_device() hides those of the waves
 * unless the scenario has a direct sum. */
#define BENCH_CASE_COLUMNS                                                                         \
    {"N", "n", false}, {"cascades", "cascades", false}, {"bands", "bands", true},                  \
        {"waves", "waves", true}, {"wave count", "wave_count", false},                             \
    {                                                                                              \
        "plan", "plan", true                                                                       \
    }
void bench_case_cells(cli_report *report, const ob_sea_params *params, const ob_sea_config *config);

#endif
