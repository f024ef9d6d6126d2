#include "reference/shore/sources.h"

#include <math.h>

static void scale_discharge(ref_cell *cell, double factor)
{
    cell->discharge[0] *= factor;
    cell->discharge[1] *= factor;
}

void ref_sources_friction(ref_cell *cell, double bed, double manning, double dt)
{
    if (manning == 0 || ref_is_dry(cell->depth, bed))
        return;
    const double drag = OB_SHORE_GRAVITY * manning * manning *
                        hypot(cell->discharge[0], cell->discharge[1]) / pow(cell->depth, 7.0 / 3);
    scale_discharge(cell, 1 / (1 + dt * drag));
}

/* Returns the depth that the sand took, of the `capacity` that it could. */
static double infiltrate(ref_cell *cell, double bed, double capacity)
{
    const double loss = fmin(cell->depth, capacity);
    scale_discharge(cell, (cell->depth - loss) / cell->depth);
    cell->depth -= loss;
    ref_cell_settle(cell, bed);
    return loss;
}

void ref_sources_apply(ref_grid *grid, bool fixed_wetness, double dt)
{
    const bool wetness_changes = grid->infiltration > 0 && !fixed_wetness;
    const double soaking = exp(-dt / OB_SHORE_SOAK_TIME), drying = exp(-dt / OB_SHORE_DRYING_TIME);
    double lost = 0;
    for (int index = 0; index < ref_grid_count(grid); index++) {
        ref_cell *cell = &grid->cells[index];
        double *wetness = &grid->wetness[index];
        if (ref_grid_in_rim(grid, index))
            continue;
        ref_sources_friction(cell, grid->bed[index], grid->manning[index], dt);
        if (grid->bed[index] > 0 && cell->depth > 0)
            lost += infiltrate(cell, grid->bed[index], grid->infiltration * (1 - *wetness) * dt);
        if (wetness_changes)
            *wetness =
                cell->depth > OB_SHORE_WET_DEPTH ? 1 - (1 - *wetness) * soaking : *wetness * drying;
    }
    grid->ledger.infiltrated += lost * ref_grid_cell_area(grid);
}
