/* One Euler stage of the flux terms. */
#pragma once

#include "reference/shore/grid.h"

/* Advances all cells but the rim by dt. A grid with no rim gets ghosts for this time. */
void ref_stage_advance(ref_grid *grid, const ob_shore_params *params, double time, double dt);
