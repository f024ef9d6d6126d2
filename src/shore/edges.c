/* What the sides of the grids need from the host: tables of levels, the water beyond a free
 * side, and the rim's places. */
#include "core/memory.h"
#include "shore/internal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HEAD_SIZE = SIDE_COUNT * sizeof(series_entry) / sizeof(cl_long) };

static ob_shore_series side_series(const ob_shore_params *params, int side)
{
    const ob_shore_boundary *boundary = &params->boundaries[side];
    return ob_shore_has_table(boundary) ? boundary->series : (ob_shore_series){0};
}

void ob_shore_series_sizes(const ob_shore_params *params, size_t *times, size_t *levels)
{
    *times = HEAD_SIZE;
    *levels = 0;
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++) {
        const ob_shore_series series = side_series(params, side);
        *times += (size_t)series.count;
        *levels += (size_t)series.count * series.columns;
    }
}

ob_status ob_shore_write_series(ob_shore *shore, const ob_shore_params *params, ob_error *error)
{
    cl_long *times = NULL;
    OB_TRY(OB_ALLOCATE(times, shore->series_times.bytes / sizeof *times, error));
    ob_status status = OB_OK;
    cl_long next_time = HEAD_SIZE, next_level = 0;
    for (int side = 0; side < OB_SHORE_SIDE_COUNT && status == OB_OK; side++) {
        const ob_shore_series series = side_series(params, side);
        const series_entry entry = {series.count, series.columns, next_time, next_level};
        memcpy((series_entry *)times + side, &entry, sizeof entry);
        for (int row = 0; row < series.count; row++)
            times[next_time++] = ob_shore_ticks(series.times[row]);
        const size_t levels = (size_t)series.count * series.columns;
        if (levels)
            status = ob_buffer_write_reals(shore->device, &shore->series_levels, next_level, levels,
                                           series.levels, ob_shore_is_double(shore), error);
        next_level += (cl_long)levels;
    }
    if (status == OB_OK)
        status = ob_buffer_write(shore->device, &shore->series_times, 0, shore->series_times.bytes,
                                 times, error);
    free(times);
    return status;
}

grid_place ob_shore_locate(const ob_shore_grid *grid, double x, double y)
{
    grid_place place;
    place.east = modf(fmin(fmax((x - grid->x0) / grid->dx, 0), grid->nx - 1), &place.column);
    place.north = modf(fmin(fmax((y - grid->y0) / grid->dy, 0), grid->ny - 1), &place.row);
    return place;
}

static void locate_rim(const ob_shore_params *params, edge *record)
{
    const ob_shore_grid *child = &params->grids[OB_SHORE_CHILD];
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++) {
        const bool is_row = side <= OB_SHORE_EAST, is_far = side % 2;
        const int length = is_row ? child->ny : child->nx, breadth = is_row ? child->nx : child->ny;
        for (int along = 0; along < length; along++, record++) {
            for (int ring = 0; ring < OB_SHORE_RIM; ring++) {
                const int across = is_far ? breadth - 1 - ring : ring;
                record->place[ring] =
                    ob_shore_locate(&params->grids[OB_SHORE_PARENT],
                                    child->x0 + (is_row ? across : along) * child->dx,
                                    child->y0 + (is_row ? along : across) * child->dy);
            }
        }
    }
}

static void keep_first_state(const ob_shore_grid *grid, int side, int along, edge *record)
{
    const bool is_row = side <= OB_SHORE_EAST, is_far = side % 2;
    const int across = is_far ? (is_row ? grid->nx : grid->ny) - 1 : 0;
    const int cell = is_row ? along * grid->nx + across : across * grid->nx + along;
    const double depth = grid->depth ? grid->depth[cell] : fmax(0, -grid->bed[cell]);
    const double qx = grid->discharge_x ? grid->discharge_x[cell] : 0;
    const double qy = grid->discharge_y ? grid->discharge_y[cell] : 0;
    const double manning = grid->manning_map ? grid->manning_map[cell] : grid->manning;
    record->first_depth = depth;
    if (ob_shore_is_dry(depth, grid->bed[cell]))
        return;
    record->first_inflow = (is_far ? -1 : 1) * (is_row ? qx : qy) / depth;
    record->slowing = ob_shore_friction(manning) * hypot(qx, qy) / pow(depth, 7.0 / 3);
}

ob_status ob_shore_plan_edges(ob_shore *shore, ob_shore_grid_id id, const ob_shore_grid *grid,
                              ob_error *error)
{
    ob_shore_device_grid *at = &shore->grids[id];
    OB_TRY(OB_ALLOCATE(at->unbooked_edges, ob_shore_edge_count(&at->layout), error));
    edge *record = at->unbooked_edges;
    if (id == OB_SHORE_CHILD)
        locate_rim(&shore->params, record);
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        for (int along = 0; along < (side <= OB_SHORE_EAST ? grid->ny : grid->nx); along++)
            keep_first_state(grid, side, along, record++);
    return OB_OK;
}

ob_status ob_shore_reset_edges(ob_shore *shore, ob_shore_grid_id grid, ob_error *error)
{
    const ob_shore_device_grid *at = &shore->grids[grid];
    return ob_buffer_write_reals(
        shore->device, &at->edges, 0, (size_t)ob_shore_edge_count(&at->layout) * EDGE_REALS,
        (const double *)at->unbooked_edges, ob_shore_is_double(shore), error);
}
