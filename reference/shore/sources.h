/* What acts on each cell alone after the fluxes: friction, infiltration and wetness. */
#ifndef OB_REFERENCE_SHORE_SOURCES_H
#define OB_REFERENCE_SHORE_SOURCES_H

#include "reference/shore/grid.h"

/* Also keeps the greatest depths. */
void ref_sources_apply(ref_grid *grid, bool fixed_wetness, double dt);

#endif
