/* What a sweep records and shows of a case, whatever the model. `compare` reads its JSON keys. */
#ifndef OB_BENCH_HARNESS_TIMING_TIMED_H
#define OB_BENCH_HARNESS_TIMING_TIMED_H

#include "cl/trace.h"
#include "cli/table.h"
#include "harness/timing/yardsticks.h"

#define NO_TIMING_OPTION(type)                                                                     \
    OB_OPTION("no-timing", FLAG, type, no_timing), .help = "only the counts and the verdicts"
#define SECONDS_OPTION(type)                                                                       \
    OB_OPTION("seconds", REAL, type, seconds),                                                     \
        .min = 0, .max = 600, .units = "s",                                                        \
        .help = "how long to sample a case whose time does not settle"

typedef struct {
    bool is_skipped, is_verified;
    char message[640];           /* why it was skipped, or what failed */
    double rel_l2, rel_l2_limit; /* the largest end to end */
    long dispatches;             /* 0 for a peer outside OpenCL, whose launches cannot be counted */
    size_t device_bytes;

    /* Without timing there are no samples, and the rest is unset. */
    samples times, controls[CONTROL_COUNT];
    bool settled;
    ob_profile profile;
    long profiled_frames;
} timed_case;

/* Runs a few more frames to see what each kernel takes. The case must have its times. */
ob_status timed_profile(ob_device *device, contender *traced, timed_case *timed, ob_error *error);

/* The keys of every case, those of one that has times, and those of the root. */
void timed_add_keys(const timed_case *timed, double floor_us, json_t *object);
void timed_add_details(const timed_case *timed, json_t *object);
void timed_add_yardsticks(const yardsticks *measured, json_t *root);

/* The parts of the first two that hold for any work, not only for a frame. */
void timed_add_verdict(const timed_case *timed, json_t *object);
void timed_add_noise(const timed_case *timed, json_t *object);

// clang-format off
#define TIMED_COUNT_COLUMNS                                                                        \
    {"dispatches", "dispatches", false}, {"MiB", NULL, false}, {NULL, "device_bytes", false},      \
    {"rel_l2", "rel_l2", false}, {"verified", "verified", true}
#define TIMED_TIME_COLUMNS                                                                         \
    {"frame us", "frame_us", false}, {"spread %", "spread_percent", false},                        \
    {"stop", "stopped_by", true}, {"floor us", "floor_us", false},                                 \
    {"x floor", "over_floor", false}, {"GB/s", "gb_per_s", false}
// clang-format on

void timed_count_cells(const timed_case *timed, cli_report *report);
void timed_time_cells(const timed_case *timed, const yardsticks *measured, double floor_us,
                      cli_report *report);
void timed_kernels_cell(const timed_case *timed, cli_report *report);

/* A line on why the case was skipped or failed, if it was. */
void timed_explain(const timed_case *timed, const char *name, cli_report *report);

#endif
