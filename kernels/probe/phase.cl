/* Phases in time, and the sum over a bundle of waves. Angles are in half turns. Needs BUNDLE. */
#include "sea/probe/layout.h"
#include "sea/terms.cl"

typedef JOIN(REAL_NAME, 8) real8;

INLINE bundle half_turns(probe_angle angle)
{
#if FP64
    return angle;
#else
    return BUNDLED(convert_float)(BUNDLED(as_int)(angle)) * 0x1p-31f;
#endif
}

INLINE probe_angle phase_now(probe_angle start, probe_angle rate, probe_angle fraction, uint ticks)
{
#if FP64
    return start - rate * ticks;
#else
    /* Whole turns fall off the top, so nothing is rounded until the angle is within one turn. */
    const probe_angle carry = BUNDLED(convert_uint)(BUNDLED(convert_ulong)(fraction) * ticks >> 32);
    return start - rate * ticks - carry;
#endif
}

INLINE real across_bundle(bundle value)
{
#if BUNDLE == 8
    const real4 four = value.lo + value.hi;
    return (four.x + four.z) + (four.y + four.w);
#else
    return value;
#endif
}

INLINE real8 across_bundles(const bundle sum[8])
{
    return (real8)(across_bundle(sum[0]), across_bundle(sum[1]), across_bundle(sum[2]),
                   across_bundle(sum[3]), across_bundle(sum[4]), across_bundle(sum[5]),
                   across_bundle(sum[6]), across_bundle(sum[7]));
}
