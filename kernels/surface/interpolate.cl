/* Interpolation of the cascades' maps: docs/models/surface.md.
 *
 * A position is a 64-bit fraction of a tile along each axis. Whole tiles fall off the top, so it
 * is as good far from the origin as near it, with no fp64.
 * Needs N, CASCADES and BILINEAR. */
#include "sea/fields.cl"

typedef JOIN(REAL_NAME, 8) real8;
#define convert_real2 JOIN(JOIN(convert_, REAL_NAME), 2)

#if FP16_STORAGE
#define LOAD(samples) vload_half(0, samples)
#define LOAD4(samples) vload_half4(0, samples)
#else
#define LOAD(samples) (*(samples))
#define LOAD4(samples) vload4(0, samples)
#endif

/* Tap t is sample c - 1 + t. Bilinear weights are zero at both ends. */
enum { FIRST_TAP = BILINEAR, END_TAP = 4 - BILINEAR };

/* It is passed by pointer and never copied, since Mesa 25's rusticl loses copies of structs. */
typedef struct {
    int2 cell;
    real4 along_x, along_y;
} stencil;

INLINE int2 cell_in_tile(ulong2 tile_fraction)
{
    return convert_int2(tile_fraction >> (33 + clz(N)));
}

INLINE real2 fraction_in_cell(ulong2 tile_fraction)
{
    return convert_real2(as_long2((tile_fraction << (31 - clz(N))) >> 1)) * REAL(0x1p-63);
}

INLINE real4 tap_weights(real f)
{
#if BILINEAR
    return (real4)(0, 1 - f, f, 0);
#else
    /* Catmull-Rom in factors, which keep their digits where a weight nears zero. */
    const real g = 1 - f;
    return (real4)(-f * g * g, g * (2 + f * (2 - 3 * f)), f * (2 + g * (2 - 3 * g)), -f * f * g) /
           2;
#endif
}

INLINE void place_stencil(stencil *taps, int2 cell, real2 fraction)
{
    taps->cell = cell;
    taps->along_x = tap_weights(fraction.x);
    taps->along_y = tap_weights(fraction.y);
}

/* `grid` is a cascade's: the window's corner and then its spacing, in tile fractions. */
INLINE void place_on_window(stencil *taps, ulong4 grid, int column, int row)
{
    const ulong2 at = grid.xy + grid.zw * (ulong2)(column, row);
    place_stencil(taps, cell_in_tile(at), fraction_in_cell(at));
}

INLINE real tap_weight(real4 weights, int tap)
{
    return tap == 0 ? weights.x : tap == 1 ? weights.y : tap == 2 ? weights.z : weights.w;
}

INLINE int tap_index(int cell, int tap)
{
    return (cell - 1 + tap) & (N - 1);
}

INLINE __global const stored *map_of(__global const stored *frame, int cascade, int field)
{
    return frame + (size_t)field_slot(cascade, field) * N * N;
}

/* A row's four taps are one vector load, unless they wrap round the tile. */
INLINE real4 row_taps(__global const stored *row, int cell)
{
    const int first = tap_index(cell, 0);
    if (first <= N - 4)
        return LOAD4(row + first);
    return (real4)(LOAD(row + first), LOAD(row + tap_index(cell, 1)),
                   LOAD(row + tap_index(cell, 2)), LOAD(row + tap_index(cell, 3)));
}

INLINE real interpolate(__global const stored *map, const stencil *taps)
{
    real4 sum = 0;
    UNROLL
    for (int tap = FIRST_TAP; tap < END_TAP; tap++)
        sum += tap_weight(taps->along_y, tap) *
               row_taps(map + tap_index(taps->cell.y, tap) * N, taps->cell.x);
    sum *= taps->along_x;
    return (sum.x + sum.w) + (sum.y + sum.z);
}

/* One field of a frame, summed over the cascades, at a sample of a window. */
INLINE real window_sum(__global const stored *frame, int field, __global const ulong4 *grid,
                       int column, int row)
{
    real sum = 0;
    UNROLL
    for (int cascade = 0; cascade < CASCADES; cascade++) {
        stencil taps;
        place_on_window(&taps, grid[cascade], column, row);
        sum += interpolate(map_of(frame, cascade, field), &taps);
    }
    return sum;
}
