/* The fused frame on a GPU. The planes between the two passes are stored as
 * [cascade][y/TILE][plane][n][y%TILE], so that both passes move whole memory sectors.
 * Needs ALONG_Y, which chooses the pass, TILE, LEAN and BLOCKS_AHEAD. */
#include "fft/group.cl"
#include "sea/fused.cl"

#define PLANE_STRIDE (COLUMNS * TILE)
#define TILE_ROW_STRIDE (PLANES * PLANE_STRIDE)
#define CASCADE_STRIDE ((size_t)N * PLANES * COLUMNS)

/* A complex number in fp16 is moved as one word. */
#if FP16_PLANES
typedef uint plane_element;
INLINE plane_element packed(cplx value)
{
    uint word;
    vstore_half2(value, 0, (half *)&word);
    return word;
}
INLINE cplx unpacked(plane_element word)
{
    return vload_half2(0, (const half *)&word);
}
#else
typedef cplx plane_element;
#define packed(value) (value)
#define unpacked(value) (value)
#endif

INLINE int row_offset(uint y)
{
    return y / TILE * TILE_ROW_STRIDE + y % TILE;
}

/* The signed mode number of a work-item's point i, less the work-item's own number. */
INLINE int mode_offset(int i)
{
    return i * ITEMS - (i < POINTS / 2 ? 0 : N);
}

/* A compiler keeps whatever a loop does not change in registers. On long lines that leaves room for
 * too few work-groups, so a lean kernel adds a zero that looks as if it changed with each turn. */
INLINE int changing_zero(int turn, const band_extents *extents)
{
    return LEAN ? turn * (extents->live_columns[0] >> 30) : 0;
}

/* With so few work-groups resident, a lean kernel also asks early for what will be read next.
 * Each work-item names one 128-byte line in every `stride`, starting at line `first`. */
INLINE void fetch_ahead(__global const void *start, int bytes, int most_bytes, int first,
                        int stride)
{
    UNROLL
    for (int offset = 0; LEAN && offset < most_bytes; offset += 128 * stride) {
        __global const char *line = (__global const char *)start + offset + 128 * first;
        if (offset + 128 * first >= bytes)
            continue;
#ifdef cl_nv_pragma_unroll
        /* NVIDIA's prefetch() does nothing. */
        asm volatile("prefetch.global.L2 [%0];" ::"l"(line));
#else
        prefetch(line, 1);
#endif
    }
}

#if ALONG_Y
/* For the work-group that will take this one's place. */
INLINE void fetch_columns_ahead(__global const real4 *pairs, __global const frequency *rates,
                                __global const real *reaches, int column)
{
    const int id = get_local_id(0), table = column * (N / 2 + 1), slots = LINES * N / 2;
    fetch_ahead(pairs + (size_t)column * N, 2 * slots * sizeof *pairs, 2 * slots * sizeof *pairs,
                id, GROUP_SIZE);
    fetch_ahead(rates + table, slots * sizeof *rates, slots * sizeof *rates, id, GROUP_SIZE);
    fetch_ahead(reaches + table, slots * sizeof *reaches, slots * sizeof *reaches, id, GROUP_SIZE);
}

