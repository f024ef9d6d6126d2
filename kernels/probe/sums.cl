/* Sums over a list of waves at one point and time. With BUNDLE = 8 each element is a wave, so that
 * all that steers a probe stays scalar. Angles are in half turns. Needs BUNDLE. */
#include "probe/phase.cl"

typedef struct {
    __global const probe_wave *waves;
    __global const probe_arrival *arrivals;
    int count;
    uint ticks; /* into the epoch */
} instant;

/* The flow is the velocity, the pressure and the acceleration. */
typedef enum { DISPLACEMENT, SURFACE, FLOW } wanted;

INLINE void add_wave(const instant *at, int i, real2 offset, wanted what, bundle sum[LINEAR_FIELDS])
{
    __global const probe_wave *w = at->waves + i;
    __global const probe_arrival *here = at->arrivals + i;
    const bundle kx = w->kx, ky = w->ky;
    const bundle phase = half_turns(phase_now(here->phase, w->rate, w->fraction, at->ticks));
    const cplx z = c_polar(w->amplitude, phase + kx * offset.x + ky * offset.y);
    if (what == SURFACE) {
        add_fields(z, kx, ky, w->reach, sum);
    } else if (what == DISPLACEMENT) {
        sum[DISP_X] -= z.im * w->reach * kx;
        sum[DISP_Y] -= z.im * w->reach * ky;
    } else {
        sum[0] += z.re * here->horizontal * kx;
        sum[1] += z.re * here->horizontal * ky;
        sum[2] += z.im * here->vertical;
        sum[3] += z.re * here->pressure;
        sum[4] += z.im * w->omega * here->horizontal * kx;
        sum[5] += z.im * w->omega * here->horizontal * ky;
        sum[6] -= z.re * w->omega * here->vertical;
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
        ADD_COMPENSATED(real8, total, lost, across_bundles(sum));
    }
    /* Derivatives were formed from half turns a metre. */
    return what == SURFACE ? total * (real8)(1, 1, 1, PI, PI, PI, PI, PI) : total;
}
