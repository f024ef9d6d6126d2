/* What the shore's host code and its kernels both read. */
#ifndef OB_SHORE_LAYOUT_H
#define OB_SHORE_LAYOUT_H

#include "cl/layout.h"

#ifndef __OPENCL_VERSION__
#include <params/shore.h>
#include <params/shore_groups.h>
#endif

enum { WEST, EAST, SOUTH, NORTH, SIDE_COUNT };
OB_SAME_VALUE(WEST, OB_SHORE_WEST);
OB_SAME_VALUE(EAST, OB_SHORE_EAST);
OB_SAME_VALUE(SOUTH, OB_SHORE_SOUTH);
OB_SAME_VALUE(NORTH, OB_SHORE_NORTH);

enum { WALL, OPEN, FREE, GROUPS, SERIES, TIDE };
OB_SAME_VALUE(WALL, OB_SHORE_WALL);
OB_SAME_VALUE(OPEN, OB_SHORE_OPEN);
OB_SAME_VALUE(FREE, OB_SHORE_FREE);
OB_SAME_VALUE(GROUPS, OB_SHORE_GROUPS);
OB_SAME_VALUE(SERIES, OB_SHORE_SERIES);
OB_SAME_VALUE(TIDE, OB_SHORE_TIDE);

enum { RIM = 2, FAMILY_COUNT = 3 };
OB_SAME_VALUE(RIM, OB_SHORE_RIM);
OB_SAME_VALUE(FAMILY_COUNT, OB_GROUPS_FAMILY_COUNT);

/* The planes of a grid's one buffer, which ends after the last that the run needs. */
enum {
    DEPTH,
    DISCHARGE_X,
    DISCHARGE_Y,
    WETNESS,
    MAX_DEPTH,
    BED,
    STAGE_DEPTH,
    STAGE_DISCHARGE_X,
    STAGE_DISCHARGE_Y,
    INFILTRATED,
    INFILTRATED_LOST, /* what rounding dropped from that sum */
    CLAMPED,
    FRICTION, /* g n^2 */
    MAX_SPEED,
    MEAN_ELEVATION,
    ELEVATION_VARIANCE,
    PRESSURE,
    FIRST_PRESSURE,
    BREAKING,
    BREAKING_NEARBY, /* the longest timer of the cell and its neighbours */
    GUESS,           /* two planes, between which the sweeps go */
    SOURCE = GUESS + 2,
    OVERSHOOT, /* the factor of the over-relaxation, or 0 where the cell is not active */
    GAIN,      /* that over the diagonal */
    EAST_COUPLING,
    NORTH_COUPLING,
    MADE_WAVES, /* three planes: their level and discharges, in the zones that make them */
    RELAXED = MADE_WAVES + 3,
    RELAXED_LOST,
    ZONE_ENERGY_IN,
    ZONE_ENERGY_OUT,
    PLANE_COUNT,
};
OB_SAME_VALUE(DEPTH, OB_SHORE_DEPTH);
OB_SAME_VALUE(DISCHARGE_X, OB_SHORE_DISCHARGE_X);
OB_SAME_VALUE(DISCHARGE_Y, OB_SHORE_DISCHARGE_Y);
OB_SAME_VALUE(WETNESS, OB_SHORE_WETNESS);
OB_SAME_VALUE(MAX_DEPTH, OB_SHORE_MAX_DEPTH);

/* What a dispatch of `stage` does. */
enum {
    STARTS = 1,    /* writes the stage planes */
    FINISHES = 2,  /* reads them, and applies the sources */
    ADVANCES = 4,  /* applies the fluxes */
    AVERAGES = 8,  /* second order */
    MEASURES = 16, /* finds the Courant rate of what it writes */
};

/* A tile in local memory: its cells with a halo, and its interfaces. Each of these holds four
 * reals, and a dispersive cell two more. Every row is a whole number of strips. */
