/* Small coasts that tests shape by hand. */
#pragma once

#include "params/shore_presets/presets.h"
#include "reference/shore/shore.h"
#include "support/test.h"

enum { COAST_CELLS = 8192 };

typedef struct {
    ob_shore_params params;
    double bed[COAST_CELLS], depth[COAST_CELLS], qx[COAST_CELLS], qy[COAST_CELLS];
    double wetness[COAST_CELLS];
} coast;

/* Walls around flat ground under `depth` of water, with cell (0, 0) at the origin. The result lasts
 * until the next call. */
coast *coast_flat(int nx, int ny, double cell, double bed, double depth);

/* Turns the dispersive model on, with the sweeps that the program would choose for this depth. */
void coast_disperse(coast *ground, double depth);

ob_shore_case preset_case(ob_shore_preset preset, double coarsen);

ref_shore *run_until(const ob_shore_params *params, double time);

/* Valid until the next call but one. */
const double *field_of(const ref_shore *shore, ob_shore_grid_id grid, ob_shore_field field);

/* The greatest difference in the state of two runs on a grid of `count` cells. */
double state_difference(const ref_shore *a, const ref_shore *b, ob_shore_grid_id grid, int count);
