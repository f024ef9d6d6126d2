/* The fused frame on a CPU, eight lines at a time. The planes between the two passes are stored as
 * [cascade][y/8][plane][n][part][y%8], which is the very form in which the second pass wants them.
 * Needs ALONG_Y, which chooses the pass. */
#include "fft/bundles.cl"
#include "sea/fused.cl"
#include "sea/hints.cl"

#define ROW_BLOCK_STRIDE (PLANES * COLUMNS)

#if FP16_PLANES
typedef ushort16 plane_element;
#define READ_PLANE(at) vload_half16(0, (__global const half *)(at))
#define WRITE_PLANE(value, at) vstore_half16(value, 0, (__global half *)(at))
#else
typedef cplx plane_element;
#define READ_PLANE(at) (*(at))
#define WRITE_PLANE(value, at) STREAM(value, at)
#endif

#if ALONG_Y
enum { ROWS_AHEAD = 8 };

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
            const int ahead = (side ? -m - ROWS_AHEAD : m + ROWS_AHEAD) & (N - 1);
            fetch_line(pairs + 2 * ahead);
            fetch_line(pairs + 2 * ahead + 1);
            cplx own, mirrored;
            load_pairs(pairs + 2 * row, &own, &mirrored);
            h[PADDED(row)] = evolve(own, mirrored, phase);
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
            re[i] = (columns + PADDED(y))[i].re;
            im[i] = (columns + PADDED(y))[i].im;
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
    SCRATCH cplx *h = lines + PADDED(N);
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
            for (int butterfly = 0; butterfly < FIRST_BUTTERFLIES; butterfly++) {
                cplx x[16];
                UNROLL
                for (int r = 0; r < FIRST_RADIX; r++) {
                    const bool is_south = r >= FIRST_RADIX / 2;
                    const int offset = r * FIRST_BUTTERFLIES - (is_south ? N : 0);
                    const bundle reach =
                        reaches[table + (is_south ? -offset - butterfly : offset + butterfly)];
                    x[r] = c_scale((h + PADDED(butterfly))[PADDED(r * FIRST_BUTTERFLIES)],
                                   column_weight(terms, (real)butterfly + offset, reach));
                }
                begin_transform(x, butterfly, lines);
            }
            finish_transform(lines, constants->twiddles[ALONG_Y]);
            store_columns(lines, planes + (size_t)cascade * (N / 8) * ROW_BLOCK_STRIDE +
                                     plane * COLUMNS + block * 8);
        }
    }
}
#else
INLINE void begin_rows(SCRATCH cplx *lines, __global const plane_element *east,
                       __global const plane_element *west, row_terms terms, int live)
{
    ROLLED
    for (int butterfly = 0; butterfly < FIRST_BUTTERFLIES; butterfly++) {
        cplx x[16];
        UNROLL
        for (int r = 0; r < FIRST_RADIX; r++) {
            const bool is_west = r >= FIRST_RADIX / 2;
            const int offset = r * FIRST_BUTTERFLIES - (is_west ? N : 0), n = butterfly + offset;
            x[r] = 0;
            if ((is_west ? -n : n) < live)
                x[r] = row_element(terms, (real)butterfly + offset, is_west,
                                   READ_PLANE(is_west ? west - n : east + n));
        }
        begin_transform(x, butterfly, lines);
    }
}

/* Stores gain values[x stride] + offset. Sixteen samples at a time fill a cache line of each row.
 */
INLINE void store_block(SCRATCH const bundle *values, int stride, real gain, real offset,
                        __global stored *rows)
{
    bundle block[16];
    UNROLL
    for (int i = 0; i < 16; i++)
        block[i] = values[i * stride] * gain + offset;
    transpose(block);
    transpose(block + 8);
    UNROLL
    for (int y = 0; y < 8; y++) {
        const real16 line = (real16)(block[y], block[y + 8]);
#if FP16_STORAGE
        vstore_half16(line, 0, rows + y * N);
#else
        STREAM(line, (__global real16 *)(rows + y * N));
#endif
    }
}

/* disp_xx starts the Jacobian, and disp_xy completes it. */
INLINE void store_pair(SCRATCH const cplx *lines, SCRATCH bundle *excess, field_pair both,
                       row_terms terms, __global stored *rows)
{
    ROLLED
    for (int x = 0; x < N; x += 16) {
        SCRATCH const cplx *own = lines + PADDED(x);
        ROLLED
        for (int part = 0; part < 2; part++) {
            const int field = part ? both.odd_field : both.even_field;
            if (is_kept(field))
                store_block((SCRATCH const bundle *)own + part, 2,
                            part ? terms.odd_gain : terms.even_gain, 0,
                            rows + field_slot(0, field) * N * N + x);
        }
        if (!is_stored(JACOBIAN) || both.even_field < DISP_XX)
            continue;
        for (int i = 0; i < 16; i++)
            excess[x + i] =
                jacobian_excess(both.even_field, both.even_field == DISP_XX ? 0 : excess[x + i],
                                own[i].re * terms.even_gain);
        if (both.even_field == DISP_XY)
            store_block(excess + x, 1, 1, 1, rows + field_slot(0, JACOBIAN) * N * N + x);
    }
}

__kernel __attribute__((reqd_work_group_size(1, 1, 1))) void
fused_rows(__global const plane_element *restrict planes,
           __global const frame_constants *restrict constants, band_extents extents,
           __global stored *restrict fields, int blocks AND_SPILL)
{
    DECLARE_SCRATCH(lines);
    SCRATCH bundle *excess = (SCRATCH bundle *)(lines + PADDED(N));
    for (int job = get_global_id(0); job < blocks; job += get_global_size(0)) {
        const int cascade = job / (N / 8);
        __global stored *rows =
            fields + (size_t)field_slot(cascade, HEIGHT) * N * N + job % (N / 8) * 8 * N;
        __global const plane_element *own = planes + (size_t)job * ROW_BLOCK_STRIDE;
        ROLLED
        for (int pair = 0; pair < PAIRS; pair++) {
            const field_pair both = constants->pairs[pair];
            const row_terms terms = constants->terms[cascade].rows[pair];
            begin_rows(lines, own + both.east_plane * COLUMNS, own + both.west_plane * COLUMNS,
                       terms, live_columns(cascade, &extents));
            finish_transform(lines, constants->twiddles[ALONG_Y]);
            store_pair(lines, excess, both, terms, rows);
        }
    }
}
#endif
