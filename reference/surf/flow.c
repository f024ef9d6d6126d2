#include "reference/scalar.h"
#include "reference/surf/maps.h"
#include "reference/surf/stages.h"

/* The cell that lies so many cells away, or the last one in that direction. */
static int cell_beside(const ref_step *step, int cell, ref_pair by)
{
    const int nx = step->lattice.nx, i = cell % nx, j = cell / nx;
    return (int)ref_clamp(j + by.y, 0, step->lattice.ny - 1) * nx +
           (int)ref_clamp(i + by.x, 0, nx - 1);
}

static double wet_difference(const ref_step *step, const double *values, int cell, int east,
                             int north)
{
    const int ahead = cell_beside(step, cell, (ref_pair){east, north});
    const int back = cell_beside(step, cell, (ref_pair){-east, -north});
    return (values[ref_step_is_wet(step, ahead) ? ahead : cell] -
            values[ref_step_is_wet(step, back) ? back : cell]) /
           (2 * (east * step->lattice.dx + north * step->lattice.dy));
}

static double level(const ref_step *step, int cell)
{
    return step->water.bed[cell] + step->water.depth[cell];
}

static double drop(const ref_step *step, int cell)
{
    const ref_lanes *lanes = &step->lanes;
    double sum = 0;
    for (int k = 1; k <= lanes->reach; k++) {
        const double by = lanes->landward * k;
        const int seaward = cell_beside(step, cell, ref_lanes_turn(lanes, (ref_pair){-by, 0}));
        const int landward = cell_beside(step, cell, ref_lanes_turn(lanes, (ref_pair){by, 0}));
        if (ref_step_is_wet(step, seaward))
            sum += level(step, seaward) - level(step, landward);
    }
    return sum / lanes->reach;
}

void ref_stage_flow(const ref_step *step)
{
    double *const *now = step->now;
    double *u = now[OB_SURF_VELOCITY_X], *v = now[OB_SURF_VELOCITY_Y];
    for (int cell = 0; cell < ref_step_cells(step); cell++)
        if (ref_step_is_wet(step, cell)) {
            u[cell] = step->water.discharge_x[cell] / step->water.depth[cell];
            v[cell] = step->water.discharge_y[cell] / step->water.depth[cell];
        }
    for (int cell = 0; cell < ref_step_cells(step); cell++) {
        if (!ref_step_is_wet(step, cell))
            continue;
        const ref_gradient gradient = {
            .xx = wet_difference(step, u, cell, 1, 0),
            .xy = wet_difference(step, u, cell, 0, 1),
            .yx = wet_difference(step, v, cell, 1, 0),
            .yy = wet_difference(step, v, cell, 0, 1),
        };
        const ref_deformation deformation = ref_deformation_of(gradient);
        now[OB_SURF_DIVERGENCE][cell] = gradient.xx + gradient.yy;
        now[OB_SURF_ROTATION][cell] = deformation.rotation;
        now[OB_SURF_STRAIN_1][cell] = deformation.strain[0];
        now[OB_SURF_STRAIN_2][cell] = deformation.strain[1];
        now[OB_SURF_DROP][cell] = drop(step, cell);
    }
}
