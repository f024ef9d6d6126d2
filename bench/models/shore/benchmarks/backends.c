/* The device and the reference behind the benchmarks' interface. */
#include "models/shore/benchmarks/benchmarks.h"

static ob_status create_on_device(const shore_backend *backend, const ob_shore_params *params,
                                  shore_fault fault, void **solver, ob_error *error)
{
    ob_shore *shore = NULL;
    OB_TRY(shore_create_on_device(backend->device, params, &backend->config, fault, &shore, error));
    *solver = shore;
    return OB_OK;
}

static ob_status advance_device(void *solver, double time, ob_error *error)
{
    return ob_shore_advance(solver, time, error);
}

static ob_status read_device(void *solver, ob_shore_grid_id grid, ob_shore_field field,
                             double *values, ob_error *error)
{
    return ob_shore_read(solver, grid, field, values, error);
}

static void destroy_on_device(void *solver)
{
    ob_shore_destroy(&(ob_shore *){solver});
}

shore_backend shore_device_backend(ob_device *device, ob_shore_config config)
{
    return (shore_backend){create_on_device,  advance_device, read_device,
                           destroy_on_device, device,         config};
}

static ob_status create_reference(const shore_backend *backend, const ob_shore_params *params,
                                  shore_fault fault, void **solver, ob_error *error)
{
    (void)backend;
    ref_shore *shore = NULL;
    OB_TRY(shore_create_reference(params, fault, &shore, error));
    *solver = shore;
    return OB_OK;
}

static ob_status advance_reference(void *solver, double time, ob_error *error)
{
    return ref_shore_advance(solver, time, error);
}

static ob_status read_reference(void *solver, ob_shore_grid_id grid, ob_shore_field field,
                                double *values, ob_error *error)
{
    (void)error;
    ref_shore_read(solver, grid, field, values);
    return OB_OK;
}

static void destroy_reference(void *solver)
{
    ref_shore_destroy(&(ref_shore *){solver});
}

const shore_backend shore_reference_backend = {.create = create_reference,
                                               .advance = advance_reference,
                                               .read = read_reference,
                                               .destroy = destroy_reference};
