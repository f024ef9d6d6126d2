/* The flux through one interface: limited slopes, hydrostatic reconstruction and HLL. */
#include "shore/grid.cl"

/* u is the velocity across the interface and v the one along it. */
typedef struct {
    strip h, eta, u, v, z;
#if DISPERSIVE
    strip pressure, activity; /* the latter is positive in an active cell */
#endif
} primitive;

/* A cell's faces are its middle less and plus its slopes. */
typedef struct {
    primitive middle, slopes;
} profile;

/* The momentum across differs between the two cells by their shares of the bed's force. */
typedef struct {
    strip mass, across_left, across_right, along;
} flux;

/* How the dispersive model departs from HLL. */
typedef struct {
    strip relief;      /* the share of the damping to leave out */
    truths is_two_way; /* a fan that leans with a current would amplify slow short waves */
} damping;

/* Half of sign(a) min(s |a|, s |b|, |a + b|/2) where a and b agree in sign, for steepness s. */
INLINE strip half_slope(strip behind, strip here, strip ahead, real steepness)
{
    const strip a = here - behind, b = ahead - here;
    const strip least = min(ZERO, steepness / 2 * max(a, b));
    const strip most = max(ZERO, steepness / 2 * min(a, b));
    return min(max((a + b) * REAL(0.25), least), most);
}

INLINE strip bed_curvature(primitive behind, primitive here, primitive ahead)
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

    const strip rise = fabs(ahead.z - behind.z);
    const truths is_shallow = here.h < rise;
    const truths has_sills =
        here.h < 2 * bed_curvature(behind, here, ahead) || IS_DRY(here.h, here.z);
    if (!ANY(is_shallow || has_sills))
        return s;
    const real minmod = min(steepness, REAL(1.0));
    const truths is_thin = has_sills || (is_shallow && here.h < fabs(ahead.eta - behind.eta));
    const strip of_depth = half_slope(behind.h, here.h, ahead.h, minmod);
    const strip of_level = of_depth + half_slope(behind.z, here.z, ahead.z, minmod);
    s.h = is_thin ? of_depth : s.h;
    s.eta = is_thin ? clamp(s.eta, min(ZERO, of_level), max(ZERO, of_level)) : s.eta;
    const truths is_steep = is_shallow && 16 * here.h > rise;
    s.u = is_steep ? half_slope(behind.u, here.u, ahead.u, minmod) : s.u;
    s.v = is_steep ? half_slope(behind.v, here.v, ahead.v, minmod) : s.v;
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
    const strip cl = sqrt(GRAVITY * l.h), cr = sqrt(GRAVITY * r.h);
    strip sl = min(min(l.u - cl, r.u - cr), ZERO), sr = max(max(l.u + cl, r.u + cr), ZERO);
    if (DISPERSIVE) {
        sr = how.is_two_way ? max(sr, -sl) : sr;
        sl = how.is_two_way ? -sr : sl;
    }
    /* The fan closes only between two dry faces, where every term is 0. */
    const strip per_fan = 1 / max(sr - sl, (strip)REAL(1e-30));
    const strip left_share = sr * per_fan, right_share = -sl * per_fan;

    const strip ql = l.h * l.u, qr = r.h * r.u;
    const strip dq = qr - ql;
    const strip df = qr * r.u - ql * l.u + GRAVITY / 2 * (r.h + l.h) * (r.h - l.h);
    const strip from_left = left_share * l.h * (l.u - sl);
    const strip from_right = right_share * r.h * (r.u - sr);
    flux f;
    f.mass = from_left + from_right;
    f.across_left = ql * l.u - right_share * (sr * dq - df);
    f.across_right = qr * r.u + left_share * (sl * dq - df);
    f.along = from_left * l.v + from_right * r.v;
    if (DISPERSIVE) {
        const strip spared = how.relief * sr * right_share;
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
    const strip drop = l.eta - r.eta, left_depth = l.h;
    l.h = max(ZERO, min(left_depth, r.h + drop));
    r.h = max(ZERO, min(r.h, left_depth - drop));
    flux f = hll(l, r, how);
    f.across_left += GRAVITY * left.middle.h * left.slopes.eta;
    f.across_right -= GRAVITY * right.middle.h * right.slopes.eta;
    return f;
}

/* Between the cells `left` and `right`. */
INLINE flux hydrostatic_flux(primitive far_left, primitive left, primitive right,
                             primitive far_right, real steepness)
{
    const profile l = {left, half_slopes(far_left, left, right, steepness)};
    const profile r = {right, half_slopes(left, right, far_right, steepness)};
    const damping usual = {ZERO, (truths)0};
    return balanced_flux(l, r, usual);
}
