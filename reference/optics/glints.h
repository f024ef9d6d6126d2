/* Sparkle: one small diamond in each cell of a grid that is fixed to the world. */
#pragma once

#include "reference/vector.h"

#define REF_GLINT_CELLS_PER_METRE 2.8

/* The brightness, at most 1, of a facet with this unit normal for the half vector `half`. */
double ref_glint_lobe(ref_vec3 facet, ref_vec3 half);

/* What a ray `width` m wide sees at a place where the water has this normal. */
double ref_glint(ref_vec3 at, double width, ref_vec3 normal, ref_vec3 half);
