#include "reference/shore/breaking.h"

/* Speeds of rise over sqrt(g h), from Smit, Zijlema and Stelling (2013). */
static const double onset = 0.6, persistence = 0.3;

static bool is_near_breaking(const ref_grid *grid, int index)
{
    for (ob_shore_side side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        if (grid->columns[ref_grid_neighbour(grid, index, side)].was_breaking)
            return true;
    return grid->columns[index].was_breaking;
}

void ref_breaking_update(ref_grid *grid, double dt)
{
    const double g = OB_SHORE_GRAVITY;
    for (int index = 0; index < ref_grid_count(grid); index++)
        grid->columns[index].was_breaking = grid->columns[index].timer > 0;
    for (int index = 0; index < ref_grid_count(grid); index++) {
        const double depth = grid->cells[index].depth, rise = depth - grid->before[index].depth;
        const double threshold = is_near_breaking(grid, index) ? persistence : onset;
        double *timer = &grid->columns[index].timer;
        *timer =
            rise > threshold * dt * sqrt(g * depth) ? 2 * sqrt(depth / g) : fmax(0, *timer - dt);
    }
}
