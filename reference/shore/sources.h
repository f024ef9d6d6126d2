/* What acts on each cell alone after the fluxes: friction, infiltration and wetness. */
#pragma once

#include "reference/shore/grid.h"

/* Exact for a uniform current, however long dt is. */
void ref_sources_friction(ref_cell *cell, double bed, double manning, double dt);

void ref_sources_apply(ref_grid *grid, bool fixed_wetness, double dt);
