/* The shore's parameters and fields, which docs/models/shore.md and dispersion.md define. SI units.
 * Arrays are row-major, [j][i] with i along x. Solvers copy what they need at creation. */
#pragma once

#include "core/error.h"
#include "params/fields.h"

#include <stdbool.h>
#include <stdint.h>

#define OB_SHORE_GRAVITY 9.81
#define OB_SHORE_DRY_DEPTH 1e-6          /* at or below it, water has no velocity */
#define OB_SHORE_DRY_SHARE 0x1p-21       /* nor at or below this share of |bed| */
#define OB_SHORE_WET_DEPTH 1e-3          /* above it, a cell soaks its sand and is interpolated */
#define OB_SHORE_LEAST_WEIGHT 0x1p-10    /* of wet cells, for a wet interpolation */
#define OB_SHORE_SOAK_TIME 0.5           /* s */
#define OB_SHORE_DRYING_TIME 85.0        /* s */
#define OB_SHORE_TICKS_PER_SECOND 0x1p32 /* the clock is a 64-bit count of ticks */
#define OB_SHORE_MAX_RATE 1e7            /* 1/s; a Courant rate above it is an unstable run */
#define OB_SHORE_MAX_TIME 3.2e8          /* s */

#define OB_SHORE_ALPHA 1.159 /* of the enhanced Green-Naghdi equations */

enum {
    OB_SHORE_MAX_WAVES = 16384,
    OB_SHORE_MOST_SWEEPS = 1000,
    OB_SHORE_RIM = 2,
    OB_SHORE_MAX_CELLS = 16384 /* along one axis */
};

typedef enum { OB_SHORE_PARENT, OB_SHORE_CHILD, OB_SHORE_MAX_GRIDS } ob_shore_grid_id;

typedef enum {
    OB_SHORE_WEST, /* i = 0 */
    OB_SHORE_EAST,
    OB_SHORE_SOUTH, /* j = 0 */
    OB_SHORE_NORTH,
    OB_SHORE_SIDE_COUNT,
} ob_shore_side;

typedef enum {
    OB_SHORE_WALL,
    OB_SHORE_OPEN,   /* waves leave; beyond lies still water at level 0 */
    OB_SHORE_FREE,   /* waves leave; beyond lies the side's own initial level and current */
    OB_SHORE_GROUPS, /* open, with the wave groups coming in */
    OB_SHORE_SERIES, /* open, with tabulated levels coming in */
    OB_SHORE_TIDE,   /* the level is held to the table's */
} ob_shore_boundary_kind;

typedef struct {
    int count;            /* of times, at least 2 */
    int columns;          /* 1 for the whole side, or one for each cell along it */
    const double *times;  /* increasing */
    const double *levels; /* [count][columns] */
} ob_shore_series;

typedef struct {
    ob_shore_boundary_kind kind;
    ob_shore_series series; /* for OB_SHORE_SERIES and OB_SHORE_TIDE */
} ob_shore_boundary;

static inline bool ob_shore_has_table(const ob_shore_boundary *boundary)
{
    return boundary->kind == OB_SHORE_SERIES || boundary->kind == OB_SHORE_TIDE;
}

/* The parent's outermost cells along a side, where the water is drawn towards a target. */
typedef struct {
    int cells;        /* across it; 0 for none */
    bool makes_waves; /* otherwise it is a sponge */
} ob_shore_zone;

/* A level of amplitude cos(kx i dx + ky j dy - 2 pi frequency t + phase) in cell (i, j). */
typedef struct {
    double amplitude, phase;
    double kx, ky;    /* rad/m, not both 0 */
    double frequency; /* Hz */
} ob_shore_wave;

typedef struct {
    bool is_on; /* in the parent; nothing below acts without it */
    int sweeps; /* of each solve for the pressure */
    ob_shore_zone zones[OB_SHORE_SIDE_COUNT];
    int wave_count;
    const ob_shore_wave *waves;
    double ramp, end; /* s: the waves fade in until the first, and stop after the second */
} ob_shore_dispersion;

typedef enum { OB_SHORE_MINMOD, OB_SHORE_MC } ob_shore_limiter;

