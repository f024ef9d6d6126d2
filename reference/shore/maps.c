#include "reference/shore/maps.h"

#include "reference/scalar.h"

void ref_maps_keep_depths(ref_grid *grid)
{
    for (int index = 0; index < ref_grid_count(grid); index++)
        if (grid->cells[index].depth > grid->max_depth[index])
            grid->max_depth[index] = grid->cells[index].depth;
}

void ref_maps_keep_speeds(ref_grid *grid)
{
    for (int index = 0; index < ref_grid_count(grid); index++) {
        const ref_cell *cell = &grid->cells[index];
        const double speed =
            hypot(cell->discharge[0], cell->discharge[1]) / fmax(cell->depth, OB_SHORE_WET_DEPTH);
        grid->maps[index].max_speed = fmax(grid->maps[index].max_speed, speed);
    }
}

void ref_maps_keep_levels(ref_grid *grid, double share)
{
    for (int index = 0; index < ref_grid_count(grid); index++) {
        ref_cell_maps *maps = &grid->maps[index];
        const double elevation = grid->cells[index].depth + fmin(grid->bed[index], 0);
        const double mean = ref_mix(maps->mean, elevation, share);
        maps->variance = ref_mix(maps->variance + ref_square(maps->mean - mean),
                                 ref_square(elevation - mean), share);
        maps->mean = mean;
    }
}
