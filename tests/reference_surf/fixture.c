#include "reference_surf/fixture.h"

enum { MOST_CELLS = 4096 };

ob_surf_params patch_of(int nx, int ny, double dx, double dy)
{
    ob_shore_params shore = ob_shore_defaults;
    shore.grids[OB_SHORE_PARENT] = (ob_shore_grid){
        .nx = nx, .ny = ny, .dx = dx, .dy = dy, .x0 = -(nx - 1) * dx / 2, .y0 = -(ny - 1) * dy / 2};
    ob_surf_params params = ob_surf_defaults(&shore);
    params.sea = OB_SHORE_WEST;
    params.lanes = ny;
    return params;
}

ref_surf surf_on(const ob_surf_params *params)
{
    ob_error error;
    ref_surf surf;
    ASSERT_OK(ref_surf_init(&surf, params, &error));
    return surf;
}

ref_pair centre_of(const ref_surf *surf, int cell)
{
    const ref_lattice lattice = ref_lattice_of(&surf->params);
    return ref_lattice_centre(&lattice, cell);
}

void run_surf(ref_surf *surf, water_shape *shape, double from, double to)
{
    static double bed[MOST_CELLS], depth[MOST_CELLS], qx[MOST_CELLS], qy[MOST_CELLS];
    const int cells = surf->params.nx * surf->params.ny, rate = surf->params.rate;
    ck_assert_int_le(cells, MOST_CELLS);
    for (int64_t step = llround(from * rate) + 1; step <= llround(to * rate); step++) {
        const double time = ref_surf_time(&surf->params, step);
        for (int cell = 0; cell < cells; cell++) {
            const water_column column = shape(centre_of(surf, cell), time);
            bed[cell] = column.bed;
            depth[cell] = fmax(0, column.level - column.bed);
            qx[cell] = depth[cell] * column.velocity.x;
            qy[cell] = depth[cell] * column.velocity.y;
        }
        ref_surf_step(surf, &(ref_surf_water){bed, depth, qx, qy}, step);
    }
}
