#include "reference/optics/glints.h"

double ref_glint_lobe(ref_vec3 facet, ref_vec3 half)
{
    return exp(-(1 - ref_dot(facet, half)) / REF_GLINT_WIDTH);
}

bool ref_glint_covers(double offset_x, double offset_y, double turn)
{
    const double a = offset_x * cos(turn) + offset_y * sin(turn);
    const double b = offset_y * cos(turn) - offset_x * sin(turn);
    return fabs(a) + fabs(b) < 0.25;
}

double ref_glint_fade(double footprint)
{
    return 1 - ref_smoothstep(0.25, 1, footprint * REF_GLINT_CELLS_PER_METRE);
}
