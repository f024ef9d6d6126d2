#include "models/surf/prescribed.h"

#include "core/memory.h"

#include <math.h>
#include <stdlib.h>

static bool runs_north(const surf_prescription *plan)
{
    return plan->sea >= OB_SHORE_SOUTH;
}

/* Values are rounded to fp32, so that either precision has the same water. */
static void fill(surf_prescribed *prescribed, double time)
{
    const surf_prescription *plan = &prescribed->plan;
    const bool is_mirrored = plan->sea == OB_SHORE_EAST || plan->sea == OB_SHORE_NORTH;
    double *landward = runs_north(plan) ? prescribed->discharge_y : prescribed->discharge_x;
    double *along = runs_north(plan) ? prescribed->discharge_x : prescribed->discharge_y;
    for (int row = 0; row < plan->rows; row++) {
        for (int column = 0; column < plan->columns; column++) {
            const surf_water water = plan->water((column + 0.5) * plan->length / plan->columns,
                                                 (row + 0.5) * plan->width / plan->rows, time);
            const int place = is_mirrored ? plan->columns - 1 - column : column;
            const int cell =
                runs_north(plan) ? place * plan->rows + row : row * plan->columns + place;
            const double depth = fmax(0, water.level - water.bed);
            prescribed->bed[cell] = (float)water.bed;
            prescribed->depth[cell] = (float)depth;
            landward[cell] = (float)(depth * (is_mirrored ? -water.landward : water.landward));
            along[cell] = (float)(depth * water.along);
        }
    }
}

ob_status surf_prescribed_open(surf_prescribed *prescribed, ob_device *device,
                               const ob_shore_config *config, const surf_prescription *plan,
                               ob_error *error)
{
    const size_t cells = (size_t)plan->columns * plan->rows;
    *prescribed = (surf_prescribed){.plan = *plan};
    OB_TRY(OB_ALLOCATE(prescribed->bed, 4 * cells, error));
    prescribed->depth = prescribed->bed + cells;
    prescribed->discharge_x = prescribed->depth + cells;
    prescribed->discharge_y = prescribed->discharge_x + cells;
    fill(prescribed, 0);

    const int counts[] = {plan->columns, plan->rows}, x = runs_north(plan), y = !x;
    const double sizes[] = {plan->length / plan->columns, plan->width / plan->rows};
    ob_shore_params shore = ob_shore_defaults;
    shore.grids[OB_SHORE_PARENT] = (ob_shore_grid){counts[x],
                                                   counts[y],
                                                   sizes[x],
                                                   sizes[y],
                                                   sizes[x] / 2,
                                                   sizes[y] / 2,
                                                   .bed = prescribed->bed};
    OB_TRY(ob_shore_create(device, &shore, config, &prescribed->shore, error));
    OB_TRY(ob_shore_restore(prescribed->shore,
                            &(ob_shore_state){.ticks = ob_shore_ticks((double)plan->first_second)},
                            error));

    ob_surf_params params = ob_surf_defaults(&shore);
    params.sea = plan->sea;
    params.lanes = plan->lanes;
    params.rate = plan->rate;
    return ob_surf_create(device, prescribed->shore, &params, &prescribed->surf, error);
}

void surf_prescribed_close(surf_prescribed *prescribed)
{
    ob_surf_destroy(&prescribed->surf);
    ob_shore_destroy(&prescribed->shore);
    free(prescribed->bed);
    *prescribed = (surf_prescribed){0};
}

ob_status surf_prescribed_pour(surf_prescribed *prescribed, int64_t ticks, ob_error *error)
{
    const surf_prescription *plan = &prescribed->plan;
    const int64_t step = ob_surf_last_step(prescribed->surf) + 1 - plan->first_second * plan->rate;
    fill(prescribed, (double)step / plan->rate);
    const ob_shore_state state = {
        ticks, .fields = {{prescribed->depth, prescribed->discharge_x, prescribed->discharge_y}}};
    return ob_shore_restore(prescribed->shore, &state, error);
}

ob_status surf_prescribed_step(surf_prescribed *prescribed, ob_error *error)
{
    OB_TRY(surf_prescribed_pour(prescribed, 0, error));
    return ob_surf_enqueue_step(prescribed->surf, error);
}