__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
fused_columns(long ticks, __global const real4 *restrict pairs,
              __global const frequency *restrict rates, __global const real *restrict reaches,
              __global const frame_constants *restrict constants, band_extents extents,
              __global plane_element *restrict planes AND_SPILL)
{
    DECLARE_EXCHANGE(shared);
    int block = get_group_id(0);
    const int cascade = cascade_of_block(&block, &extents);
    const int first_column = cascade * COLUMNS + block * LINES;
    __global const real4 *own_pairs = pairs + (size_t)first_column * N + get_local_id(0);
    const bool has_successor =
        (int)get_group_id(0) + BLOCKS_AHEAD < extents.end_block[MAX_CASCADES - 1];
    const int table = first_column * (N / 2 + 1) + OWN_LINE;

    cplx h[POINTS];
    real reach[POINTS];
    UNROLL
    for (int i = 0; i < POINTS; i++) {
        const int m = OWN_ITEM + mode_offset(i), slot = table + (i < POINTS / 2 ? m : -m) * LINES;
        h[i] = evolve_pair(own_pairs[i * GROUP_SIZE], rates[slot], ticks);
        reach[i] = reaches[slot];
    }

    planes += cascade * CASCADE_STRIDE + row_offset(OWN_ITEM) + (block * LINES + OWN_LINE) * TILE;
    ROLLED
    for (int plane = 0; plane < PLANES; plane++) {
        if (plane == max(PLANES - 2, 0) && has_successor)
            fetch_columns_ahead(pairs, rates, reaches, first_column + BLOCKS_AHEAD * LINES);
        const int zero = changing_zero(plane, &extents);
        const column_terms terms =
            terms_of_plane(constants->terms[cascade].shares[plane], block * LINES + OWN_LINE);
        cplx points[POINTS];
        UNROLL
        for (int i = 0; i < POINTS; i++)
            points[i] = c_scale(
                h[i], column_weight(terms, (real)(OWN_ITEM + zero) + mode_offset(i), reach[i]));
        transform_line(points, shared, constants->twiddles[ALONG_Y] + zero);
        UNROLL
        for (int i = 0; i < POINTS; i++)
            (planes + plane * PLANE_STRIDE)[row_offset(i * ITEMS)] = packed(points[i]);
    }
}
#else
/* The rows of a tile share its cache lines, and so share out the asking. */
INLINE void fetch_plane_ahead(__global const plane_element *tile_row, int plane, int y, int live)
{
    fetch_ahead(tile_row + plane * PLANE_STRIDE, live * TILE * sizeof(plane_element),
                PLANE_STRIDE * sizeof(plane_element), OWN_ITEM * TILE + y % TILE, ITEMS * TILE);
}

__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
fused_rows(__global const plane_element *restrict planes,
           __global const frame_constants *restrict constants, band_extents extents,
           __global stored *restrict fields, int blocks AND_SPILL)
{
    DECLARE_EXCHANGE(shared);
    /* The last cascade goes first, while its planes are still in the cache. */
    const uint line = (blocks - 1 - get_group_id(0)) * LINES + OWN_LINE;
    const int cascade = line / N, y = line % N, live = live_columns(cascade, &extents);
    __global const plane_element *tile_row =
        planes + cascade * CASCADE_STRIDE + y / TILE * TILE_ROW_STRIDE;
    planes = tile_row + y % TILE;
    fields += (size_t)field_slot(cascade, HEIGHT) * N * N + y * N + OWN_ITEM;

    real excess[POINTS] = {0};
    ROLLED
    for (int pair = 0; pair < PAIRS; pair++) {
        const int zero = changing_zero(pair, &extents), item = OWN_ITEM + zero;
        const field_pair both = constants->pairs[pair];
        const row_terms terms = constants->terms[cascade].rows[pair];
        __global const plane_element *east =
            planes + both.east_plane * PLANE_STRIDE + OWN_ITEM * TILE;
        __global const plane_element *west =
            planes + both.west_plane * PLANE_STRIDE - OWN_ITEM * TILE;
        cplx points[POINTS];
        UNROLL
        for (int i = 0; i < POINTS; i++) {
            const bool is_west = i >= POINTS / 2;
            const int offset = mode_offset(i);
            plane_element value = 0;
            if (is_west ? -offset < live + item : offset < live - item)
                value = is_west ? west[-offset * TILE] : east[offset * TILE];
            points[i] = row_element(terms, (real)item + offset, is_west, unpacked(value));
        }
        for (int plane = both.west_plane + 1;
             pair + 1 < PAIRS && plane <= constants->pairs[pair + 1].west_plane; plane++)
            fetch_plane_ahead(tile_row, plane, y, live);
        transform_line(points, shared, constants->twiddles[ALONG_Y] + zero);

        UNROLL
        for (int i = 0; i < POINTS; i++) {
            const real even = points[i].re * terms.even_gain;
            if (is_kept(both.even_field))
                STORE(even, i * ITEMS, fields + field_slot(0, both.even_field) * N * N);
            if (is_kept(both.odd_field))
                STORE(points[i].im * terms.odd_gain, i * ITEMS,
                      fields + field_slot(0, both.odd_field) * N * N);
            excess[i] = jacobian_excess(both.even_field, excess[i], even);
        }
    }
    UNROLL
    for (int i = 0; is_stored(JACOBIAN) && i < POINTS; i++)
        STORE(1 + excess[i], i * ITEMS, fields + field_slot(0, JACOBIAN) * N * N);
}
#endif
