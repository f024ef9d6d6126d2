/* One wave's terms in a direct sum (docs/models/direct-sums.md). */
#include "sea/layout.h"

/* amplitude exp(i pi half_turns) */
INLINE cplx c_polar(bundle amplitude, bundle half_turns)
{
#if FP64
    return c_make(amplitude * cospi(half_turns), amplitude * sinpi(half_turns));
#else
    /* The sum is rounded to a whole number, whose last bit says whether the sign flips. The series
     * are minimax fits, within 1e-8 over the quarter turn to either side. */
    const bundle rounded = half_turns + 0x1.8p23f;
    const bundle x = half_turns - (rounded - 0x1.8p23f), xx = x * x;
    const bundle size =
        BUNDLED(as_float)(BUNDLED(as_uint)(amplitude) ^ BUNDLED(as_uint)(rounded) << 31);
    const bundle sine =
        x * (3.1415925f +
             xx * (-5.1677022f + xx * (2.54995775f + xx * (-0.597625196f + xx * 0.0764328912f))));
    const bundle cosine =
        1 +
        xx * (-4.93480206f +
              xx * (4.05870533f + xx * (-1.33516157f + xx * (0.234683722f - xx * 0.0239636544f))));
    return c_make(size * cosine, size * sine);
#endif
}

/* z is a exp(i f), and `reach` is Q/k. */
INLINE void add_fields(cplx z, bundle kx, bundle ky, bundle reach, bundle sum[LINEAR_FIELDS])
{
    const cplx moved = c_scale(z, reach);
    const bundle squeeze = moved.re * kx;
    sum[HEIGHT] += z.re;
    sum[DISP_X] -= moved.im * kx;
    sum[DISP_Y] -= moved.im * ky;
    sum[SLOPE_X] -= z.im * kx;
    sum[SLOPE_Y] -= z.im * ky;
    sum[DISP_XX] -= squeeze * kx;
    sum[DISP_YY] -= moved.re * ky * ky;
    sum[DISP_XY] -= squeeze * ky;
}

/* Rounding would grow with the number of waves. So runs of them are summed plainly, and the runs
 * by Kahan's method, in which `lost` keeps what the total could not hold. */
enum { RUN = 32 };

#define ADD_COMPENSATED(type, total, lost, term)                                                   \
    do {                                                                                           \
        const type owed = (term) + (lost), before = (total);                                       \
        (total) += owed;                                                                           \
        (lost) = owed - ((total)-before);                                                          \
    } while (0)

/* The 1 comes last, so that it takes no digits from a gentle sea. */
#define JACOBIAN_OF(xx, yy, xy) (1 + ((xx) + (yy) + ((xx) * (yy) - (xy) * (xy))))
