/* Rest, conservation, closed forms and convergence. */
#include "models/shore/benchmarks/preset_run.h"
#include "reference/shore/exact.h"

#include <math.h>
#include <stddef.h>

static ob_status watch_lake(preset_run *run, double *speed, ob_error *error)
{
    const double *u = run->fields[OB_SHORE_VELOCITY_X], *v = run->fields[OB_SHORE_VELOCITY_Y];
    *speed = 0;
    for (int second = 1; second <= run->input.duration; second++) {
        for (ob_shore_grid_id grid = 0; grid < OB_SHORE_MAX_GRIDS; grid++) {
            OB_TRY(preset_run_look(run, second, grid, error));
            for (int index = 0; index < preset_run_cells(run, grid); index++)
                *speed = shore_worse(*speed, hypot(u[index], v[index]));
        }
    }
    return OB_OK;
}

ob_status shore_benchmark_lake(const shore_benchmark *benchmark, double *speed, ob_error *error)
{
    preset_run run;
    ob_status status = preset_run_open(&run, benchmark, OB_SHORE_LAKE, NULL, error);
    if (status == OB_OK)
        status = watch_lake(&run, speed, error);
    preset_run_close(&run);
    return status;
}

static ob_status watch_basin(preset_run *run, shore_basin_result *result, ob_error *error)
{
    const double *start = run->input.params.grids[OB_SHORE_PARENT].depth;
    const double *depth = run->fields[OB_SHORE_DEPTH];
    *result = (shore_basin_result){.least_depth = INFINITY};
    for (int second = 1; second <= run->input.duration; second++) {
        OB_TRY(preset_run_look(run, second, OB_SHORE_PARENT, error));
        double initial = 0, change = 0;
        for (int index = 0; index < preset_run_cells(run, OB_SHORE_PARENT); index++) {
            initial += start[index];
            change += depth[index] - start[index];
            result->least_depth = -shore_worse(-result->least_depth, -depth[index]);
        }
        result->volume_drift = shore_worse(result->volume_drift, fabs(change) / initial);
    }
    return OB_OK;
}

ob_status shore_benchmark_basin(const shore_benchmark *benchmark, shore_basin_result *result,
                                ob_error *error)
{
    preset_run run;
    ob_status status = preset_run_open(&run, benchmark, OB_SHORE_BASIN, NULL, error);
    if (status == OB_OK)
        status = watch_basin(&run, result, error);
    preset_run_close(&run);
    return status;
}

static ob_status run_to_end(preset_run *run, const shore_benchmark *benchmark,
                            ob_shore_preset preset, ob_error *error)
{
    OB_TRY(preset_run_open(run, benchmark, preset, NULL, error));
    return preset_run_look(run, run->input.duration, OB_SHORE_PARENT, error);
}

static shore_errors mean_errors(const preset_run *run, ob_shore_preset preset)
{
    const ob_shore_grid *grid = &run->input.params.grids[OB_SHORE_PARENT];
    const double reach = preset == OB_SHORE_RITTER ? OB_RITTER_SQUARE / 2 : INFINITY;
    double depth = 0, discharge = 0, judged = 0;
    for (int j = 0, index = 0; j < grid->ny; j++) {
        for (int i = 0; i < grid->nx; i++, index++) {
            const double x = grid->x0 + i * grid->dx, y = grid->y0 + j * grid->dy;
            if (fabs(x) > reach || fabs(y) > reach)
                continue;
            const ref_exact exact = ref_exact_preset(preset, x, y, run->input.duration);
            depth += fabs(run->fields[OB_SHORE_DEPTH][index] - exact.depth);
            discharge += hypot(run->fields[OB_SHORE_DISCHARGE_X][index] - exact.depth * exact.u,
                               run->fields[OB_SHORE_DISCHARGE_Y][index] - exact.depth * exact.v);
            judged++;
        }
    }
    return (shore_errors){depth / judged, discharge / judged};
}

ob_status shore_benchmark_errors(const shore_benchmark *benchmark, ob_shore_preset preset,
                                 shore_errors *errors, ob_error *error)
{
    preset_run run;
    const ob_status status = run_to_end(&run, benchmark, preset, error);
    if (status == OB_OK)
        *errors = mean_errors(&run, preset);
    preset_run_close(&run);
    return status;
}

/* The mean distance of each coarse level from the mean of the four fine ones inside it. */
static ob_status level_difference(const preset_run *fine, const preset_run *coarse,
                                  double *difference, ob_error *error)
{
    const int side = coarse->input.params.grids[OB_SHORE_PARENT].nx;
    const int row = fine->input.params.grids[OB_SHORE_PARENT].nx;
    if (row != 2 * side)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "smooth-wave cannot halve its %d cells; coarsen by a power of two", row);
    double sum = 0;
    for (int j = 0; j < side; j++) {
        for (int i = 0; i < side; i++) {
            const double *four = &fine->fields[OB_SHORE_LEVEL][2 * (j * row + i)];
            sum += fabs(coarse->fields[OB_SHORE_LEVEL][j * side + i] -
                        (four[0] + four[1] + four[row] + four[row + 1]) / 4);
        }
    }
    *difference = sum / (side * side);
    return OB_OK;
}

/* Errors on the benchmark's cells and on cells twice as large. */
static ob_status error_pair(preset_run runs[3], shore_benchmark benchmark, ob_shore_preset preset,
                            double errors[2], ob_error *error)
{
    const bool has_closed_form = preset != OB_SHORE_SMOOTH_WAVE;
    for (int level = 0; level < (has_closed_form ? 2 : 3); level++) {
        OB_TRY(run_to_end(&runs[level], &benchmark, preset, error));
        benchmark.coarsen *= 2;
    }
    for (int level = 0; level < 2; level++) {
        if (has_closed_form)
            errors[level] = mean_errors(&runs[level], preset).depth;
        else
            OB_TRY(level_difference(&runs[level], &runs[level + 1], &errors[level], error));
    }
    return OB_OK;
}

ob_status shore_benchmark_convergence(const shore_benchmark *benchmark, ob_shore_preset preset,
                                      shore_convergence *result, ob_error *error)
{
    preset_run runs[3] = {0};
    double errors[2];
    const ob_status status = error_pair(runs, *benchmark, preset, errors, error);
    if (status == OB_OK)
        *result = (shore_convergence){errors[0], log2(errors[1] / errors[0])};
    for (int level = 0; level < 3; level++)
        preset_run_close(&runs[level]);
    return status;
}
