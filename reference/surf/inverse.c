#include "reference/surf/inverse.h"

double ref_section_invert(const ref_section *section, double x, double low, double high, int steps)
{
    const double first = ref_section_at(section, low).at.x;
    const double rise = ref_section_at(section, high).at.x - first;
    const double share = (x - first) / rise;
    if (!(share > 0 && share < 1))
        return share >= 1 ? high : low;

    double u = ref_mix(low, high, share);
    for (int step = 0; step < steps; step++) {
        const ref_curve_point here = ref_section_at(section, u);
        const double excess = here.at.x - x, next = u - excess / here.rate.x;
        *(excess * rise > 0 ? &high : &low) = u;
        u = next >= low && next <= high ? next : (low + high) / 2;
    }
    return u;
}

double ref_section_landing(const ref_section *section, int bisections)
{
    const double tip = ref_section_at(section, REF_U_TIP).at.x;
    double low = REF_U_WALL, high = 1;
    for (int step = 0; step < bisections; step++) {
        const double middle = (low + high) / 2;
        *(ref_section_at(section, middle).at.x > tip ? &high : &low) = middle;
    }
    return (low + high) / 2;
}

ref_vec3 ref_sheet_normal(ref_sheet *sheet, const void *context, double u, double along,
                          double u_step, double along_step)
{
    const ref_vec3 across =
        ref_sub(sheet(u + u_step, along, context), sheet(u - u_step, along, context));
    const ref_vec3 lengthwise =
        ref_sub(sheet(u, along + along_step, context), sheet(u, along - along_step, context));
    return ref_unit(ref_cross(across, lengthwise));
}
