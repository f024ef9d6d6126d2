/* Sums over a list of waves at one point and time. With BUNDLE = 8 each element is a wave, so that
 * all that steers a probe stays scalar. Angles are in half turns. Needs BUNDLE. */
#include "sea/probe/layout.h"
#include "sea/terms.cl"

typedef JOIN(REAL_NAME, 8) real8;

typedef struct {
    __global const probe_wave *waves;
    __global const probe_arrival *arrivals;
    int count;
    uint ticks; /* into the epoch */
} instant;

INLINE bundle phase_now(__global const probe_wave *w, probe_angle start, uint ticks)
{
#if FP64
    return start - w->rate * ticks;
#else
    /* Whole turns fall off the top, so nothing is rounded until the angle is within one turn. */
    const probe_angle carry =
        BUNDLED(convert_uint)(BUNDLED(convert_ulong)(w->fraction) * ticks >> 32);
    return BUNDLED(convert_float)(BUNDLED(as_int)(start - w->rate * ticks - carry)) * 0x1p-31f;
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

/* Each sum gives the displacement. The flow takes the places of the slopes and what follows. */
typedef enum { DISPLACEMENT, SURFACE, FLOW } wanted;

INLINE void add_wave(const instant *at, int i, real2 offset, wanted what, bundle sum[LINEAR_FIELDS])
{
    __global const probe_wave *w = at->waves + i;
    __global const probe_arrival *here = at->arrivals + i;
    const bundle kx = w->kx, ky = w->ky;
    const cplx z =
        c_polar(w->amplitude, phase_now(w, here->phase, at->ticks) + kx * offset.x + ky * offset.y);
    if (what == SURFACE) {
        add_fields(z, kx, ky, w->reach, sum);
        return;
    }
    sum[DISP_X] -= z.im * w->reach * kx;
    sum[DISP_Y] -= z.im * w->reach * ky;
    if (what == FLOW) {
        sum[3] += z.re * here->horizontal * kx;
        sum[4] += z.re * here->horizontal * ky;
        sum[5] += z.im * here->vertical;
        sum[6] += z.re * here->pressure;
    }
}

/* The sums at the rest position that lies `offset` metres from the point. */
INLINE real8 sum_waves(const instant *at, real2 offset, wanted what)
{
    real8 total = 0, lost = 0;
    for (int first = 0; first < at->count; first += RUN) {
        bundle sum[LINEAR_FIELDS] = {0};
        const int end = min(first + RUN, at->count);
        for (int i = first; i < end; i++)
            add_wave(at, i, offset, what, sum);
        const real8 run =
            (real8)(across_bundle(sum[0]), across_bundle(sum[1]), across_bundle(sum[2]),
                    across_bundle(sum[3]), across_bundle(sum[4]), across_bundle(sum[5]),
                    across_bundle(sum[6]), across_bundle(sum[7]));
        ADD_COMPENSATED(real8, total, lost, run);
    }
    /* Derivatives were formed from half turns a metre. */
    return what == SURFACE ? total * (real8)(1, 1, 1, PI, PI, PI, PI, PI) : total;
}
