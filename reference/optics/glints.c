#include "reference/optics/glints.h"

#include "reference/optics/patterns.h"

double ref_glint_lobe(ref_vec3 facet, ref_vec3 half)
{
    return exp(-(1 - ref_dot(facet, half)) / 0.002);
}

double ref_glint(ref_vec3 at, double width, ref_vec3 normal, ref_vec3 half)
{
    const ref_vec3 cell = ref_scale(at, REF_GLINT_CELLS_PER_METRE);
    const ref_vec3 offset = {cell.x - floor(cell.x) - 0.25 - ref_pattern_uniform(cell, 0) / 2,
                             cell.y - floor(cell.y) - 0.25 - ref_pattern_uniform(cell, 1) / 2, 0};
    const double turn = 2 * M_PI * ref_pattern_uniform(cell, 2);
    const ref_vec3 axis = {cos(turn), sin(turn), 0};
    if (fabs(ref_dot(offset, axis)) + fabs(ref_cross(offset, axis).z) >= 0.25)
        return 0;
    const ref_vec3 facet = ref_unit(ref_along(normal, axis, 0.1 * ref_pattern_uniform(cell, 3)));
    return ref_pattern_shown(REF_GLINT_CELLS_PER_METRE * width) * ref_glint_lobe(facet, half);
}
