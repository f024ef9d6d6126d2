/* The fused frame on a CPU, eight lines at a time. The planes between the two passes are stored as
 * [cascade][y/8][plane][n][part][y%8], which is the very form in which the second pass wants them.
 * Needs ALONG_Y, which chooses the pass. */
#include "fft/bundles.cl"
#include "sea/fused.cl"

#define ROW_BLOCK_STRIDE (PLANES * COLUMNS)

#if FP16_PLANES
typedef ushort16 plane_element;
#define READ_PLANE(at) vload_half16(0, (__global const half *)(at))
#define WRITE_PLANE(value, at) vstore_half16(value, 0, (__global half *)(at))
#else
typedef cplx plane_element;
#define READ_PLANE(at) (*(at))
#define WRITE_PLANE(value, at) (*(at) = (value))
#endif

#if ALONG_Y
/* Eight h0 pairs, one to an element. */
INLINE void load_pairs(__global const real16 *pairs, cplx *own, cplx *mirrored)
{
    const real16 re = (real16)(pairs[0].even, pairs[1].even),
                 im = (real16)(pairs[0].odd, pairs[1].odd);
    *own = c_make(re.even, im.even);
    *mirrored = c_make(re.odd, im.odd);
}

INLINE void evolve_columns(SCRATCH cplx *h, __global const real16 *pairs,
                           __global const frequency_bundle *rates, long ticks)
{
    /* m and -m have one frequency. */
    ROLLED
    for (int m = 0; m <= N / 2; m++) {
        const cplx phase = phase_factor(rates[m], ticks);
        UNROLL
        for (int side = 0; side < 2; side++) {
            const int row = (side ? -m : m) & (N - 1);
            cplx own, mirrored;
            load_pairs(pairs + 2 * row, &own, &mirrored);
            h[row] = evolve(own, mirrored, phase);
        }
    }
}

INLINE void store_columns(SCRATCH const cplx *columns, __global plane_element *plane)
{
    ROLLED
    for (int y = 0; y < N; y += 8, plane += ROW_BLOCK_STRIDE) {
        bundle re[8], im[8];
        UNROLL
        for (int i = 0; i < 8; i++) {
            re[i] = columns[y + i].re;
            im[i] = columns[y + i].im;
        }
        transpose(re);
        transpose(im);
        UNROLL
        for (int i = 0; i < 8; i++)
            WRITE_PLANE(c_make(re[i], im[i]), plane + i);
    }
}

__kernel __attribute__((reqd_work_group_size(1, 1, 1))) void
fused_columns(long ticks, __global const real16 *restrict pairs,
              __global const frequency_bundle *restrict rates,
              __global const bundle *restrict reaches,
              __global const frame_constants *restrict constants, band_extents extents,
              __global plane_element *restrict planes AND_SPILL)
{
    DECLARE_SCRATCH(lines);
    SCRATCH cplx *h = lines + 2 * N;
    for (int job = get_global_id(0); job < extents.end_block[MAX_CASCADES - 1];
         job += get_global_size(0)) {
        int block = job;
        const int cascade = cascade_of_block(&block, &extents);
        const size_t stored_block = cascade * (COLUMNS / 8) + block,
                     table = stored_block * (N / 2 + 1);
        evolve_columns(h, pairs + stored_block * 2 * N, rates + table, ticks);
        ROLLED
        for (int plane = 0; plane < PLANES; plane++) {
            const column_terms terms = terms_of_plane(constants->terms[cascade].shares[plane],
                                                      block * 8 + (bundle)(0, 1, 2, 3, 4, 5, 6, 7));
            ROLLED
            for (int m = -N / 2; m < N / 2; m++)
                lines[m & (N - 1)] =
                    c_scale(h[m & (N - 1)], column_weight(terms, m, reaches[table + abs(m)]));
            store_columns(transform_lines(lines, constants->twiddles[ALONG_Y]),
                          planes + (size_t)cascade * (N / 8) * ROW_BLOCK_STRIDE + plane * COLUMNS +
                              block * 8);
        }
    }
}
#else
INLINE void load_rows(SCRATCH cplx *lines, __global const plane_element *east,
                      __global const plane_element *west, row_terms terms, int live)
{
    lines[0] = row_element(terms, 0, false, READ_PLANE(east));
    ROLLED
    for (int n = 1; n < live; n++) {
        lines[n] = row_element(terms, n, false, READ_PLANE(east + n));
        lines[N - n] = row_element(terms, -n, true, READ_PLANE(west + n));
    }
    ROLLED
    for (int n = live; n <= N - live; n++)
        lines[n] = c_make(0, 0);
}

/* Stores gain values[x stride] + offset. Sixteen samples at a time fill a cache line of each row.
 */
INLINE void store_rows(SCRATCH const bundle *values, int stride, real gain, real offset,
                       __global stored *rows)
{
    ROLLED
    for (int x = 0; x < N; x += 16) {
        bundle block[16];
        UNROLL
        for (int i = 0; i < 16; i++)
            block[i] = values[(x + i) * stride] * gain + offset;
        transpose(block);
        transpose(block + 8);
        UNROLL
        for (int y = 0; y < 8; y++) {
            STORE(block[y], y * (N / 8), rows + x);
            STORE(block[y + 8], y * (N / 8) + 1, rows + x);
        }
    }
}

__kernel __attribute__((reqd_work_group_size(1, 1, 1))) void
fused_rows(__global const plane_element *restrict planes,
           __global const frame_constants *restrict constants, band_extents extents,
           __global stored *restrict fields, int blocks AND_SPILL)
{
    DECLARE_SCRATCH(lines);
    SCRATCH bundle *excess = (SCRATCH bundle *)(lines + 2 * N);
    for (int job = get_global_id(0); job < blocks; job += get_global_size(0)) {
        const int cascade = job / (N / 8);
        __global stored *rows = fields + job % (N / 8) * 8 * N;
        __global const plane_element *own = planes + (size_t)job * ROW_BLOCK_STRIDE;
        ROLLED
        for (int pair = 0; pair < PAIRS; pair++) {
            const field_pair both = constants->pairs[pair];
            const row_terms terms = constants->terms[cascade].rows[pair];
            load_rows(lines, own + both.east_plane * COLUMNS, own + both.west_plane * COLUMNS,
                      terms, live_columns(cascade, &extents));
            SCRATCH const cplx *result = transform_lines(lines, constants->twiddles[ALONG_Y]);
            if (is_kept(both.even_field))
                store_rows((SCRATCH const bundle *)result, 2, terms.even_gain, 0,
                           rows + (size_t)field_slot(cascade, both.even_field) * N * N);
            if (is_kept(both.odd_field))
                store_rows((SCRATCH const bundle *)result + 1, 2, terms.odd_gain, 0,
                           rows + (size_t)field_slot(cascade, both.odd_field) * N * N);
            ROLLED
            for (int x = 0; is_stored(JACOBIAN) && x < N; x++)
                excess[x] = jacobian_excess(both.even_field, pair ? excess[x] : 0,
                                            result[x].re * terms.even_gain);
        }
        if (is_stored(JACOBIAN))
            store_rows(excess, 1, 1, 1, rows + (size_t)field_slot(cascade, JACOBIAN) * N * N);
    }
}
#endif
