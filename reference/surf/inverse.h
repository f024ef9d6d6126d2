/* From positions on a breaker back to its material. */
#ifndef OB_REFERENCE_SURF_INVERSE_H
#define OB_REFERENCE_SURF_INVERSE_H

#include "reference/surf/section.h"
#include "reference/vector.h"

/* The u at which the section has this x, on a branch from `low` to `high` where x is monotone:
 * Newton's steps from the chord's guess, with a bisection for a step that leaves the bracket. An x
 * beyond the branch gives its nearer end. */
double ref_section_invert(const ref_section *section, double x, double low, double high, int steps);

/* The u of the water under the tip: the middle of the bracket after this many bisections. */
double ref_section_landing(const ref_section *section, int bisections);

typedef ref_vec3 ref_sheet(double u, double along, const void *context);

/* The unit vector of d/du x d/d(along), from four samples at these distances. */
ref_vec3 ref_sheet_normal(ref_sheet *sheet, const void *context, double u, double along,
                          double u_step, double along_step);

#endif
