/* What every kernel of the surf is given, and sampling. docs/models/surf.md has the equations.
 * Needs FP64. */
#include "common/large.cl"
#include "shore/layout.h"
#include "surf/layout.h"

#define GRAVITY REAL(9.81)
#define WET_DEPTH REAL(1e-3)
#define SHALLOWEST REAL(0.05)
#define NEVER REAL(-1e6)
#define LANDED REAL(0.77) /* the phase at which the lip meets the water */

typedef struct {
    surf_layout grid;
    surf_constants constants;
    global const real *water;
    global real *cells, *fronts;
} surf;

#define SURF_ARGS                                                                                  \
    long due, surf_step step, global const device_clock *clock, surf_layout grid,                  \
        surf_constants constants, global const real *water, global real *cells,                    \
        global real *fronts
#define THE_SURF                                                                                   \
    {                                                                                              \
        grid, constants, water, cells, fronts                                                      \
    }

/* A step is queued before the host knows whether the shore will have reached its time. */
#define IS_DUE (due < 0 || clock->time == due)

/* The kernels of cells also take `resting`, a byte for each. It is 1 where the cell is dry and all
 * its fields but the maps' weight are 0, as they then stay: most land costs next to nothing. */

INLINE global real *cell_plane(const surf *s, int plane)
{
    return s->cells + (size_t)plane * s->grid.cell_plane_size;
}

INLINE global const real *water_plane(const surf *s, int plane)
{
    return s->water + ((size_t)plane * s->grid.plane_size + s->grid.origin);
}

INLINE global real *front_plane(const surf *s, int plane)
{
    return s->fronts + plane * s->grid.lanes * SURF_SLOTS;
}

INLINE real front_ratio(real height, real depth)
{
    return height / max(depth, SHALLOWEST);
}

/* Turns (x, y) into (along a lane, across the lanes), and back. */
#define LANE_AXES(s, pair) ((s)->grid.lanes_run_north ? (pair).yx : (pair))

INLINE int2 cell_counts(const surf *s)
{
    return (int2)(s->grid.nx, s->grid.ny);
}

INLINE real2 cell_size(const surf *s)
{
    return (real2)(s->constants.dx, s->constants.dy);
}

INLINE real2 first_centre(const surf *s)
{
    return (real2)(s->constants.x0, s->constants.y0);
}

/* A lane's row of cells, and how far beyond it the lane lies. */
typedef struct {
    int row;
    real fraction;
} lane_place;

/* Of point `index` among `count`, spread evenly over `rows`. Integers keep the fraction exact. */
INLINE lane_place spread_over(int index, int count, int rows)
{
    const int twice = (2 * index + 1) * rows + count;
    lane_place place = {twice / (2 * count) - 1, (real)(twice % (2 * count)) / (2 * count)};
    return place;
}

INLINE lane_place lane_at(const surf *s, int index)
{
    return spread_over(index, s->grid.lanes, LANE_AXES(s, cell_counts(s)).y);
}

/* The four cells around a point. */
typedef struct {
    int i, j, east, north;
    real2 fraction;
} stencil;

/* The floor, kept within reach of an int. Comparisons are much quicker on a CPU than floor(). */
INLINE int whole_part(real value)
{
    const real limit = 0x10000, bounded = value > -limit ? (value < limit ? value : limit) : -limit;
    return (int)bounded - (bounded < (int)bounded);
}

/* The offset is in cells, and is kept apart from the cell so that a small one stays accurate. */
INLINE stencil stencil_at(const surf *s, int2 cell, real2 offset)
{
    const int2 whole = (int2)(whole_part(offset.x), whole_part(offset.y));
    const int i = cell.x + whole.x, j = cell.y + whole.y;
    stencil around = {clamp(i, 0, s->grid.nx - 1), clamp(j, 0, s->grid.ny - 1),
                      i >= 0 && i < s->grid.nx - 1, j >= 0 && j < s->grid.ny - 1,
                      offset - (real2)(whole.x, whole.y)};
    return around;
}

INLINE real blend_four(global const real *plane, int pitch, stencil around)
{
    global const real *south = plane + (around.j * pitch + around.i);
    global const real *north = south + around.north * pitch;
    const real low = south[0] + around.fraction.x * (south[around.east] - south[0]);
    const real high = north[0] + around.fraction.x * (north[around.east] - north[0]);
    return low + around.fraction.y * (high - low);
}

INLINE real sample_cells(const surf *s, int plane, stencil around)
{
    return blend_four(cell_plane(s, plane), s->grid.nx, around);
}

INLINE real sample_water(const surf *s, int plane, stencil around)
{
    return blend_four(water_plane(s, plane), s->grid.pitch, around);
}

INLINE real2 sample_velocity(const surf *s, stencil around)
{
    return (real2)(sample_cells(s, SURF_VELOCITY_X, around),
                   sample_cells(s, SURF_VELOCITY_Y, around));
}
