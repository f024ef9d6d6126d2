/* The reference behind the benchmarks' solver interface. */
#include "models/shore/benchmarks/benchmarks.h"
#include "reference/shore/shore.h"

static ob_status create(void *context, const ob_shore_params *params, void **run, ob_error *error)
{
    (void)context;
    ref_shore *shore;
    OB_TRY(ref_shore_create(params, &shore, error));
    *run = shore;
    return OB_OK;
}

static ob_status advance(void *run, double time, ob_error *error)
{
    return ref_shore_advance(run, time, error);
}

static ob_status read_field(void *run, ob_shore_grid_id grid, ob_shore_field field, double *values,
                            ob_error *error)
{
    (void)error;
    ref_shore_read(run, grid, field, values);
    return OB_OK;
}

static void destroy(void *run)
{
    ref_shore *shore = run;
    ref_shore_destroy(&shore);
}

const shore_solver shore_reference_solver = {
    .create = create, .advance = advance, .read = read_field, .destroy = destroy};
