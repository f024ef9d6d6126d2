/* Sparkle: one small facet in each cell of a grid that is fixed to the world. */
#ifndef OB_REFERENCE_OPTICS_GLINTS_H
#define OB_REFERENCE_OPTICS_GLINTS_H

#include "reference/vector.h"

#include <stdbool.h>

#define REF_GLINT_CELLS_PER_METRE 2.8
#define REF_GLINT_WIDTH 0.002

/* The brightness, at most 1, of a facet with this unit normal for the half vector `half`. */
double ref_glint_lobe(ref_vec3 facet, ref_vec3 half);

/* Whether an offset from a facet's centre, in cells, lies in its diamond, turned by `turn` rad. */
bool ref_glint_covers(double offset_x, double offset_y, double turn);

/* 1 while a pixel's footprint in m resolves the facets, and 0 once it spans a cell. */
double ref_glint_fade(double footprint);

#endif
