/* `verify` and `sweep` for a family of models other than the sea. The family writes one function
 * that goes through its cases, and two commands that hand it over:
 *
 *     static ob_status run_verify(const cli_call *call, bool *pass, ob_error *error)
 *     {
 *         return family_verify(call, my_cases, pass, error);
 *     }
 *     static const cli_command verify = {
 *         FAMILY_VERIFY("mine"), .summary = ..., .example = ..., .tables = my_tables,
 *         .defaults = &my_defaults, .settings_size = sizeof my_defaults, .run = run_verify};
 *     const cli_command *const mine_family[] = {&verify, &sweep, NULL};
 *
 * with a line under FAMILIES in main.c. Any other command, such as `dump`, joins that list with its
 * `.model` set. Tables, JSON, CSV, JUnit, timing and `compare` then come from here. */
#ifndef OB_BENCH_HARNESS_FAMILY_FAMILY_H
#define OB_BENCH_HARNESS_FAMILY_FAMILY_H

#include "cli/command.h"
#include "harness/rows.h"
#include "harness/timing/sampler.h"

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

typedef struct family_run family_run;

/* A case under way. Its work fills in all after `run`. */
typedef struct {
    const cli_call *call;
    ob_device *device;
    bool is_sweep;
    family_run *run;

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
ob_status family_time(family_case *current, contender *frames, ob_error *error);

/* The run's device, for whatever has to be prepared before a case can be named. */
ob_device *family_device(const family_run *run);

/* Calls family_run_case() for each case that the call asks for. */
typedef ob_status (*family_cases)(const cli_call *call, family_run *run, ob_error *error);

ob_status family_verify(const cli_call *call, family_cases cases, bool *pass, ob_error *error);
ob_status family_sweep(const cli_call *call, family_cases cases, bool *pass, ob_error *error);

#endif
