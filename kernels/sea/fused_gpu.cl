/* The fused frame on a GPU. The planes between the two passes are stored as
 * [cascade][y/TILE][plane][n][y%TILE], so that both passes move whole memory sectors.
 * Needs ALONG_Y, which chooses the pass, TILE, LEAN, and BLOCKS_AHEAD or ROWS_IN_TURN. */
#include "fft/group.cl"
#include "sea/fused.cl"
#include "sea/hints.cl"

#define PLANE_STRIDE (COLUMNS * TILE)
#define TILE_ROW_STRIDE (PLANES * PLANE_STRIDE)
#define CASCADE_STRIDE ((size_t)N * PLANES * COLUMNS)

/* Two halves are moved as one word. */
#if FP16_PLANES || FP16_STORAGE
INLINE uint packed_halves(real2 values)
{
    uint word;
    vstore_half2(values, 0, (half *)&word);
    return word;
}
#endif

#if FP16_PLANES
typedef uint plane_element;
#define PACKED packed_halves
INLINE cplx unpacked(uint word)
{
    return vload_half2(0, (const half *)&word);
}
#else
typedef cplx plane_element;
#define PACKED
#define unpacked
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
 * too few work-groups. Adding a zero that looks as if it changed with each turn prevents that. */
INLINE int changing_zero(int turn, const band_extents *extents)
{
    return turn * (extents->live_columns[0] >> 30);
}

#if ALONG_Y
/* For the work-group that will take this one's place. It pays only beside planes of halves: whole
 * ones push it out of the cache again. */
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
    const int first_column = cascade * COLUMNS + block * LINES, n = block * LINES + OWN_LINE;
    __global const real4 *own_pairs = pairs + (size_t)first_column * N + get_local_id(0);
    const bool has_successor =
        (int)get_group_id(0) + BLOCKS_AHEAD < extents.end_block[MAX_CASCADES - 1];
    /* m and -m share a slot. From these two bases every offset is a constant, and needs no
     * register. */
    const int table = first_column * (N / 2 + 1) + OWN_LINE;
    const int north = table + OWN_ITEM * LINES, south = table - OWN_ITEM * LINES;

    cplx h[POINTS];
    real reach[POINTS];
    UNROLL
    for (int i = 0; i < POINTS; i++) {
        const int base = i < POINTS / 2 ? north : south, offset = abs(mode_offset(i)) * LINES;
        h[i] = evolve_pair(own_pairs[i * GROUP_SIZE], (rates + base)[offset], ticks);
        reach[i] = (reaches + base)[offset];
    }

    planes += cascade * CASCADE_STRIDE + row_offset(OWN_ITEM) + n * TILE;
    ROLLED
    for (int plane = 0; plane < PLANES; plane++) {
        if (FP16_PLANES && plane == PLANES - 2 && has_successor)
            fetch_columns_ahead(pairs, rates, reaches, first_column + BLOCKS_AHEAD * LINES);
        const int zero = changing_zero(plane, &extents);
        const column_terms terms = terms_of_plane(constants->terms[cascade].shares[plane], n);
        cplx points[POINTS];
        UNROLL
        for (int i = 0; i < POINTS; i++)
            points[i] = c_scale(
                h[i], column_weight(terms, (real)(OWN_ITEM + zero) + mode_offset(i), reach[i]));
        transform_line(points, shared, constants->twiddles[ALONG_Y] + (LEAN ? zero : 0));
        UNROLL
        for (int i = 0; i < POINTS; i++)
            (planes + plane * PLANE_STRIDE)[row_offset(i * ITEMS)] = PACKED(points[i]);
    }
}
#else
/* One line of halves is too little of a sector, and two may not fit in local memory. Then two rows
 * are read at once and transformed in turn. */
#if ROWS_IN_TURN == 2
typedef uint2 row_elements;
#define ELEMENT_OF(elements, row) ((row) ? (elements).y : (elements).x)
#else
typedef plane_element row_elements;
#define ELEMENT_OF(elements, row) (elements)
#endif

/* With so few work-groups resident, a lean kernel asks early for the next pair's planes. The rows
 * of a tile share its cache lines, and so share out the asking. */
INLINE void fetch_planes_ahead(__global const plane_element *tile_row, field_pair next, int y,
                               int live)
{
    for (int plane = next.east_plane; plane <= next.west_plane; plane++)
        fetch_ahead(tile_row + plane * PLANE_STRIDE, live * TILE * sizeof *tile_row,
                    PLANE_STRIDE * sizeof *tile_row, FIRST_ITEM * TILE + y % TILE, ITEMS * TILE);
}

