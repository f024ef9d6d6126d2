/* One grid's state, and what can be read from it. */
#pragma once

#include "params/shore.h"

#include <math.h>
#include <stddef.h>

enum { REF_GHOST_LAYERS = 2 };

typedef struct {
    double depth, discharge[2];
} ref_cell;

typedef struct {
    double bed, depth, velocity[2];
    double pressure;
    bool is_active;
} ref_primitive;

typedef struct {
    double max_speed, mean, variance;
} ref_cell_maps;

/* What the dispersive model adds to a cell. */
typedef struct {
    double pressure, first_pressure, timer;
    bool is_active;    /* in the latest solve */
    bool was_breaking; /* at the start of the latest step */
} ref_column;

/* An active cell's pressure obeys: own P = source + the sum of couplings times neighbours' P. */
typedef struct {
    double own, source, couplings[OB_SHORE_SIDE_COUNT], over_relaxation;
    int neighbours[OB_SHORE_SIDE_COUNT];
} ref_equation;

/* Pairs are indexed by axis: 0 is x and 1 is y. */
typedef struct {
    int size[2];
    double spacing[2], origin[2];
    int rim; /* rings of cells that are set from outside instead of advanced */
    double infiltration;
    bool has_naive_slope;
    double *bed, *manning, *wetness, *max_depth;
    double *fall; /* of the bed to the cell's lowest neighbour */
    ref_cell *cells;
    ref_cell *before;          /* the cells at the start of the latest step */
    ref_cell *outflow;         /* a stage's -dQ/dt */
    ref_primitive *primitives; /* a stage's input, with ghosts: see ref_grid_primitive */
    double *end_fluxes;        /* mass, into the two ends of each line of a sweep */
    ref_cell *first_edges[OB_SHORE_SIDE_COUNT]; /* the initial state along each side */
    ref_cell_maps *maps;                        /* NULL unless they are kept */
    ref_column *columns;                        /* NULL in a hydrostatic grid */
    ref_equation *equations;                    /* likewise */
    ob_shore_ledger ledger;                     /* all but `volume` and `energy` */
} ref_grid;

/* Release the grid after a failure too. */
ob_status ref_grid_init(ref_grid *grid, const ob_shore_params *params, ob_shore_grid_id id,
                        ob_error *error);
void ref_grid_release(ref_grid *grid);

static inline int ref_grid_count(const ref_grid *grid)
{
    return grid->size[0] * grid->size[1];
}

static inline double ref_grid_cell_area(const ref_grid *grid)
{
    return grid->spacing[0] * grid->spacing[1];
}

static inline double ref_grid_centre(const ref_grid *grid, int axis, int index)
{
    return grid->origin[axis] + index * grid->spacing[axis];
}

/* Cell k of a line along `axis`, where k may reach into the ghosts. */
static inline ref_primitive *ref_grid_primitive(const ref_grid *grid, int axis, int line, int k)
{
    const ptrdiff_t i = (axis ? line : k) + REF_GHOST_LAYERS;
    const ptrdiff_t j = (axis ? k : line) + REF_GHOST_LAYERS;
    return &grid->primitives[j * (grid->size[0] + 2 * REF_GHOST_LAYERS) + i];
}

/* The axis that crosses a side. */
static inline int ref_side_axis(ob_shore_side side)
{
    return side >= OB_SHORE_SOUTH;
}

/* The sign of the direction into the grid. */
static inline int ref_side_inward(ob_shore_side side)
{
    return side == OB_SHORE_WEST || side == OB_SHORE_SOUTH ? 1 : -1;
}

static inline int ref_side_length(const ref_grid *grid, ob_shore_side side)
{
    return grid->size[1 - ref_side_axis(side)];
}

/* The index of the edge cell at place `line` along a side. */
static inline int ref_side_cell(const ref_grid *grid, ob_shore_side side, int line)
{
    const int axis = ref_side_axis(side), k = ref_side_inward(side) > 0 ? 0 : grid->size[axis] - 1;
    return axis ? k * grid->size[0] + line : line * grid->size[0] + k;
}

/* The number of cells between a cell and a side. */
static inline int ref_side_distance(const ref_grid *grid, ob_shore_side side, int index)
{
    const int axis = ref_side_axis(side), k = axis ? index / grid->size[0] : index % grid->size[0];
    return ref_side_inward(side) > 0 ? k : grid->size[axis] - 1 - k;
}

/* The index of a cell's neighbour towards a side, or its own where it has none. */
static inline int ref_grid_neighbour(const ref_grid *grid, int index, ob_shore_side side)
{
    if (ref_side_distance(grid, side, index) == 0)
        return index;
    return index - ref_side_inward(side) * (ref_side_axis(side) ? grid->size[0] : 1);
}

/* A thinner film is lost when fp32 adds it to its bed, so that nothing would ever stop it. */
static inline bool ref_is_dry(double depth, double bed)
{
    return depth <= OB_SHORE_DRY_DEPTH || depth <= OB_SHORE_DRY_SHARE * fabs(bed);
}

static inline double ref_cell_velocity(const ref_cell *cell, double bed, int axis)
{
    return ref_is_dry(cell->depth, bed) ? 0 : cell->discharge[axis] / cell->depth;
}

static inline void ref_cell_settle(ref_cell *cell, double bed)
{
    if (ref_is_dry(cell->depth, bed))
        cell->discharge[0] = cell->discharge[1] = 0;
}

bool ref_grid_in_rim(const ref_grid *grid, int index);

/* The Courant rate in 1/s, infinite if the state is not finite, and the cell that sets it. */
double ref_grid_rate(const ref_grid *grid, int *fastest);

typedef struct {
    bool wet;
    double level, velocity[2];
} ref_sample;

/* Interpolates over wet cells, at a fraction of the latest step: 1 is the present. */
ref_sample ref_grid_sample(const ref_grid *grid, double x, double y, double fraction);
