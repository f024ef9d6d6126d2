/* Where the dispersive model's waves break. */
#pragma once

#include "reference/shore/grid.h"

/* Starts or counts down each cell's timer, from its rise in the latest step of dt. */
void ref_breaking_update(ref_grid *grid, double dt);
