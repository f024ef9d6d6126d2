/* What lies around a grid: the parent's ghost cells and the child's rim. */
#pragma once

#include "reference/shore/grid.h"

/* Completes the grid's primitives with the ghosts for a stage that lies `ahead` seconds after its
 * step's `start`. */
void ref_boundary_fill_ghosts(ref_grid *grid, const ob_shore_params *params, double start,
                              double ahead);

/* Sets the child's rim from the parent at a fraction of the parent's latest step. */
void ref_boundary_set_rim(ref_grid *child, const ref_grid *parent, double fraction);
