/* The flux through one interface: limited slopes, hydrostatic reconstruction and HLL. */
#include "shore/grid.cl"

#define ROOT_GRAVITY REAL(3.1320919526731650539)

/* u is the velocity across the interface and v the one along it. */
typedef struct {
    bundle h, eta, u, v, z;
#if DISPERSIVE
    bundle pressure, activity; /* the latter is positive in an active cell */
#endif
} primitive;

/* A cell's faces are its middle less and plus its slopes. */
typedef struct {
    primitive middle, slopes;
#if DISPERSIVE
    bundle h, pressure_behind, pressure_ahead; /* the middle's h may be raised */
    bundle_truths is_smooth;
#endif
} profile;

/* The momentum across differs between the two cells by their shares of the bed's force. */
typedef struct {
    bundle mass, across_left, across_right, along;
} flux;

/* How the dispersive model departs from HLL. */
typedef struct {
    bundle relief;            /* the share of the damping to leave out */
    bundle_truths is_two_way; /* a fan that leans with a current would amplify slow short waves */
} damping;

/* Half of sign(a) min(s |a|, s |b|, |a + b|/2) where a and b agree in sign, for steepness s. */
INLINE bundle half_slope(bundle behind, bundle here, bundle ahead, real steepness)
{
    const bundle a = here - behind, b = ahead - here;
    const bundle central = (a + b) * (steepness > 1 ? REAL(0.25) : REAL(0.5));
    return steepness / 2 * min(max(central, min(NONE, max(a, b))), max(NONE, min(a, b)));
}

/* The same for a steepness of at most 1. */
INLINE bundle half_minmod(bundle behind, bundle here, bundle ahead, real steepness)
{
    const bundle a = here - behind, b = ahead - here;
    return min(steepness, REAL(1.0)) / 2 * (min(NONE, max(a, b)) + max(NONE, min(a, b)));
}

INLINE bundle bed_curvature(primitive behind, primitive here, primitive ahead)
{
    return fabs((ahead.z - here.z) - (here.z - behind.z));
}

/* On uneven or steep ground, shallow water takes gentler slopes: steeper ones imply sills that the
 * bed has not, and feed it energy. */
INLINE primitive half_slopes(primitive behind, primitive here, primitive ahead, real steepness)
{
    primitive s = here;
    s.h = half_slope(behind.h, here.h, ahead.h, steepness);
    s.eta = half_slope(behind.eta, here.eta, ahead.eta, steepness);
    s.u = half_slope(behind.u, here.u, ahead.u, steepness);
    s.v = half_slope(behind.v, here.v, ahead.v, steepness);

    const bundle rise = fabs(ahead.z - behind.z), sill = 2 * bed_curvature(behind, here, ahead);
    /* One test lets through all the water that is deeper than any of those below. */
    if (!ANY_OF_BUNDLE(here.h <= rise + sill + (DRY_SHARE * fabs(here.z) + DRY_DEPTH)))
        return s;
    const bundle_truths is_shallow = here.h < rise;
    const bundle_truths has_sills = here.h < sill || IS_DRY(here.h, here.z);
    const bundle_truths is_thin =
        has_sills || (is_shallow && here.h < fabs(ahead.eta - behind.eta));
    const bundle of_depth = half_minmod(behind.h, here.h, ahead.h, steepness);
    const bundle of_level = of_depth + half_minmod(behind.z, here.z, ahead.z, steepness);
    s.h = is_thin ? of_depth : s.h;
    s.eta = is_thin ? clamp(s.eta, min(NONE, of_level), max(NONE, of_level)) : s.eta;
    const bundle_truths is_steep = is_shallow && 16 * here.h > rise;
    s.u = is_steep ? half_minmod(behind.u, here.u, ahead.u, steepness) : s.u;
    s.v = is_steep ? half_minmod(behind.v, here.v, ahead.v, steepness) : s.v;
    return s;
}

INLINE primitive face_values(profile cell, real direction)
{
    primitive face = cell.middle;
    face.h += direction * cell.slopes.h;
    face.eta += direction * cell.slopes.eta;
    face.u += direction * cell.slopes.u;
    face.v += direction * cell.slopes.v;
    return face;
}

/* Each side's own pressure is left out of the momentum across, which is formed from differences
 * so that still water gives exactly 0. */
INLINE flux hll(primitive l, primitive r, damping how)
{
    const bundle cl = ROOT_GRAVITY * sqrt(l.h), cr = ROOT_GRAVITY * sqrt(r.h);
    bundle sl = min(min(l.u - cl, r.u - cr), NONE), sr = max(max(l.u + cl, r.u + cr), NONE);
    if (DISPERSIVE) {
        sr = how.is_two_way ? max(sr, -sl) : sr;
        sl = how.is_two_way ? -sr : sl;
    }
    /* The fan closes only between two dry faces, where every term is 0. */
    const bundle per_fan = 1 / max(sr - sl, (bundle)REAL(1e-30));
    const bundle left_share = sr * per_fan, right_share = -sl * per_fan;

    const bundle ql = l.h * l.u, qr = r.h * r.u;
    const bundle dq = qr - ql;
    const bundle df = qr * r.u - ql * l.u + GRAVITY / 2 * (r.h + l.h) * (r.h - l.h);
    const bundle from_left = left_share * l.h * (l.u - sl);
    const bundle from_right = right_share * r.h * (r.u - sr);
    flux f;
    f.mass = from_left + from_right;
    f.across_left = ql * l.u - right_share * (sr * dq - df);
    f.across_right = qr * r.u + left_share * (sl * dq - df);
    f.along = from_left * l.v + from_right * r.v;
    if (DISPERSIVE) {
        const bundle spared = how.relief * sr * right_share;
        f.mass += spared * (r.h - l.h);
        f.across_left += spared * dq;
        f.across_right += spared * dq;
        f.along += spared * (r.h * r.v - l.h * l.v);
    }
    return f;
}

/* A cell's bed force, g h times its slope of eta, is split between its two interfaces, so that the
 * update needs no slopes. */
INLINE flux balanced_flux(profile left, profile right, damping how)
{
    primitive l = face_values(left, 1), r = face_values(right, -1);
    const bundle drop = l.eta - r.eta, left_depth = l.h;
    l.h = max(NONE, min(left_depth, r.h + drop));
    r.h = max(NONE, min(r.h, left_depth - drop));
    flux f = hll(l, r, how);
    f.across_left += GRAVITY * left.middle.h * left.slopes.eta;
    f.across_right -= GRAVITY * right.middle.h * right.slopes.eta;
    return f;
}

#if !DISPERSIVE
INLINE profile profile_of(primitive behind, primitive here, primitive ahead, real steepness,
                          real spacing)
{
    const profile p = {here, half_slopes(behind, here, ahead, steepness)};
    return p;
}

INLINE flux flux_between(profile left, profile right, real spacing)
{
    const damping usual = {NONE, (bundle_truths)0};
    return balanced_flux(left, right, usual);
}
#endif
