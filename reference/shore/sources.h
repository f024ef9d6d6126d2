/* What acts on each cell alone after the fluxes: friction, infiltration and wetness. */
#pragma once

#include "reference/shore/grid.h"

/* Also keeps the greatest depths, and slows the water beyond free sides. */
void ref_sources_apply(ref_grid *grid, bool fixed_wetness, double dt);
