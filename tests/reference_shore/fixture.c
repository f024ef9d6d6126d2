#include "reference_shore/fixture.h"

coast *coast_flat(int nx, int ny, double cell, double bed, double depth)
{
    static coast flat;
    ck_assert_int_le(nx * ny, COAST_CELLS);
    flat.params = ob_shore_defaults;
    flat.params.grids[OB_SHORE_PARENT] = (ob_shore_grid){.nx = nx,
                                                         .ny = ny,
                                                         .dx = cell,
                                                         .dy = cell,
                                                         .bed = flat.bed,
                                                         .depth = flat.depth,
                                                         .discharge_x = flat.qx,
                                                         .discharge_y = flat.qy,
                                                         .wetness = flat.wetness};
    for (int index = 0; index < COAST_CELLS; index++) {
        flat.bed[index] = bed;
        flat.depth[index] = depth;
        flat.qx[index] = flat.qy[index] = flat.wetness[index] = 0;
    }
    return &flat;
}

void coast_disperse(coast *ground, double depth)
{
    const ob_shore_grid *grid = &ground->params.grids[OB_SHORE_PARENT];
    ground->params.dispersion.is_on = true;
    ground->params.dispersion.sweeps = (int)fmax(4, ceil(depth / (2 * fmin(grid->dx, grid->dy))));
}

ob_shore_case preset_case(ob_shore_preset preset, double coarsen)
{
    ob_error error;
    ob_shore_case_options options = ob_shore_case_defaults;
    options.coarsen = coarsen;
    ob_shore_case created;
    ASSERT_OK(ob_shore_case_create(preset, &options, &created, &error));
    return created;
}

ref_shore *run_until(const ob_shore_params *params, double time)
{
    ob_error error;
    ref_shore *shore;
    for (int id = 0; id < params->grid_count; id++)
        ck_assert_int_le(params->grids[id].nx * params->grids[id].ny, COAST_CELLS);
    ASSERT_OK(ref_shore_create(params, &shore, &error));
    ASSERT_OK(ref_shore_advance(shore, time, &error));
    return shore;
}

const double *field_of(const ref_shore *shore, ob_shore_grid_id grid, ob_shore_field field)
{
    static double values[2][COAST_CELLS];
    static int turn;
    turn = 1 - turn;
    ref_shore_read(shore, grid, field, values[turn]);
    return values[turn];
}

double state_difference(const ref_shore *a, const ref_shore *b, ob_shore_grid_id grid, int count)
{
    double greatest = 0;
    for (int field = 0; field < OB_SHORE_STATE_COUNT; field++) {
        const double *first = field_of(a, grid, field), *second = field_of(b, grid, field);
        for (int index = 0; index < count; index++)
            greatest = fmax(greatest, fabs(first[index] - second[index]));
    }
    return greatest;
}
