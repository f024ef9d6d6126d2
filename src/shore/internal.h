/* The inside of ob_shore. */
#pragma once

#include "cl/launch.h"
#include "shore/layout.h"
#include "shore/shore.h"

#include <math.h>

OB_SAME_VALUE(BED, OB_SHORE_BED_PLANE);

enum {
    CLOCK_HEAD_BYTES = offsetof(device_clock, factors),
    EDGE_REALS = sizeof(edge) / sizeof(ob_real),
    OB_SHORE_GPU_STRIP = 4,
};

typedef struct {
    int bundle, group, width, height;
} ob_shore_tiling;

typedef struct {
    grid_layout layout;
    int plane_count;
    edge *unbooked_edges;
    ob_buffer cells, edges, occupied;
    ob_shore_ledger ledger; /* without what the device has summed since the last reading */
} ob_shore_device_grid;

struct ob_shore {
    ob_device *device;
    ob_shore_params params; /* without its arrays */
    ob_shore_config config;
    ob_shore_tiling tiling, blocks; /* of the stages, and of the pressure's sweeps */
    ob_shore_device_grid grids[OB_SHORE_MAX_GRIDS];
    ob_buffer clock, series_times, series_levels, gauges, waves, frequencies;
    cl_program program, clock_program; /* the latter begins steps and reads gauges */
    ob_launch_list begin;              /* towards a time, and of a given length */
    ob_launch_list stages;             /* the rest of a step */
    ob_launch_list survey;             /* takes in a new state */
};

static inline bool ob_shore_is_double(const ob_shore *shore)
{
    return shore->config.precision == OB_FP64;
}

static inline size_t ob_shore_real_bytes(const ob_shore *shore)
{
    return ob_shore_is_double(shore) ? sizeof(double) : sizeof(float);
}

/* See kernels/shore/grid.cl. */
static inline int ob_shore_strip(const ob_shore_tiling *tile)
{
    return tile->bundle > 1 ? tile->bundle : OB_SHORE_GPU_STRIP;
}

static inline bool ob_shore_is_dry(double depth, double bed)
{
    return depth <= fmax(OB_SHORE_DRY_DEPTH, OB_SHORE_DRY_SHARE * fabs(bed));
}

static inline double ob_shore_friction(double manning)
{
    return OB_SHORE_GRAVITY * manning * manning;
}

static inline int ob_shore_edge_count(const grid_layout *layout)
{
    return 2 * (layout->nx + layout->ny);
}

/* launches.c */
ob_status ob_shore_fit_tiles(ob_shore *shore, ob_error *error);
ob_status ob_shore_prepare_launches(ob_shore *shore, ob_error *error);

/* dispersion.c. The last two add to `stages`, while the parameters still have their arrays. */
void ob_shore_fit_blocks(ob_shore *shore);
size_t ob_shore_wave_reals(const ob_shore *shore);
ob_status ob_shore_add_maker(ob_shore *shore, ob_error *error);
ob_status ob_shore_add_sweeps(ob_shore *shore, ob_error *error);

/* edges.c */
void ob_shore_series_sizes(const ob_shore_params *params, size_t *times, size_t *levels);
ob_status ob_shore_write_series(ob_shore *shore, const ob_shore_params *params, ob_error *error);
grid_place ob_shore_locate(const ob_shore_grid *grid, double x, double y);

/* Works out `unbooked_edges` from the grid's arrays. */
ob_status ob_shore_plan_edges(ob_shore *shore, ob_shore_grid_id id, const ob_shore_grid *grid,
                              ob_error *error);

/* Writes the grid's edge records with nothing booked. */
ob_status ob_shore_reset_edges(ob_shore *shore, ob_shore_grid_id grid, ob_error *error);

/* planes.c. A view is nx * ny reals, valid until the next transfer on the device. */

/* Where a field of the state lies, or -1 if this run does not keep it. */
int ob_shore_plane_of(const ob_shore *shore, ob_shore_field field);

/* Of the planes from `first` up to `end`, those that the grid has. */
ob_status ob_shore_clear_planes(ob_shore *shore, ob_shore_grid_id grid, int first, int end,
                                ob_error *error);
ob_status ob_shore_write_plane(ob_shore *shore, ob_shore_grid_id grid, int plane,
                               const double *values, ob_error *error);
ob_status ob_shore_view_plane(ob_shore *shore, ob_shore_grid_id grid, int plane,
                              const void **values, ob_error *error);
