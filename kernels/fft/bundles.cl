/* High-radix Stockham for CPUs. One work-item transforms eight neighbouring lines, one in each
 * element of a vector, so there is no barrier and no shuffle inside the transform.
 * Needs BUNDLE = 8, N, RADIX, LAST_RADIX, STAGES, SCRATCH_COUNT and SPILLS. */
#include "fft/butterfly.cl"

/* Local memory belongs to the thread, and so stays in its cache from one work-item to the next. */
#if SPILLS
#define SCRATCH __global
#define DECLARE_SCRATCH(name)                                                                      \
    __global cplx *name = (__global cplx *)spill + get_global_id(0) * SCRATCH_COUNT
#else
#define SCRATCH __local
#define DECLARE_SCRATCH(name) __local cplx name[SCRATCH_COUNT]
#endif

INLINE void transform_stage(SCRATCH const cplx *in, SCRATCH cplx *out, int radix, int span,
                            __global const real2 *twiddles)
{
    ROLLED
    for (int butterfly = 0; butterfly < N / radix; butterfly++) {
        const int position = butterfly & (span - 1);
        cplx x[16];
        UNROLL
        for (int r = 0; r < radix; r++)
            x[r] = in[butterfly + r * (N / radix)];
        stockham_butterfly(x, radix, span, position, twiddles);
        UNROLL
        for (int r = 0; r < radix; r++)
            out[(butterfly - position) * radix + position + r * span] = x[r];
    }
}

/* Transforms the first N of the 2 N elements, and returns the half that holds the result. */
INLINE SCRATCH cplx *transform_lines(SCRATCH cplx *lines, __global const real2 *twiddles)
{
    SCRATCH cplx *in = lines + (STAGES > 1) * N, *out = lines + (STAGES == 1) * N;
    if (STAGES > 1)
        transform_stage(lines, in, RADIX, 1, twiddles);
    /* No UNROLL here: LLVM would apply it to the stage's own loop, and take seconds over that. */
    for (int span = RADIX; span < N / LAST_RADIX; span *= RADIX) {
        transform_stage(in, out, RADIX, span, twiddles);
        SCRATCH cplx *const spent = in;
        in = out;
        out = spent;
    }
    transform_stage(in, out, LAST_RADIX, N / LAST_RADIX, twiddles);
    return out;
}

/* Swaps lines with positions in an 8 x 8 block, by the three shuffles that AVX and NEON have. */
INLINE void transpose(bundle *block)
{
    bundle pairs[8], quads[8];
    UNROLL
    for (int i = 0; i < 8; i += 2) {
        const real16 both = (real16)(block[i], block[i + 1]);
        pairs[i] = both.s08194c5d;
        pairs[i + 1] = both.s2a3b6e7f;
    }
    UNROLL
    for (int i = 0; i < 4; i++) {
        const int from = i / 2 * 4 + i % 2;
        const real16 both = (real16)(pairs[from], pairs[from + 2]);
        quads[2 * i] = both.s018945cd;
        quads[2 * i + 1] = both.s23ab67ef;
    }
    UNROLL
    for (int i = 0; i < 4; i++) {
        block[i] = (bundle)(quads[i].lo, quads[i + 4].lo);
        block[i + 4] = (bundle)(quads[i].hi, quads[i + 4].hi);
    }
}