#define TILE_PLANES_OF(is_dispersive) (4 + 2 * (is_dispersive))
#define HALO 2
#define HALO_X 4
#define TILE_CELLS_OF(width, height) (((width) + 2 * HALO_X) * ((height) + 2 * HALO))
#define TILE_FACES_OF(width, height, strip)                                                        \
    ((width) * ((height) + 1) + ((width) + (strip)) * (height))

/* A block of the pressure's sweeps in local memory: each colour has a row of zeros above and below.
 * The overlap is a whole number of bundles. */
#define COLOUR_SIZE_OF(width, pairs) ((width) * ((pairs) + 2))
#define OVERLAP_OF(sweeps, bundle) ((2 * (sweeps) + (bundle)-1) / (bundle) * (bundle))

/* The maker's buffer has, for each wave, its phasor in time and its discharges for a unit level.
 * Then come each row's phasors, with the amplitudes, and each wave's cosines and sines along x. */
#define FIRST_ROW_OF(waves) (4 * (waves))
#define FIRST_COLUMN_OF(waves, ny) (FIRST_ROW_OF(waves) + 2 * (waves) * (ny))

typedef struct {
    cl_int nx, ny;
    cl_int pitch, origin, plane_size; /* cell (i, j) of a plane is at origin + j pitch + i */
    cl_int tiles_x, tiles_y;
    cl_int first_side; /* whose tiles are taken first */
    cl_int is_child;
    cl_int boundaries; /* four bits a side */
    cl_int skips_dry, has_friction_map, keeps_maps;
    cl_int zones[SIDE_COUNT]; /* their widths in cells */
    cl_int makers;            /* a bit for each zone that makes waves */
    cl_int wave_count;
    cl_int waves_vary[2]; /* along x and y. If not, they are made in the first strip or row alone */
} grid_layout;

typedef struct {
    ob_real x0, y0, dx, dy, per_dx, per_dy;
    ob_real steepness; /* of the limiter: 0 for first order, 1 for minmod, 2 for MC */
    ob_real friction;  /* g n^2 */
    ob_real infiltration;
} grid_constants;

typedef struct {
    cl_long max_step, hs_from; /* ticks */
    cl_int child_steps;
    cl_uint seed;
    cl_int is_forced; /* the time is the step's length, not a target */
    cl_int wetness_moves;
} step_rules;

/* Of each grid, in the step under way. */
typedef struct {
    ob_real dt[2];           /* s */
    ob_real soak[2], dry[2]; /* the wetness's relative changes */
    ob_real hs_share;        /* of the step in the time over which Hs is taken */
} step_factors;

typedef struct {
    cl_long time, steps;
    cl_long allowed;      /* ticks, from the present state */
    cl_long step;         /* ticks, of the step under way */
    cl_uint rate[2];      /* each grid's, as the bits of a float, which order as integers do */
    cl_uint unstable[2];  /* each grid's first unstable cell, or UINT_MAX */
    step_factors factors; /* the host transfers only what comes before them */
} device_clock;

/* One for each side heads the buffer of times. */
typedef struct {
    cl_long count, columns, first_time, first_level;
} series_entry;

/* A point in a grid, which the host finds in double. */
typedef struct {
    ob_real column, row;
    ob_real east, north; /* the fractions of a cell beyond those */
} grid_place;

typedef struct {
    grid_place place;
    ob_real level, u, v;
} gauge_record;

/* Weighted sums over the cells around a point. */
typedef struct {
    ob_real wet_weight, wet_level, wet_u, wet_v, level;
} blend;

enum { VOLUME_IN, VOLUME_OUT, ENERGY_IN, ENERGY_OUT, TOTAL_COUNT };

/* One for each cell along each side. Pairs of rim cells lie one behind the other. */
typedef struct {
    ob_real crossed[TOTAL_COUNT][2];      /* a metre of side; each a sum and what it lost */
    grid_place place[RIM];                /* child: where the rim cells lie in the parent */
    blend before[RIM];                    /* child: the parent there before its step */
    ob_real incident[2][FAMILY_COUNT][2]; /* parent: level and flow, as the step starts and ends */
    ob_real first_depth, first_inflow, slowing; /* free side: m, m/s and 1/s */
} edge;

#endif
