/* H(k, t) = h0(k) exp(-i omega t) + conj(h0(-k)) exp(+i omega t), with time in 2^-20 s ticks. */
#include "common/real.cl"

#if FP64
typedef double frequency;
typedef BUNDLED(double) frequency_bundle;

INLINE cplx phase_factor(frequency_bundle omega, long ticks)
{
    const bundle phase = omega * (ticks * 0x1p-20);
    return c_make(cos(phase), sin(phase));
}
#else
/* 2^52 times the cycles a second. */
typedef ulong frequency;
typedef BUNDLED(ulong) frequency_bundle;

INLINE cplx phase_factor(frequency_bundle rate, long ticks)
{
    /* Whole turns fall off the top of the product, so the phase is as good after years as after
     * seconds. The rate has eight more bits than one product can hold, hence the second. */
    const frequency_bundle product =
        rate * (ulong)(ticks >> 8) + (rate >> 8) * (ulong)(ticks & 255);
    const BUNDLED(uint) turn = BUNDLED(convert_uint)(product >> 32);

    /* The nearest quarter turn comes off exactly. Short series then match the library's sine at a
     * fraction of its cost, where native_sin would promise no accuracy at all. */
    const BUNDLED(uint) quarter = (turn + (1u << 29)) >> 30;
    const bundle x =
        BUNDLED(convert_float)(BUNDLED(as_int)(turn - (quarter << 30))) * (PI * 0x1p-31f);
    const bundle xx = x * x;
    const bundle sine =
        x + x * xx * (-1.0f / 6 + xx * (1.0f / 120 + xx * (-1.0f / 5040 + xx * (1.0f / 362880))));
    const bundle cosine =
        1 + xx * (-0.5f + xx * (1.0f / 24 + xx * (-1.0f / 720 + xx * (1.0f / 40320))));

    const BUNDLED(int) swapped = (quarter & 1u) != 0u;
    const BUNDLED(uint) re =
        BUNDLED(as_uint)(swapped ? sine : cosine) ^ ((quarter + 1u) >> 1 << 31);
    const BUNDLED(uint) im = BUNDLED(as_uint)(swapped ? cosine : sine) ^ (quarter >> 1 << 31);
    return c_make(BUNDLED(as_float)(re), BUNDLED(as_float)(im));
}
#endif

INLINE cplx evolve(cplx own, cplx mirrored, cplx phase)
{
    const cplx sum = c_add(mirrored, own), gap = c_sub(mirrored, own);
    return c_add(c_scale(sum, phase.re), c_scale(c_times_i(gap), phase.im));
}

#if BUNDLE == 1
INLINE cplx evolve_pair(real4 pair, frequency rate, long ticks)
{
    return evolve(c_make(pair.x, pair.y), c_make(pair.z, pair.w), phase_factor(rate, ticks));
}
#endif
