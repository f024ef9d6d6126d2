#include "models/shore/benchmarks/trial.h"

#include "core/memory.h"

#include <math.h>
#include <stdlib.h>

shore_benchmark shore_benchmark_defaults(const shore_solver *solver)
{
    return (shore_benchmark){.solver = solver, .coarsen = 1, .order = 2, .limiter = OB_SHORE_MC};
}

int shore_trial_cells(const shore_trial *trial, ob_shore_grid_id grid)
{
    return trial->input.params.grids[grid].nx * trial->input.params.grids[grid].ny;
}

ob_status shore_trial_open(shore_trial *trial, const shore_benchmark *benchmark,
                           ob_shore_preset preset, const ob_shore_case_options *options,
                           ob_error *error)
{
    *trial = (shore_trial){.solver = benchmark->solver};
    ob_shore_case_options sized = options ? *options : ob_shore_case_defaults;
    sized.coarsen = benchmark->coarsen;
    OB_TRY(ob_shore_case_create(preset, &sized, &trial->input, error));
    ob_shore_params *params = &trial->input.params;
    params->order = benchmark->order;
    params->limiter = benchmark->limiter;
    params->fault = benchmark->fault;
    params->grids[OB_SHORE_PARENT].infiltration = 0;

    const int parent = shore_trial_cells(trial, OB_SHORE_PARENT);
    const int child = shore_trial_cells(trial, OB_SHORE_CHILD);
    for (int field = 0; field < OB_SHORE_FIELD_COUNT; field++)
        OB_TRY(OB_ALLOCATE(trial->fields[field], parent > child ? parent : child, error));
    return trial->solver->create(trial->solver->context, params, &trial->run, error);
}

void shore_trial_close(shore_trial *trial)
{
    if (trial->run)
        trial->solver->destroy(trial->run);
    for (int field = 0; field < OB_SHORE_FIELD_COUNT; field++)
        free(trial->fields[field]);
    ob_shore_case_destroy(&trial->input);
    *trial = (shore_trial){0};
}

ob_status shore_trial_look(shore_trial *trial, double time, ob_shore_grid_id grid, ob_error *error)
{
    OB_TRY(trial->solver->advance(trial->run, time, error));
    for (ob_shore_field field = 0; field < OB_SHORE_FIELD_COUNT; field++) {
        /* A solver that writes nothing must not look like still water. */
        for (int index = 0; index < shore_trial_cells(trial, grid); index++)
            trial->fields[field][index] = NAN;
        OB_TRY(trial->solver->read(trial->run, grid, field, trial->fields[field], error));
    }
    return OB_OK;
}

double shore_worse(double a, double b)
{
    return isnan(a) || a > b ? a : b;
}
