/* Synolakis's solitary wave on a plane beach: NTHMP problems 1 and 4. The preset has d = 1 m. */
#include "models/shore/benchmarks/preset_run.h"
#include "reference/shore/shore.h"

#include <math.h>
#include <stdlib.h>

/* The profiles are at 35, 40, ... 70 times sqrt(d/g), after a column of x. Dry land is NaN. */
enum { PROFILE_COUNT = 8, FIRST_PROFILE_TIME = 35, PROFILE_INTERVAL = 5, LAB_COLUMNS = 3 };

static double level_at(const preset_run *run, double x)
{
    const ob_shore_grid *grid = &run->input.params.grids[OB_SHORE_PARENT];
    const double place = (x - grid->x0) / grid->dx;
    if (!(place >= 0 && place < grid->nx - 1))
        return NAN;
    const double *pair = &run->fields[OB_SHORE_LEVEL][(int)place];
    return pair[0] + (place - floor(place)) * (pair[1] - pair[0]);
}

/* Over the points that the analytic solution wets; where the solver is dry, its ground counts. */
static double profile_error(const preset_run *run, const shore_data_table *table, int profile)
{
    double squares = 0, points = 0, lowest = INFINITY, highest = -INFINITY;
    for (int row = 0; row < table->count; row++) {
        const double exact = table->rows[row][1 + profile];
        if (isnan(exact))
            continue;
        squares += pow(level_at(run, table->rows[row][0]) - exact, 2);
        points++;
        lowest = fmin(lowest, exact);
        highest = fmax(highest, exact);
    }
    return sqrt(squares / points) / (highest - lowest);
}

static ob_status finish_runup(preset_run *run, double *runup, ob_error *error)
{
    const ob_shore_params *params = &run->input.params;
    OB_TRY(preset_run_look(run, run->input.duration, OB_SHORE_PARENT, error));
    *runup = ref_shore_runup_of(params->grids[OB_SHORE_PARENT].bed, run->fields[OB_SHORE_MAX_DEPTH],
                                preset_run_cells(run, OB_SHORE_PARENT), params->runup_depth);
    return OB_OK;
}

static ob_status watch_profiles(preset_run *run, const shore_data_table *table,
                                shore_solitary_result *result, ob_error *error)
{
    result->profile_error = 0;
    for (int profile = 0; profile < PROFILE_COUNT; profile++) {
        const double time =
            (FIRST_PROFILE_TIME + PROFILE_INTERVAL * profile) / sqrt(OB_SHORE_GRAVITY);
        OB_TRY(preset_run_look(run, time, OB_SHORE_PARENT, error));
        result->profile_error =
            shore_worse(result->profile_error, profile_error(run, table, profile));
    }
    return finish_runup(run, &result->runup, error);
}

ob_status shore_benchmark_solitary(const shore_benchmark *benchmark, const char *path,
                                   shore_solitary_result *result, ob_error *error)
{
    shore_data_table table;
    OB_TRY(shore_data_read(path, 1 + PROFILE_COUNT, &table, error));
    preset_run run;
    ob_status status = preset_run_open(&run, benchmark, OB_SHORE_SOLITARY, NULL, error);
    if (status == OB_OK)
        status = watch_profiles(&run, &table, result, error);
    preset_run_close(&run);
    return status;
}

ob_status shore_lab_read(const char *path, shore_lab_run runs[SHORE_MAX_DATA_ROWS], int *count,
                         ob_error *error)
{
    shore_data_table table;
    OB_TRY(shore_data_read(path, LAB_COLUMNS, &table, error));
    *count = table.count;
    for (int row = 0; row < table.count; row++)
        runs[row] =
            (shore_lab_run){table.rows[row][0], table.rows[row][1], table.rows[row][2] / 100};
    return OB_OK;
}

ob_status shore_benchmark_lab(const shore_benchmark *benchmark, const shore_lab_run *lab,
                              double manning, double *runup, ob_error *error)
{
    /* Scaled up to d = 1 m, the flume keeps its friction number g n^2/d^(1/3). */
    const ob_shore_case_options options = {.wave_height = lab->wave_height,
                                           .manning = manning / pow(lab->depth, 1.0 / 6)};
    preset_run run;
    ob_status status = preset_run_open(&run, benchmark, OB_SHORE_SOLITARY, &options, error);
    if (status == OB_OK)
        status = finish_runup(&run, runup, error);
    preset_run_close(&run);
    return status;
}
