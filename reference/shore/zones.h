/* The dispersive model's wave makers and sponges. */
#pragma once

#include "reference/shore/grid.h"

/* Draws the zones' water towards its target, for a step of dt that ends at `time`. */
void ref_zones_relax(ref_grid *grid, const ob_shore_dispersion *dispersion, double time, double dt);
