/* A shore grid in memory, and the water in a cell. docs/models/shore.md has the equations.
 * Needs FP64, DISPERSIVE, and STRIP: how many neighbours along x a work-item takes at once, 1 or 8.
 */
#include "common/large.cl"
#include "shore/layout.h"

#define GRAVITY REAL(9.81)
#define DRY_DEPTH REAL(1e-6)
#define DRY_SHARE REAL(0x1p-21)
#define WET_DEPTH REAL(1e-3)
#define TICK REAL(0x1p-32)
#define ZERO ((strip)0)

#if STRIP == 8
typedef JOIN(REAL_NAME, 8) strip;
#if FP64
typedef long8 truths; /* what comparing strips gives */
#else
typedef int8 truths;
#endif
#define LOAD(address) vload8(0, address)
#define STORE(value, address) vstore8(value, 0, address)
#define ANY(condition) any(condition)
#define STRIP_OFFSETS ((strip)(0, 1, 2, 3, 4, 5, 6, 7))
#else
typedef real strip;
typedef int truths;
#define LOAD(address) (*(address))
#define STORE(value, address) (*(address) = (value))
#define ANY(condition) (condition)
#define STRIP_OFFSETS ZERO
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
