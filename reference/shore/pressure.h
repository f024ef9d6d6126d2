/* The solve for the non-hydrostatic pressure of docs/models/dispersion.md. */
#pragma once

#include "reference/shore/grid.h"

/* Finds the active cells and their pressures from the present state, for stage 0 or 1 of a step. */
void ref_pressure_solve(ref_grid *grid, const ob_shore_params *params, int stage);

/* The m of a face where the bed rises by `rise` from one cell to the next. */
double ref_pressure_tilt(double rise, double mean_depth, double spacing);
