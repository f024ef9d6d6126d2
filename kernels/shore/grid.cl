/* A shore grid in memory, and the water in a cell. docs/models/shore.md has the equations, and
 * src/shore/internal.h the host's side of these structures. */

#define GRAVITY REAL(9.81)
#define DRY_DEPTH REAL(1e-6)
#define WET_DEPTH REAL(1e-3)
#define TICK REAL(0x1p-32)
#define ZERO ((lane)0)

#if LANES == 8
#define LOAD(address) vload8(0, address)
#define STORE(value, address) vstore8(value, 0, address)
#define ANY(condition) any(condition)
#define LANE_NUMBERS ((lane)(0, 1, 2, 3, 4, 5, 6, 7))
#else
#define LOAD(address) (*(address))
#define STORE(value, address) (*(address) = (value))
#define ANY(condition) (condition)
#define LANE_NUMBERS ZERO
#endif

enum { WEST, EAST, SOUTH, NORTH, SIDE_COUNT };
enum { WALL, OPEN, FREE, GROUPS, SERIES };
enum { RIM = 2, FAMILY_COUNT = 3 };

/* The planes of a grid's one buffer. The two discharges follow each depth. */
enum {
    DEPTH,
    WETNESS = 3,
    MAX_DEPTH,
    BED,
    STAGE_DEPTH,
    INFILTRATED = 9,
    INFILTRATED_LOST, /* what rounding dropped from that sum */
    CLAMPED,
};

typedef struct {
    int nx, ny;
    int pitch, origin, plane_size; /* cell (i, j) of a plane is at origin + j pitch + i */
    int is_child;
    int boundaries; /* four bits a side */
    int skips_dry;
} grid_layout;

typedef struct {
    real x0, y0, dx, dy, per_dx, per_dy;
    real steepness; /* of the limiter: 0 for first order, 1 for minmod, 2 for MC */
    real friction;  /* g n^2 */
    real infiltration;
} grid_constants;

typedef struct {
    long time, steps;
    long allowed;         /* ticks, from the present state */
    long step;            /* ticks, of the step under way */
    uint rate[2];         /* each grid's, as the bits of a float, which order as integers do */
    uint unstable[2];     /* each grid's first unstable cell, or UINT_MAX */
    real dt[2];           /* s, of each grid's step */
    real soak[2], dry[2]; /* the wetness's relative changes in that step */
} shore_clock;

/* Weighted sums over the cells around a point. */
typedef struct {
    real wet_weight, wet_level, wet_u, wet_v, level;
} blend;

/* One for each cell along each side. Pairs of rim cells lie one behind the other. */
typedef struct {
    real crossed[2][2];                /* m^2 in and out, each as a sum and what it lost */
    real place[RIM][4];                /* child: where the rim cells lie in the parent */
    blend before[RIM];                 /* child: the parent there before its step */
    real incident[2][FAMILY_COUNT][2]; /* parent: level and flow, as the step starts and ends */
} edge;

typedef struct {
    lane h, qx, qy;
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

INLINE water settled(water w)
{
    w.qx = w.h <= DRY_DEPTH ? ZERO : w.qx;
    w.qy = w.h <= DRY_DEPTH ? ZERO : w.qy;
    return w;
}

/* Turns a settled discharge into a velocity. */
INLINE lane per_depth(lane h)
{
    return 1 / max(h, (lane)DRY_DEPTH);
}
