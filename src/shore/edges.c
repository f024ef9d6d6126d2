/* What the sides of the grids need from the host: incident series, and the rim's places. */
#include "core/memory.h"
#include "shore/internal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HEAD_SIZE = SIDE_COUNT * sizeof(series_entry) / sizeof(cl_long) };

static ob_shore_series side_series(const ob_shore_params *params, int side)
{
    const ob_shore_boundary *boundary = &params->boundaries[side];
    return boundary->kind == OB_SHORE_SERIES ? boundary->series : (ob_shore_series){0};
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

ob_status ob_shore_reset_edges(ob_shore *shore, ob_shore_grid_id grid, ob_error *error)
{
    const ob_buffer *edges = &shore->grids[grid].edges;
    const size_t count = edges->bytes / ob_shore_real_bytes(shore);
    edge *records = NULL;
    OB_TRY(OB_ALLOCATE(records, count / EDGE_REALS, error));
    if (grid == OB_SHORE_CHILD)
        locate_rim(&shore->params, records);
    const ob_status status = ob_buffer_write_reals(
        shore->device, edges, 0, count, (const double *)records, ob_shore_is_double(shore), error);
    free(records);
    return status;
}
