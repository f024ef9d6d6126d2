/* What a run keeps of each cell's past: its greatest depth and speed, and its level's moments. */
#pragma once

#include "reference/shore/grid.h"

void ref_maps_keep_depths(ref_grid *grid);

/* These two need the grid's `maps`. */
void ref_maps_keep_speeds(ref_grid *grid);

/* Mixes the present level into the mean and the variance, with this share of their weight. */
void ref_maps_keep_levels(ref_grid *grid, double share);
