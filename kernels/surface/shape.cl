/* The displaced surface's shape, from derivatives that are already summed over the cascades. */
#include "common/real.cl"

/* J - 1, so that a calm sea keeps its digits. */
INLINE real jacobian_excess(real xx, real yy, real xy, real yx)
{
    return xx + yy + (xx * yy - xy * yx);
}

/* The smaller eigenvalue, less 1. */
INLINE real min_stretch_excess(real xx, real yy, real xy)
{
    const real gap = (xx - yy) / 2;
    return (xx + yy) / 2 - sqrt(gap * gap + xy * xy);
}

/* The last term is lost in rounding, unless the surface folds to a point: that then faces up. */
INLINE real3 unit_normal(real hx, real hy, real xx, real yy, real xy)
{
    const real3 normal = (real3)(xy * hy - (1 + yy) * hx, xy * hx - (1 + xx) * hy,
                                 1 + jacobian_excess(xx, yy, xy, xy) + REAL(0x1p-60));
    const real square = normal.x * normal.x + normal.y * normal.y + normal.z * normal.z;
    return refined_unit(normal * rsqrt(square));
}
