/* `verify` and `sweep` for a model that has no record of its own yet. */
#ifndef OB_BENCH_HARNESS_FAMILY_FAMILY_H
#define OB_BENCH_HARNESS_FAMILY_FAMILY_H

#include "harness/model.h"

/* The first member of the family's settings. */
typedef struct {
    bool details, no_timing;
    double seconds;
} family_settings;

#define FAMILY_DEFAULTS .seconds = 1

extern const ob_option family_verify_options[], family_sweep_options[];

#define FAMILY_VERIFY(family)                                                                      \
    .name = "verify", .model = (family), .options = family_verify_options,                         \
    .groups = CLI_KERNELS | CLI_DEVICE | CLI_CSV | CLI_JUNIT
#define FAMILY_SWEEP(family)                                                                       \
    .name = "sweep", .model = (family), .options = family_sweep_options,                           \
    .groups = CLI_KERNELS | CLI_DEVICE | CLI_CSV

typedef model_run family_run;

/* A case under way. Its work fills in all after `run`. */
typedef struct {
    const cli_call *call;
    ob_device *device;
    bool is_sweep;
    family_run *run;

    model_variant *variant;
    check_rows rows;
    json_t *keys; /* an object for further keys of the case's JSON */
    size_t device_bytes;
    /* Of one frame; 0 where it does not apply. */
    double updates;           /* cells, pixels or the like */
    double floor_bytes;       /* that no implementation could avoid moving */
    double simulated_seconds; /* for the multiple of real time */
} family_case;

typedef ob_status (*family_work)(family_case *current, void *context, ob_error *error);

/* Runs one case and reports it. `name` tells it from the others, here and for `compare`, so it
 * names every setting that changes the work. In a sweep, OB_TOO_LARGE only skips the case. */
ob_status family_run_case(family_run *run, const char *name, family_work work, void *context,
                          ob_error *error);

/* Call it from the work, after the rows. In a sweep, and if the rows pass, it counts a frame's
 * dispatches and times the frames; otherwise it does nothing. */
ob_status family_time(family_case *current, timed_job *frames, ob_error *error);

/* The run's device, for whatever has to be prepared before a case can be named. */
ob_device *family_device(const family_run *run);

/* Calls family_run_case() for each case that the call asks for. */
typedef ob_status (*family_cases)(const cli_call *call, family_run *run, ob_error *error);

ob_status family_verify(const cli_call *call, family_cases cases, bool *pass, ob_error *error);
ob_status family_sweep(const cli_call *call, family_cases cases, bool *pass, ob_error *error);

#endif
