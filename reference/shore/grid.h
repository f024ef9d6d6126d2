/* One grid's state, and what can be read from it. */
#pragma once

#include "params/shore.h"

#include <stddef.h>

enum { REF_GHOST_LAYERS = 2 };

typedef struct {
    double depth, discharge[2];
} ref_cell;

typedef struct {
    double bed, depth, velocity[2];
} ref_primitive;

/* Pairs are indexed by axis: 0 is x and 1 is y. */
typedef struct {
    int size[2];
    double spacing[2], origin[2];
    int rim; /* rings of cells that are set from outside instead of advanced */
    double manning, infiltration;
    bool has_naive_slope;
    double *bed, *wetness, *max_depth;
    ref_cell *cells;
    ref_cell *before;          /* the cells at the start of the latest step */
    ref_cell *outflow;         /* a stage's -dQ/dt */
    ref_primitive *primitives; /* a stage's input, with ghosts: see ref_grid_primitive */
    double *end_fluxes;        /* mass, into the two ends of each line of a sweep */
    ob_shore_ledger ledger;    /* all but `volume` */
} ref_grid;

/* Release the grid after a failure too. */
ob_status ref_grid_init(ref_grid *grid, const ob_shore_grid *given, int rim, ob_error *error);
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

static inline double ref_cell_velocity(const ref_cell *cell, int axis)
{
    return cell->depth > OB_SHORE_DRY_DEPTH ? cell->discharge[axis] / cell->depth : 0;
}

static inline void ref_cell_settle(ref_cell *cell)
{
    if (cell->depth <= OB_SHORE_DRY_DEPTH)
        cell->discharge[0] = cell->discharge[1] = 0;
}

bool ref_grid_in_rim(const ref_grid *grid, int index);

double ref_grid_volume(const ref_grid *grid);

/* The Courant rate in 1/s, infinite if the state is not finite, and the cell that sets it. */
double ref_grid_rate(const ref_grid *grid, int *fastest);

typedef struct {
    bool wet;
    double level, velocity[2];
} ref_sample;

/* Interpolates over wet cells, at a fraction of the latest step: 1 is the present. */
ref_sample ref_grid_sample(const ref_grid *grid, double x, double y, double fraction);
