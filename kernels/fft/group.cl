/* High-radix Stockham for GPUs. A work-group transforms LINES lines of N points. Each work-item
 * keeps POINTS of one line in registers, and exchanges them with the others between stages. All
 * stages have RADIX except the last, which has LAST_RADIX.
 *
 * Point i starts as element FIRST_ITEM + i ITEMS of line FIRST_LINE, and ends as element
 * OWN_ITEM ADJACENT + final_offset(i) of OWN_LINE. The exchanges make that change for nothing.
 * Needs N, POINTS, LINES, RADIX, LOG2_RADIX, LAST_RADIX, STAGES, ADJACENT, LINES_APART,
 * EXCHANGE_BY_PARTS and SPILLS. */
#include "fft/butterfly.cl"

#define ITEMS (N / POINTS)
#define GROUP_SIZE (ITEMS * LINES)

/* Lines start interleaved across work-items, so that neighbouring lines share memory sectors. With
 * LINES_APART they end one after another, so that neighbouring elements do. */
#define FIRST_LINE ((int)((uint)get_local_id(0) % LINES))
#define FIRST_ITEM ((int)((uint)get_local_id(0) / LINES))
#define OWN_LINE (LINES_APART ? (int)((uint)get_local_id(0) / ITEMS) : FIRST_LINE)
#define OWN_ITEM (LINES_APART ? (int)((uint)get_local_id(0) % ITEMS) : FIRST_ITEM)

/* A work-item ends with runs of ADJACENT elements, each of which is one store. */
INLINE int final_offset(int i)
{
    return i / ADJACENT * ADJACENT * ITEMS + i % ADJACENT;
}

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
#define LINE_LENGTH (N + N / RADIX + (LINES_APART ? RADIX / LINES : 0))
#define EXCHANGE_COUNT (LINE_LENGTH * LINES)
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

/* From one element of a line to the next, and from one line to the next. */
#define ELEMENT_STEP (LINES_APART ? 1 : LINES)
#define LINE_STEP (LINES_APART ? LINE_LENGTH : 1)

/* Where an element waits after the stage of that span, so that neither the writers nor the readers
 * crowd into one bank. A stage writes runs of `span` elements, RADIX runs apart: a gap follows each
 * such block, or each 128-byte row of banks if that is longer. The last stage's readers take runs,
 * so there the elements are sorted by their place in the run. */
INLINE int waiting_place(uint element, int span)
{
    const int bank_row = max(1, 128 / (int)sizeof(exchanged) / ELEMENT_STEP);
    if (ADJACENT > 1 && span * RADIX * LAST_RADIX == N)
        return (element % ADJACENT * ((N + min(bank_row, N / RADIX)) / ADJACENT) +
                element / ADJACENT) *
               ELEMENT_STEP;
    const int gap = span < bank_row ? span : 0;
    return (element + element / max(span * RADIX, bank_row) * gap) * ELEMENT_STEP;
}

/* The host orders the last stage's twiddles to suit the runs. */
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
    const int line = span == 1 ? FIRST_LINE : OWN_LINE, item = span == 1 ? FIRST_ITEM : OWN_ITEM;
    const bool is_last = span * RADIX * LAST_RADIX == N;
    barrier(EXCHANGE_FENCE);
    UNROLL
    for (int b = 0; b < POINTS / RADIX; b++) {
        const int butterfly = item + b * ITEMS, position = butterfly & (span - 1);
        const int first =
            waiting_place((butterfly - position) * RADIX + position, span) + line * LINE_STEP;
        UNROLL
        for (int r = 0; r < RADIX; r++)
            shared[first + waiting_place(r * span, span)] = values[b + r * (POINTS / RADIX)];
    }
    barrier(EXCHANGE_FENCE);
    const int first =
        waiting_place(OWN_ITEM * (is_last ? ADJACENT : 1), span) + OWN_LINE * LINE_STEP;
    UNROLL
    for (int i = 0; i < POINTS; i++)
        values[i] = shared[first + waiting_place(is_last ? final_offset(i) : i * ITEMS, span)];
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
