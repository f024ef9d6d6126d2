#include "models/surf/tank.h"

#include "core/memory.h"

#include <math.h>
#include <stdlib.h>

static bool runs_north(const surf_tank_plan *plan)
{
    return plan->sea >= OB_SHORE_SOUTH;
}

/* Values are rounded to fp32, so that either precision has the same water. */
static void fill(surf_tank *tank, double time)
{
    const surf_tank_plan *plan = &tank->plan;
    const bool is_mirrored = plan->sea == OB_SHORE_EAST || plan->sea == OB_SHORE_NORTH;
    double *landward = runs_north(plan) ? tank->discharge_y : tank->discharge_x;
    double *along = runs_north(plan) ? tank->discharge_x : tank->discharge_y;
    for (int row = 0; row < plan->rows; row++) {
        for (int column = 0; column < plan->columns; column++) {
            const surf_water water = plan->water((column + 0.5) * plan->length / plan->columns,
                                                 (row + 0.5) * plan->width / plan->rows, time);
            const int place = is_mirrored ? plan->columns - 1 - column : column;
            const int cell =
                runs_north(plan) ? place * plan->rows + row : row * plan->columns + place;
            const double depth = fmax(0, water.level - water.bed);
            tank->bed[cell] = (float)water.bed;
            tank->depth[cell] = (float)depth;
            landward[cell] = (float)(depth * (is_mirrored ? -water.landward : water.landward));
            along[cell] = (float)(depth * water.along);
        }
    }
}

ob_status surf_tank_open(surf_tank *tank, ob_device *device, const ob_shore_config *config,
                         const surf_tank_plan *plan, ob_error *error)
{
    const size_t cells = (size_t)plan->columns * plan->rows;
    *tank = (surf_tank){.plan = *plan};
    OB_TRY(OB_ALLOCATE(tank->bed, 4 * cells, error));
    tank->depth = tank->bed + cells;
    tank->discharge_x = tank->depth + cells;
    tank->discharge_y = tank->discharge_x + cells;
    fill(tank, 0);

    const int counts[] = {plan->columns, plan->rows}, x = runs_north(plan), y = !x;
    const double sizes[] = {plan->length / plan->columns, plan->width / plan->rows};
    ob_shore_params shore = ob_shore_defaults;
    shore.grids[OB_SHORE_PARENT] = (ob_shore_grid){
        counts[x], counts[y], sizes[x], sizes[y], sizes[x] / 2, sizes[y] / 2, .bed = tank->bed};
    OB_TRY(ob_shore_create(device, &shore, config, &tank->shore, error));
    OB_TRY(ob_shore_restore(tank->shore,
                            &(ob_shore_state){.ticks = ob_shore_ticks((double)plan->first_second)},
                            error));

    ob_surf_params params = ob_surf_defaults(&shore);
    params.sea = plan->sea;
    params.lanes = plan->lanes;
    params.rate = plan->rate;
    return ob_surf_create(device, tank->shore, &params, &tank->surf, error);
}

void surf_tank_close(surf_tank *tank)
{
    ob_surf_destroy(&tank->surf);
    ob_shore_destroy(&tank->shore);
    free(tank->bed);
    *tank = (surf_tank){0};
}

ob_status surf_tank_step(surf_tank *tank, ob_error *error)
{
    const surf_tank_plan *plan = &tank->plan;
    const int64_t step = ob_surf_last_step(tank->surf) + 1 - plan->first_second * plan->rate;
    fill(tank, (double)step / plan->rate);
    const ob_shore_state state = {.fields = {{tank->depth, tank->discharge_x, tank->discharge_y}}};
    OB_TRY(ob_shore_restore(tank->shore, &state, error));
    return ob_surf_enqueue_step(tank->surf, error);
}
