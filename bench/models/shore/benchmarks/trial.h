/* One preset running on a benchmark's solver. */
#ifndef OB_BENCH_MODELS_SHORE_BENCHMARKS_TRIAL_H
#define OB_BENCH_MODELS_SHORE_BENCHMARKS_TRIAL_H

#include "models/shore/benchmarks/benchmarks.h"

typedef struct {
    const shore_solver *solver;
    ob_shore_case input;
    void *run;
    double *fields[OB_SHORE_FIELD_COUNT]; /* as last read, with room for either grid */
} shore_trial;

/* Starts the preset with its sand sealed. `options` may be NULL, and the coarsening is the
 * benchmark's. Close the trial after a failure too. */
ob_status shore_trial_open(shore_trial *trial, const shore_benchmark *benchmark,
                           ob_shore_preset preset, const ob_shore_case_options *options,
                           ob_error *error);
void shore_trial_close(shore_trial *trial);

/* Advances to `time` and reads the grid's fields. */
ob_status shore_trial_look(shore_trial *trial, double time, ob_shore_grid_id grid, ob_error *error);

int shore_trial_cells(const shore_trial *trial, ob_shore_grid_id grid);

/* The greater of two figures, or NaN if either is: fmax would let a NaN pass. */
double shore_worse(double a, double b);

#endif