typedef struct {
    int nx, ny;
    double dx, dy;
    double x0, y0;       /* the centre of cell (0, 0) */
    double manning;      /* s/m^(1/3) */
    double infiltration; /* m/s into dry sand; at 0 the wetness is not advanced either */
    const double *bed;
    /* The initial state. NULL is still water at level 0 for the depth, and 0 for the others. */
    const double *depth, *discharge_x, *discharge_y, *wetness;
    const double *manning_map; /* one n a cell in place of `manning`, or NULL */
} ob_shore_grid;

typedef struct {
    int grid_count; /* 2 with a child */
    ob_shore_grid grids[OB_SHORE_MAX_GRIDS];
    ob_shore_boundary boundaries[OB_SHORE_SIDE_COUNT]; /* of the parent */
    int order;
    ob_shore_limiter limiter;
    double courant;
    double max_step;    /* s */
    int child_steps;    /* for each step of the parent */
    uint32_t seed;      /* of the wave groups */
    double runup_depth; /* ground counts as reached once the water was deeper than this */
    bool fixed_wetness;
    bool skip_dry;   /* changes the speed, never the result */
    bool keeps_maps; /* of the greatest speed and of Hs */
    double hs_from;  /* s */
    ob_shore_dispersion dispersion;
} ob_shore_params;

/* The least and the greatest value of each parameter that is also an option. */
#define OB_SHORE_CELL_RANGE 1e-4, 1e5
#define OB_SHORE_MANNING_RANGE 0, 1
#define OB_SHORE_INFILTRATION_RANGE 0, 1
#define OB_SHORE_ORDER_RANGE 1, 2
#define OB_SHORE_COURANT_RANGE 1e-3, 0.5
#define OB_SHORE_MAX_STEP_RANGE 1e-7, 1e4
#define OB_SHORE_CHILD_STEPS_RANGE 1, 64
#define OB_SHORE_RUNUP_DEPTH_RANGE 0, 1000

/* The sides are walls, and the grid is left to fill in. */
#define OB_SHORE_DEFAULTS                                                                          \
    {                                                                                              \
        .grid_count = 1, .order = 2, .limiter = OB_SHORE_MC, .courant = 0.5, .max_step = 1,        \
        .child_steps = 3, .seed = 1, .runup_depth = 1e-4, .skip_dry = true                         \
    }

extern const ob_shore_params ob_shore_defaults;

/* OB_BAD_INPUT, naming the value and its place, unless a solver can run these parameters. */
ob_status ob_shore_params_check(const ob_shore_params *params, ob_error *error);

typedef enum {
    OB_SHORE_DEPTH,
    OB_SHORE_DISCHARGE_X,
    OB_SHORE_DISCHARGE_Y,
    OB_SHORE_WETNESS,
    OB_SHORE_MAX_DEPTH,
    OB_SHORE_MAX_SPEED, /* these three are 0 without keeps_maps */
    OB_SHORE_MEAN_ELEVATION,
    OB_SHORE_ELEVATION_VARIANCE,
    OB_SHORE_PRESSURE, /* these three are 0 without dispersion, and in the child */
    OB_SHORE_FIRST_PRESSURE,
    OB_SHORE_BREAKING,
    OB_SHORE_LEVEL,
    OB_SHORE_VELOCITY_X,
    OB_SHORE_VELOCITY_Y,
    OB_SHORE_HS,
    OB_SHORE_FIELD_COUNT,
} ob_shore_field;

/* With the clock and the ledgers, the fields before the level are all that a run remembers. */
enum { OB_SHORE_STATE_COUNT = OB_SHORE_LEVEL };

extern const ob_field_info ob_shore_fields[OB_SHORE_FIELD_COUNT];

/* One grid's volumes in m^3: volume = initial + in - out - infiltrated + clamped + relaxed. Its
 * energies are over the density, in m^5/s^2; bores and friction lose some that is not booked. */
typedef struct {
    double initial, volume, in, out, infiltrated, clamped, relaxed;
    double initial_energy, energy, energy_in, energy_out;
} ob_shore_ledger;
