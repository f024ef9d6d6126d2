#include "models/shore/benchmarks/preset_run.h"

#include "core/memory.h"

#include <math.h>
#include <stdlib.h>

shore_benchmark shore_benchmark_defaults(const shore_backend *backend)
{
    return (shore_benchmark){.backend = backend,
                             .coarsen = 1,
                             .order = ob_shore_defaults.order,
                             .limiter = ob_shore_defaults.limiter};
}

int preset_run_cells(const preset_run *run, ob_shore_grid_id grid)
{
    return run->input.params.grids[grid].nx * run->input.params.grids[grid].ny;
}

ob_status preset_run_open(preset_run *run, const shore_benchmark *benchmark, ob_shore_preset preset,
                          const ob_shore_case_options *options, ob_error *error)
{
    *run = (preset_run){.backend = benchmark->backend};
    ob_shore_case_options sized = options ? *options : ob_shore_case_defaults;
    sized.coarsen = benchmark->coarsen;
    OB_TRY(ob_shore_case_create(preset, &sized, &run->input, error));
    ob_shore_params *params = &run->input.params;
    params->order = benchmark->order;
    params->limiter = benchmark->limiter;
    params->grids[OB_SHORE_PARENT].infiltration = 0;

    const int parent = preset_run_cells(run, OB_SHORE_PARENT);
    const int child = preset_run_cells(run, OB_SHORE_CHILD);
    for (int field = 0; field < OB_SHORE_FIELD_COUNT; field++)
        OB_TRY(OB_ALLOCATE(run->fields[field], parent > child ? parent : child, error));
    return run->backend->create(run->backend, params, benchmark->fault, &run->solver, error);
}

void preset_run_close(preset_run *run)
{
    if (run->solver)
        run->backend->destroy(run->solver);
    for (int field = 0; field < OB_SHORE_FIELD_COUNT; field++)
        free(run->fields[field]);
    ob_shore_case_destroy(&run->input);
    *run = (preset_run){0};
}

ob_status preset_run_look(preset_run *run, double time, ob_shore_grid_id grid, ob_error *error)
{
    OB_TRY(run->backend->advance(run->solver, time, error));
    for (ob_shore_field field = 0; field < OB_SHORE_FIELD_COUNT; field++) {
        /* A solver that writes nothing must not look like still water. */
        for (int index = 0; index < preset_run_cells(run, grid); index++)
            run->fields[field][index] = NAN;
        OB_TRY(run->backend->read(run->solver, grid, field, run->fields[field], error));
    }
    return OB_OK;
}

double shore_worse(double a, double b)
{
    return isnan(a) || a > b ? a : b;
}
