/* A high-radix transform for CPUs. One work-item transforms eight neighbouring lines, one in each
 * element of a vector, so there is no barrier and no shuffle inside the transform. Its first stage
 * takes the input in any order, so the others can work in place, and in half of Stockham's cache.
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

#define FIRST_RADIX (STAGES > 1 ? RADIX : LAST_RADIX)
#define FIRST_BUTTERFLIES (N / FIRST_RADIX)

/* Elements 4 KiB apart would compete for one set of the cache, so a gap follows every 64. */
#define PADDED(element) ((element) + (int)((uint)(element) / 64))

/* x[r] is element butterfly + r FIRST_BUTTERFLIES. The results go where the butterfly's digits,
 * read backwards, point. */
INLINE void begin_transform(cplx *x, uint butterfly, SCRATCH cplx *lines)
{
    uint first = 0;
    UNROLL
    for (int stage = STAGES - 1; stage > 0; stage--) {
        const uint radix = stage == STAGES - 1 ? LAST_RADIX : RADIX;
        first = first * radix + butterfly % radix;
        butterfly /= radix;
    }
    stockham_butterfly(x, FIRST_RADIX, 1, 0, 0);
    UNROLL
    for (int r = 0; r < FIRST_RADIX; r++)
        (lines + PADDED(first * FIRST_RADIX))[r] = x[r];
}

/* Joins `radix` neighbouring transforms of length `span`. */
INLINE void join_transforms(SCRATCH cplx *block, int radix, int span,
                            __global const real2 *twiddles)
{
    ROLLED
    for (int position = 0; position < span; position++) {
        SCRATCH cplx *const own = block + PADDED(position);
        cplx x[16];
        UNROLL
        for (int r = 0; r < RADIX; r++)
            if (r < radix)
                x[r] = own[PADDED(r * span)];
        stockham_butterfly(x, radix, span, position, twiddles);
        UNROLL
        for (int r = 0; r < RADIX; r++)
            if (r < radix)
                own[PADDED(r * span)] = x[r];
    }
}

/* Leaves element i at PADDED(i). Each block is joined as soon as it can be, while it is in the
 * nearest cache. */
INLINE void finish_transform(SCRATCH cplx *lines, __global const real2 *twiddles)
{
    ROLLED
    for (int end = RADIX * RADIX; STAGES > 2 && end <= N; end += RADIX * RADIX) {
        join_transforms(lines + PADDED(end - RADIX * RADIX), RADIX, RADIX, twiddles);
        /* No UNROLL here: LLVM would apply it to the inner loop, and take seconds over that. */
        for (int span = RADIX * RADIX; span < N / LAST_RADIX; span *= RADIX)
            if ((end & (span * RADIX - 1)) == 0)
                join_transforms(lines + PADDED(end - span * RADIX), RADIX, span, twiddles);
    }
    if (STAGES > 1)
        join_transforms(lines, LAST_RADIX, N / LAST_RADIX, twiddles);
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
