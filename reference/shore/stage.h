/* One Euler stage of the flux terms. */
#pragma once

#include "reference/shore/grid.h"

/* Advances all cells but the rim by dt, as stage 0 or 1 of the step that begins at `start`. */
void ref_stage_advance(ref_grid *grid, const ob_shore_params *params, double start, int stage,
                       double dt);
