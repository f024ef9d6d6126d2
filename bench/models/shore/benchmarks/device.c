/* A device behind the benchmarks' solver interface. */
#include "models/shore/benchmarks/device.h"

static ob_status create(void *context, const ob_shore_params *params, void **run, ob_error *error)
{
    const shore_device_choice *choice = context;
    ob_shore *shore = NULL;
    OB_TRY(ob_shore_create(choice->device, params, &choice->config, &shore, error));
    *run = shore;
    return OB_OK;
}

static ob_status advance(void *run, double time, ob_error *error)
{
    return ob_shore_advance(run, time, error);
}

static ob_status read_field(void *run, ob_shore_grid_id grid, ob_shore_field field, double *values,
                            ob_error *error)
{
    return ob_shore_read(run, grid, field, values, error);
}

static void destroy(void *run)
{
    ob_shore *shore = run;
    ob_shore_destroy(&shore);
}

shore_solver shore_device_solver(shore_device_choice *choice)
{
    return (shore_solver){choice, create, advance, read_field, destroy};
}
