/* The shore's published benchmarks, for any solver. Each function runs its cases from the start
 * and returns what it measured; a NaN in a solver's fields comes back as NaN. */
#pragma once

#include "models/shore/benchmarks/data.h"
#include "models/shore/faults.h"
#include "params/shore_presets/presets.h"

/* Mean absolute depth errors in m that FullSWOF stores for the presets' own cells. */
#define SHORE_FULLSWOF_RITTER 2.8e-5
#define SHORE_FULLSWOF_THACKER 3.6e-4

#define SHORE_PROFILES_FILE "solitary-wave/canonical_profiles.txt"
#define SHORE_RUNUP_FILE "solitary-wave/Lab_runup.txt"
#define SHORE_BAR_FILES "laboratory/luth-bar/gauge-"
#define SHORE_BREAKER_FILE "laboratory/hansen-svendsen/ht_setup_031041.txt"
#define SHORE_SHOAL_FILES "laboratory/berkhoff/section-"
#define SHORE_SOLITARY_RUNUP 0.0909 /* R/d of Synolakis's analytic solution for H/d = 0.019 */
#define SHORE_LAB_MANNING 0.01      /* of a smooth flume */

/* What makes and drives a solver. */
typedef struct shore_backend {
    ob_status (*create)(const struct shore_backend *backend, const ob_shore_params *params,
                        shore_fault fault, void **solver, ob_error *error);
    ob_status (*advance)(void *solver, double time, ob_error *error);
    ob_status (*read)(void *solver, ob_shore_grid_id grid, ob_shore_field field, double *values,
                      ob_error *error);
    void (*destroy)(void *solver);
    ob_device *device; /* NULL for the reference */
    ob_shore_config config;
} shore_backend;

extern const shore_backend shore_reference_backend;
shore_backend shore_device_backend(ob_device *device, ob_shore_config config);

typedef struct {
    const shore_backend *backend;
    double coarsen;
    int order;
    ob_shore_limiter limiter;
    shore_fault fault;
} shore_benchmark;

/* Second order with MC, on the presets' own cells. */
shore_benchmark shore_benchmark_defaults(const shore_backend *backend);

/* The greatest speed in m/s on either grid of `lake`, looked at every second. */
ob_status shore_benchmark_lake(const shore_benchmark *benchmark, double *speed, ob_error *error);

typedef struct {
    double volume_drift; /* the greatest, over the initial volume */
    double least_depth;
} shore_basin_result;

/* `basin` without infiltration, looked at every second. */
ob_status shore_benchmark_basin(const shore_benchmark *benchmark, shore_basin_result *result,
                                ob_error *error);

typedef struct {
    double depth, discharge; /* m and m^2/s */
} shore_errors;

/* Mean absolute errors at the end of ritter, stoker, thacker or uniform-flow. */
ob_status shore_benchmark_errors(const shore_benchmark *benchmark, ob_shore_preset preset,
                                 shore_errors *errors, ob_error *error);

typedef struct {
    double error, order;
} shore_convergence;

/* The depth error of ritter, stoker or thacker, and its order from cells twice as large. For
 * smooth-wave, the error is the level's mean difference from a run on such cells. */
ob_status shore_benchmark_convergence(const shore_benchmark *benchmark, ob_shore_preset preset,
                                      shore_convergence *result, ob_error *error);

typedef struct {
    double runup;         /* over d */
    double profile_error; /* the worst profile's rms error, over that profile's range */
} shore_solitary_result;

/* `path` is the NTHMP's canonical_profiles.txt. */
ob_status shore_benchmark_solitary(const shore_benchmark *benchmark, const char *path,
                                   shore_solitary_result *result, ob_error *error);

/* A row of the NTHMP's Lab_runup.txt. */
typedef struct {
    double wave_height, runup; /* over d */
    double depth;              /* d in m */
} shore_lab_run;

ob_status shore_lab_read(const char *path, shore_lab_run runs[SHORE_MAX_DATA_ROWS], int *count,
                         ob_error *error);

/* The solver's R/d for that run, with the flume's Manning n. */
ob_status shore_benchmark_lab(const shore_benchmark *benchmark, const shore_lab_run *lab,
                              double manning, double *runup, ob_error *error);
