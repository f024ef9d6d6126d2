/* From positions on a breaker back to its material, and the normal there. */
#pragma once

#include "reference/surf/section.h"
#include "reference/vector.h"

/* The u at which a branch of the section has this x, after so many guarded Newton steps. An x
 * beyond the branch gives its nearer end. */
double ref_section_invert(const ref_section *section, ob_surf_branch branch, double x, int steps);

/* The u of the floor under the tip. */
double ref_section_landing(const ref_section *section);

/* A front's section, in m on the axes towards the land, along the crest and up. */
typedef struct {
    ref_vec3 foot; /* the section's origin */
    double height, phase;
} ref_breaker;

ref_vec3 ref_breaker_point(const ref_breaker *breaker, double u);

/* Into the air. `before` and `after` are the neighbours along the crest. */
ref_vec3 ref_breaker_normal(const ref_breaker *before, const ref_breaker *breaker,
                            const ref_breaker *after, double u);