INLINE void load_row(row_elements *elements, __global const plane_element *row, field_pair both,
                     int item, int live)
{
    __global const plane_element *east = row + both.east_plane * PLANE_STRIDE + FIRST_ITEM * TILE;
    __global const plane_element *west = row + both.west_plane * PLANE_STRIDE - FIRST_ITEM * TILE;
    UNROLL
    for (int i = 0; i < POINTS; i++) {
        const bool is_west = i >= POINTS / 2;
        const int offset = mode_offset(i);
        elements[i] = 0;
        if (is_west ? -offset < live + item : offset < live - item)
            elements[i] = *(__global const row_elements *)(is_west ? west - offset * TILE
                                                                   : east + offset * TILE);
    }
}

INLINE void store_field(const real *values, __global stored *row)
{
    UNROLL
    for (int i = 0; i < POINTS; i += ADJACENT) {
        const real *run = values + i;
        __global stored *to = row + final_offset(i);
#if FP16_STORAGE && ADJACENT == 4
        stream_words((uint2)(packed_halves(vload2(0, run)), packed_halves(vload2(1, run))), to);
#elif FP16_STORAGE && ADJACENT == 2
        stream_word(packed_halves(vload2(0, run)), to);
#elif FP16_STORAGE || FP64
        STORE(*run, 0, to);
#else
        stream_word(as_uint(*run), to);
#endif
    }
}

__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
fused_rows(__global const plane_element *restrict planes,
           __global const frame_constants *restrict constants, band_extents extents,
           __global stored *restrict fields, int blocks AND_SPILL)
{
    DECLARE_EXCHANGE(shared);
    /* The last cascade goes first, while its planes are still in the cache. */
    const uint first_line = (blocks - 1 - get_group_id(0)) * LINES * ROWS_IN_TURN;
    const int cascade = first_line / N, live = live_columns(cascade, &extents);
    const int y = first_line % N + FIRST_LINE * ROWS_IN_TURN;
    __global const plane_element *tile_row =
        planes + cascade * CASCADE_STRIDE + y / TILE * TILE_ROW_STRIDE;
    fields += (size_t)field_slot(cascade, HEIGHT) * N * N +
              (first_line % N + OWN_LINE * ROWS_IN_TURN) * N + OWN_ITEM * ADJACENT;

    real excess[POINTS] = {0};
    row_elements elements[POINTS];
    ROLLED
    for (uint turn = 0; turn < PAIRS * ROWS_IN_TURN; turn++) {
        const int pair = turn / ROWS_IN_TURN, row = turn % ROWS_IN_TURN;
        const int zero = LEAN ? changing_zero(turn, &extents) : 0, item = FIRST_ITEM + zero;
        const field_pair both = constants->pairs[pair];
        const row_terms terms = constants->terms[cascade].rows[pair];
        if (row == 0)
            load_row(elements, tile_row + y % TILE, both, item, live);
        cplx points[POINTS];
        UNROLL
        for (int i = 0; i < POINTS; i++)
            points[i] = row_element(terms, (real)item + mode_offset(i), i >= POINTS / 2,
                                    unpacked(ELEMENT_OF(elements[i], row)));
        if (LEAN && pair + 1 < PAIRS)
            fetch_planes_ahead(tile_row, constants->pairs[pair + 1], y + row, live);
        transform_line(points, shared, constants->twiddles[ALONG_Y] + zero);

        real even[POINTS], odd[POINTS];
        UNROLL
        for (int i = 0; i < POINTS; i++) {
            even[i] = points[i].re * terms.even_gain;
            odd[i] = points[i].im * terms.odd_gain;
            excess[i] = jacobian_excess(both.even_field, excess[i], even[i]);
        }
        if (is_kept(both.even_field))
            store_field(even, fields + field_slot(0, both.even_field) * N * N + row * N);
        if (is_kept(both.odd_field))
            store_field(odd, fields + field_slot(0, both.odd_field) * N * N + row * N);
    }
    UNROLL
    for (int i = 0; i < POINTS; i++)
        excess[i] += 1;
    if (is_stored(JACOBIAN))
        store_field(excess, fields + field_slot(0, JACOBIAN) * N * N);
}
#endif
