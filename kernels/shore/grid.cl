/* A shore grid in memory, and the water in a cell. docs/models/shore.md has the equations.
 * Needs FP64 and STRIP, and for the stages DISPERSIVE and BUNDLE.
 *
 * A work-item reads and updates a strip of neighbours along x at once: 8 on a CPU, and 4 on a GPU,
 * where they share their addresses and their waits. What it works out in local memory comes in
 * bundles: 8 neighbours on a CPU, and one cell on a GPU. */
#include "common/large.cl"
#include "shore/layout.h"

#define GRAVITY REAL(9.81)
#define DRY_DEPTH REAL(1e-6)
#define DRY_SHARE REAL(0x1p-21)
#define WET_DEPTH REAL(1e-3)
#define TICK REAL(0x1p-32)

typedef JOIN(REAL_NAME, STRIP) strip;
#if FP64
#define TRUTH_NAME long
#else
#define TRUTH_NAME int
#endif
typedef JOIN(TRUTH_NAME, STRIP) truths; /* what comparing strips gives */
#define ZERO ((strip)0)
#define NONE ((bundle)0)
#define LOAD_UNALIGNED(address) JOIN(vload, STRIP)(0, address)

#if BUNDLE == 8
typedef truths bundle_truths;
#define STRIP_OFFSETS ((strip)(0, 1, 2, 3, 4, 5, 6, 7))
#define LOAD(address) vload8(0, address)
#define STORE(value, address) vstore8(value, 0, address)
#define LOAD_LOCAL LOAD
#define STORE_LOCAL STORE
#define LOAD_BUNDLE LOAD
#define STORE_BUNDLE STORE
#define ANY_OF_BUNDLE(condition) any(condition)
#else
typedef int bundle_truths;
#define STRIP_OFFSETS ((strip)(0, 1, 2, 3))
/* A GPU moves a strip in one piece only if it knows it to be aligned. */
#define LOAD(address) (*(global const strip *)(address))
#define STORE(value, address) (*(global strip *)(address) = (value))
#define LOAD_LOCAL(address) (*(local const strip *)(address))
#define STORE_LOCAL(value, address) (*(local strip *)(address) = (value))
#define LOAD_BUNDLE(address) (*(address))
#define STORE_BUNDLE(value, address) (*(address) = (value))
#define ANY_OF_BUNDLE(condition) (condition)
#endif

typedef struct {
    strip h, qx, qy;
} water;

INLINE size_t cell_at(grid_layout grid, int plane, int i, int j)
{
    return (size_t)plane * grid.plane_size + (grid.origin + j * grid.pitch + i);
}

INLINE int side_length(grid_layout grid, int side)
{
    return side <= EAST ? grid.ny : grid.nx;
}

INLINE int first_edge(grid_layout grid, int side)
{
    return side <= EAST ? side * grid.ny : 2 * grid.ny + (side - SOUTH) * grid.nx;
}

INLINE int boundary_kind(grid_layout grid, int side)
{
    return grid.boundaries >> 4 * side & 15;
}

/* Whether the neighbour on that side lies beyond the grid. */
INLINE truths is_beyond(grid_layout grid, int side, int i, int j)
{
    const strip place = side <= EAST ? i + STRIP_OFFSETS : (strip)j;
    return place == (side & 1 ? (side <= EAST ? grid.nx : grid.ny) - 1 : 0);
}

/* The neighbours on that side of the strip at `at`. */
INLINE strip load_beside(global const real *at, grid_layout grid, int side)
{
#if STRIP == 4
    if (side <= EAST)
        return side == WEST ? (strip)(at[-1], LOAD(at).xyz) : (strip)(LOAD(at).yzw, at[4]);
#endif
    return side <= EAST ? LOAD_UNALIGNED(at + (side == WEST ? -1 : 1))
                        : LOAD(at + (side == SOUTH ? -grid.pitch : grid.pitch));
}

INLINE water load_water(global const real *depth, grid_layout grid)
{
    water w;
    w.h = LOAD(depth);
    w.qx = LOAD(depth + grid.plane_size);
    w.qy = LOAD(depth + 2 * grid.plane_size);
    return w;
}

INLINE void store_water(water w, global real *depth, grid_layout grid)
{
    STORE(w.h, depth);
    STORE(w.qx, depth + grid.plane_size);
    STORE(w.qy, depth + 2 * grid.plane_size);
}

/* A film that the rounding of its level hides would still accelerate. For strips and for reals. */
#define IS_DRY(h, bed) ((h) <= max(DRY_SHARE * fabs(bed), DRY_DEPTH))

INLINE water settled(water w, strip bed)
{
    w.qx = IS_DRY(w.h, bed) ? ZERO : w.qx;
    w.qy = IS_DRY(w.h, bed) ? ZERO : w.qy;
    return w;
}

/* Turns a settled discharge into a velocity. */
INLINE strip per_depth(strip h)
{
    return 1 / max(h, (strip)DRY_DEPTH);
}
