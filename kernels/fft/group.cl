/* High-radix Stockham for GPUs. A work-group transforms LINES lines of N points. Each work-item
 * keeps POINTS of one line in registers, point i being element item + i ITEMS, and exchanges them
 * with the others between stages. All stages have RADIX except the last, which has LAST_RADIX.
 * Needs N, POINTS, LINES, RADIX, LOG2_RADIX, LAST_RADIX, STAGES, EXCHANGE_BY_PARTS and SPILLS. */
#include "fft/butterfly.cl"

#define ITEMS (N / POINTS)
#define GROUP_SIZE (ITEMS * LINES)

/* Lines are interleaved across work-items, so that neighbouring lines share memory sectors. */
#define OWN_LINE ((int)get_local_id(0) % LINES)
#define OWN_ITEM ((int)get_local_id(0) / LINES)

/* Where whole numbers do not fit in local memory their parts take turns, and where those do not
 * fit either the exchange goes through the work-group's share of a global buffer. Unless the parts
 * are volatile, PoCL 7.1 fetches the first only after the second has overwritten it. */
#if EXCHANGE_BY_PARTS
typedef real exchanged;
#define TAKING_TURNS volatile
#else
typedef real2 exchanged;
#define TAKING_TURNS
#endif
#define EXCHANGE_COUNT ((N + N / RADIX) * LINES)
#if SPILLS
#define EXCHANGE_SPACE TAKING_TURNS __global
#define EXCHANGE_FENCE CLK_GLOBAL_MEM_FENCE
#define DECLARE_EXCHANGE(name)                                                                     \
    __global exchanged *name = (__global exchanged *)spill + get_group_id(0) * EXCHANGE_COUNT
#else
#define EXCHANGE_SPACE TAKING_TURNS __local
#define EXCHANGE_FENCE CLK_LOCAL_MEM_FENCE
#define DECLARE_EXCHANGE(name) __local exchanged name[EXCHANGE_COUNT]
#endif

/* A stage writes runs of `span` elements, RADIX runs apart. A gap after each such block, or after
 * each 128-byte row of banks if that is longer, spreads the runs over the banks. */
INLINE int padded(int element, int span)
{
    const int bank_row = max(1, 128 / (int)sizeof(exchanged) / LINES);
    const int gap = span < bank_row ? span : 0;
    return (element + (int)((uint)element / max(span * RADIX, bank_row)) * gap) * LINES;
}

INLINE void transform_stage(cplx *points, int radix, int span, __global const real2 *twiddles)
{
    const int butterflies = POINTS / radix;
    UNROLL
    for (int b = 0; b < POINTS / LAST_RADIX; b++) {
        if (b >= butterflies)
            continue;
        cplx x[16];
        UNROLL
        for (int r = 0; r < RADIX; r++)
            if (r < radix)
                x[r] = points[b + r * butterflies];
        stockham_butterfly(x, radix, span, (OWN_ITEM + b * ITEMS) & (span - 1), twiddles);
        UNROLL
        for (int r = 0; r < RADIX; r++)
            if (r < radix)
                points[b + r * butterflies] = x[r];
    }
}

/* Sends each result to its Stockham place and fetches the next stage's inputs. */
INLINE void exchange(exchanged *values, int span, EXCHANGE_SPACE exchanged *shared)
{
    barrier(EXCHANGE_FENCE);
    UNROLL
    for (int b = 0; b < POINTS / RADIX; b++) {
        const int butterfly = OWN_ITEM + b * ITEMS, position = butterfly & (span - 1);
        const int first = padded((butterfly - position) * RADIX + position, span) + OWN_LINE;
        UNROLL
        for (int r = 0; r < RADIX; r++)
            shared[first + r * span * LINES] = values[b + r * (POINTS / RADIX)];
    }
    barrier(EXCHANGE_FENCE);
    UNROLL
    for (int i = 0; i < POINTS; i++)
        values[i] = shared[padded(OWN_ITEM, span) + OWN_LINE + padded(i * ITEMS, span)];
}

INLINE void exchange_points(cplx *points, int span, EXCHANGE_SPACE exchanged *shared)
{
#if EXCHANGE_BY_PARTS
    real re[POINTS], im[POINTS];
    UNROLL
    for (int i = 0; i < POINTS; i++) {
        re[i] = points[i].re;
        im[i] = points[i].im;
    }
    exchange(re, span, shared);
    exchange(im, span, shared);
    UNROLL
    for (int i = 0; i < POINTS; i++)
        points[i] = c_make(re[i], im[i]);
#else
    real2 whole[POINTS];
    UNROLL
    for (int i = 0; i < POINTS; i++)
        whole[i] = (real2)(points[i].re, points[i].im);
    exchange(whole, span, shared);
    UNROLL
    for (int i = 0; i < POINTS; i++)
        points[i] = c_make(whole[i].x, whole[i].y);
#endif
}

INLINE void transform_line(cplx *points, EXCHANGE_SPACE exchanged *shared,
                           __global const real2 *twiddles)
{
    UNROLL
    for (int stage = 0; stage < STAGES - 1; stage++) {
        const int span = 1 << (stage * LOG2_RADIX);
        transform_stage(points, RADIX, span, twiddles);
        exchange_points(points, span, shared);
    }
    transform_stage(points, LAST_RADIX, N / LAST_RADIX, twiddles);
}
