/* The fused frame on a GPU. The planes between the two passes are stored as
 * [cascade][y/TILE][plane][n][y%TILE], so that both passes move whole memory sectors. */

#define PLANE_STRIDE (COLUMNS * TILE)
#define TILE_ROW_STRIDE (PLANE_COUNT * PLANE_STRIDE)
#define CASCADE_STRIDE ((size_t)N * PLANE_COUNT * COLUMNS)

INLINE int row_offset(uint y)
{
    return y / TILE * TILE_ROW_STRIDE + y % TILE;
}

/* The signed mode number of a work-item's point i, less the work-item's own number. */
INLINE int mode_offset(int i)
{
    return i * ITEMS - (i < POINTS / 2 ? 0 : N);
}

#if ALONG_Y
__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void fused_columns(
    long ticks, __global const real4 *restrict pairs, __global const frequency *restrict rates,
    __global const real *restrict reaches, __global const field_gains *restrict gains,
    __global const cascade_extent *restrict extents, __global const real2 *restrict twiddles,
    __global real2 *restrict planes, __global real *spill)
{
    DECLARE_TRADE(shared, spill);
    int block = get_group_id(0);
    const int cascade = cascade_of_block(&block, extents);
    const int first_column = cascade * COLUMNS + block * LINES;
    pairs += (size_t)first_column * N + get_local_id(0);
    const int table = first_column * (N / 2 + 1) + OWN_LINE;

    cplx h[POINTS];
    real reach[POINTS];
    UNROLL
    for (int i = 0; i < POINTS; i++) {
        const int m = OWN_ITEM + mode_offset(i), slot = table + (i < POINTS / 2 ? m : -m) * LINES;
        h[i] = evolve_pair(pairs[i * GROUP_SIZE], rates[slot], ticks);
        reach[i] = reaches[slot];
    }

    planes += cascade * CASCADE_STRIDE + row_offset(OWN_ITEM) + (block * LINES + OWN_LINE) * TILE;
#pragma unroll 1
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        const column_terms terms = terms_of_plane(plane, gains + cascade);
        cplx points[POINTS];
        UNROLL
        for (int i = 0; i < POINTS; i++)
            points[i] =
                c_scale(h[i], column_weight(terms, (real)OWN_ITEM + mode_offset(i), reach[i]));
        transform_line(points, shared, twiddles);
        UNROLL
        for (int i = 0; i < POINTS; i++)
            (planes + plane * PLANE_STRIDE)[row_offset(i * ITEMS)] =
                (real2)(points[i].re, points[i].im);
    }
}
#else
__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
fused_rows(__global const real2 *restrict planes, __global const field_gains *restrict gains,
           __global const cascade_extent *restrict extents, __global const real2 *restrict twiddles,
           __global stored *restrict fields, __global real *spill, int blocks)
{
    DECLARE_TRADE(shared, spill);
    /* The last cascade goes first, while its planes are still in the cache. */
    const uint line = (blocks - 1 - get_group_id(0)) * LINES + OWN_LINE;
    const int cascade = line / N, y = line % N, live = extents[cascade].live_columns;
    planes += cascade * CASCADE_STRIDE + row_offset(y);
    fields += (size_t)cascade * FIELD_COUNT * N * N + y * N + OWN_ITEM;
    gains += cascade;

    real excess[POINTS] = {0};
#pragma unroll 1
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        const row_terms terms = terms_of_pair(pair, gains);
        __global const real2 *east = planes + terms.east_plane * PLANE_STRIDE + OWN_ITEM * TILE;
        __global const real2 *west = planes + terms.west_plane * PLANE_STRIDE - OWN_ITEM * TILE;
        cplx points[POINTS];
        UNROLL
        for (int i = 0; i < POINTS; i++) {
            const bool is_west = i >= POINTS / 2;
            const int offset = mode_offset(i), n = OWN_ITEM + offset;
            real2 value = 0;
            if ((is_west ? -n : n) < live)
                value = is_west ? west[-offset * TILE] : east[offset * TILE];
            points[i] =
                row_element(terms, (real)OWN_ITEM + offset, is_west, c_make(value.x, value.y));
        }
        transform_line(points, shared, twiddles);

        const real even_gain = gains->out[terms.even_field], odd_gain = gains->out[terms.odd_field];
        UNROLL
        for (int i = 0; i < POINTS; i++) {
            const real even = points[i].re * even_gain;
            STORE(even, i * ITEMS, fields + terms.even_field * N * N);
            STORE(points[i].im * odd_gain, i * ITEMS, fields + terms.odd_field * N * N);
            excess[i] = jacobian_excess(pair, excess[i], even);
        }
    }
    UNROLL
    for (int i = 0; i < POINTS; i++)
        STORE(1 + excess[i], i * ITEMS, fields + JACOBIAN * N * N);
}
#endif
