/* The flux through an interface of the dispersive model: faces that keep a short wave's height, and
 * the non-hydrostatic pressure. */
#include "shore/flux.cl"

#define TWELFTH (REAL(1.0) / 12)

/* The bed's share m of the pressure's force at a face, times the face's depth. */
INLINE strip tilt(strip rise, real spacing)
{
    return REAL(0.75) * clamp(rise, -REAL(0.3) * spacing, REAL(0.3) * spacing);
}

INLINE truths is_smooth(primitive behind, primitive here, primitive ahead, real spacing)
{
    const strip least = min(min(behind.h, ahead.h), here.h);
    const strip greatest = max(max(behind.h, ahead.h), here.h);
    return min(min(behind.activity, ahead.activity), here.activity) > 0 &&
           least > max(greatest / 2, spacing) &&
           bed_curvature(behind, here, ahead) < REAL(0.05) * here.h;
}

/* The parabola through three cells has its faces at a raised middle, less and plus a half slope. */
INLINE void fit_parabola(strip behind, strip here, strip ahead, truths smooth, strip *middle,
                         strip *half_rise)
{
    const strip a = here - behind, b = ahead - here;
    *middle = smooth ? here + (b - a) * TWELFTH : here;
    *half_rise = smooth ? (a + b) / 4 : *half_rise;
}

INLINE profile dispersive_profile(primitive behind, primitive here, primitive ahead, real steepness,
                                  truths smooth)
{
    profile p = {here, here};
    if (ANY(!smooth))
        p.slopes = half_slopes(behind, here, ahead, steepness);
    fit_parabola(behind.h, here.h, ahead.h, smooth, &p.middle.h, &p.slopes.h);
    fit_parabola(behind.eta, here.eta, ahead.eta, smooth, &p.middle.eta, &p.slopes.eta);
    fit_parabola(behind.u, here.u, ahead.u, smooth, &p.middle.u, &p.slopes.u);
    fit_parabola(behind.v, here.v, ahead.v, smooth, &p.middle.v, &p.slopes.v);
    return p;
}

/* The pressure is 0 in cells that are not active, so they need no test here. */
INLINE flux dispersive_flux(primitive far_left, primitive left, primitive right,
                            primitive far_right, real steepness, real spacing)
{
    const truths left_smooth = is_smooth(far_left, left, right, spacing);
    const truths right_smooth = is_smooth(left, right, far_right, spacing);
    const truths both = left_smooth && right_smooth;
    const damping how = {both ? (strip)REAL(0.75) : ZERO, max(left.activity, right.activity) > 0};
    flux f =
        balanced_flux(dispersive_profile(far_left, left, right, steepness, left_smooth),
                      dispersive_profile(left, right, far_right, steepness, right_smooth), how);
    const strip near = left.pressure + right.pressure;
    const strip p = both ? (7 * near - far_left.pressure - far_right.pressure) * TWELFTH : near / 2;
    const strip m = tilt(right.z - left.z, spacing) / max((left.h + right.h) / 2, WET_DEPTH);
    f.across_left += (1 + m) * p;
    f.across_right += (1 - m) * p;
    return f;
}
