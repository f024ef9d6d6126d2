/* The flux through an interface of the dispersive model: faces that keep a short wave's height, and
 * the non-hydrostatic pressure. */
#include "shore/flux.cl"

#define TWELFTH (REAL(1.0) / 12)

/* The bed's share m of the pressure's force at a face, times the face's depth. */
#define TILT(rise, spacing)                                                                        \
    (REAL(0.75) * clamp(rise, -REAL(0.3) * (spacing), REAL(0.3) * (spacing)))

INLINE bundle_truths is_smooth(primitive behind, primitive here, primitive ahead, real spacing)
{
    const bundle least = min(min(behind.h, ahead.h), here.h);
    const bundle greatest = max(max(behind.h, ahead.h), here.h);
    return min(min(behind.activity, ahead.activity), here.activity) > 0 &&
           least > max(greatest / 2, spacing) &&
           bed_curvature(behind, here, ahead) < REAL(0.05) * here.h;
}

/* The parabola through three cells has its faces at a raised middle, less and plus a half slope. */
INLINE void fit_parabola(bundle behind, bundle here, bundle ahead, bundle_truths smooth,
                         bundle *middle, bundle *half_rise)
{
    const bundle a = here - behind, b = ahead - here;
    *middle = smooth ? here + (b - a) * TWELFTH : here;
    *half_rise = smooth ? (a + b) / 4 : *half_rise;
}

INLINE profile profile_of(primitive behind, primitive here, primitive ahead, real steepness,
                          real spacing)
{
    const bundle_truths smooth = is_smooth(behind, here, ahead, spacing);
    profile p = {here, here, here.h, behind.pressure, ahead.pressure, smooth};
    if (ANY_OF_BUNDLE(!smooth))
        p.slopes = half_slopes(behind, here, ahead, steepness);
    fit_parabola(behind.h, here.h, ahead.h, smooth, &p.middle.h, &p.slopes.h);
    fit_parabola(behind.eta, here.eta, ahead.eta, smooth, &p.middle.eta, &p.slopes.eta);
    fit_parabola(behind.u, here.u, ahead.u, smooth, &p.middle.u, &p.slopes.u);
    fit_parabola(behind.v, here.v, ahead.v, smooth, &p.middle.v, &p.slopes.v);
    return p;
}

/* The pressure is 0 in cells that are not active, so they need no test here. */
INLINE flux flux_between(profile left, profile right, real spacing)
{
    const primitive l = left.middle, r = right.middle;
    const bundle_truths both = left.is_smooth && right.is_smooth;
    const damping how = {both ? (bundle)REAL(0.75) : NONE, max(l.activity, r.activity) > 0};
    flux f = balanced_flux(left, right, how);
    const bundle near = l.pressure + r.pressure;
    const bundle p =
        both ? (7 * near - left.pressure_behind - right.pressure_ahead) * TWELFTH : near / 2;
    const bundle m = TILT(r.z - l.z, spacing) / max((left.h + right.h) / 2, WET_DEPTH);
    f.across_left += (1 + m) * p;
    f.across_right += (1 - m) * p;
    return f;
}
