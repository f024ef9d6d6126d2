/* One preset running on a benchmark's solver. */
#pragma once

#include "models/shore/benchmarks/benchmarks.h"

typedef struct {
    const shore_backend *backend;
    ob_shore_case input;
    void *solver;
    double *fields[OB_SHORE_FIELD_COUNT]; /* as last read, with room for either grid */
} preset_run;

/* Starts the preset with its sand sealed. `options` may be NULL, and the coarsening is the
 * benchmark's. Close the run after a failure too. */
ob_status preset_run_open(preset_run *run, const shore_benchmark *benchmark, ob_shore_preset preset,
                          const ob_shore_case_options *options, ob_error *error);
void preset_run_close(preset_run *run);

/* Advances to `time` and reads the grid's fields. */
ob_status preset_run_look(preset_run *run, double time, ob_shore_grid_id grid, ob_error *error);

int preset_run_cells(const preset_run *run, ob_shore_grid_id grid);

/* The greater of two figures, or NaN if either is: fmax would let a NaN pass. */
double shore_worse(double a, double b);
