#include "reference/shore/grid.h"

#include "core/memory.h"

#include <math.h>
#include <stdlib.h>

static ob_status allocate(ref_grid *grid, bool keeps_maps, bool is_dispersive, ob_error *error)
{
    const size_t count = ref_grid_count(grid), nx = grid->size[0], ny = grid->size[1];
    const size_t padded = (nx + 2 * REF_GHOST_LAYERS) * (ny + 2 * REF_GHOST_LAYERS);
    const size_t cell_bytes = 5 * sizeof(double) + 3 * sizeof(ref_cell) +
                              (keeps_maps ? sizeof(ref_cell_maps) : 0) +
                              (is_dispersive ? sizeof(ref_column) + sizeof(ref_equation) : 0);
    OB_TRY(ob_host_require(count * cell_bytes + padded * sizeof(ref_primitive), error));
    if (is_dispersive) {
        OB_TRY(OB_ALLOCATE(grid->columns, count, error));
        OB_TRY(OB_ALLOCATE(grid->equations, count, error));
    }
    if (keeps_maps)
        OB_TRY(OB_ALLOCATE(grid->maps, count, error));
    OB_TRY(OB_ALLOCATE(grid->bed, count, error));
    OB_TRY(OB_ALLOCATE(grid->fall, count, error));
    OB_TRY(OB_ALLOCATE(grid->manning, count, error));
    OB_TRY(OB_ALLOCATE(grid->wetness, count, error));
    OB_TRY(OB_ALLOCATE(grid->max_depth, count, error));
    OB_TRY(OB_ALLOCATE(grid->cells, count, error));
    OB_TRY(OB_ALLOCATE(grid->before, count, error));
    OB_TRY(OB_ALLOCATE(grid->outflow, count, error));
    OB_TRY(OB_ALLOCATE(grid->primitives, padded, error));
    for (ob_shore_side side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        OB_TRY(OB_ALLOCATE(grid->first_edges[side], ref_side_length(grid, side), error));
    return OB_ALLOCATE(grid->end_fluxes, 2 * (nx > ny ? nx : ny), error);
}

ob_status ref_grid_init(ref_grid *grid, const ob_shore_params *params, ob_shore_grid_id id,
                        ob_error *error)
{
    const ob_shore_grid *given = &params->grids[id];
    *grid = (ref_grid){
        .size = {given->nx, given->ny},
        .spacing = {given->dx, given->dy},
        .origin = {given->x0, given->y0},
        .rim = id == OB_SHORE_CHILD ? OB_SHORE_RIM : 0,
        .infiltration = given->infiltration,
    };
    OB_TRY(allocate(grid, params->keeps_maps, id == OB_SHORE_PARENT && params->dispersion.is_on,
                    error));
    for (int index = 0; index < ref_grid_count(grid); index++) {
        ref_cell cell = {
            given->depth ? given->depth[index] : fmax(0, -given->bed[index]),
            {given->discharge_x ? given->discharge_x[index] : 0,
             given->discharge_y ? given->discharge_y[index] : 0},
        };
        ref_cell_settle(&cell, given->bed[index]);
        grid->cells[index] = grid->before[index] = cell;
        grid->bed[index] = given->bed[index];
        for (ob_shore_side side = 0; side < OB_SHORE_SIDE_COUNT; side++)
            grid->fall[index] =
                fmax(grid->fall[index],
                     given->bed[index] - given->bed[ref_grid_neighbour(grid, index, side)]);
        grid->manning[index] = given->manning_map ? given->manning_map[index] : given->manning;
        grid->wetness[index] = given->wetness ? given->wetness[index] : 0;
        grid->max_depth[index] = cell.depth;
    }
    for (ob_shore_side side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        for (int line = 0; line < ref_side_length(grid, side); line++)
            grid->first_edges[side][line] = grid->cells[ref_side_cell(grid, side, line)];
    return OB_OK;
}

void ref_grid_release(ref_grid *grid)
{
    free(grid->bed);
    free(grid->fall);
    free(grid->manning);
    free(grid->maps);
    free(grid->columns);
    free(grid->equations);
    free(grid->wetness);
    free(grid->max_depth);
    free(grid->cells);
    free(grid->before);
    free(grid->outflow);
    free(grid->primitives);
    free(grid->end_fluxes);
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        free(grid->first_edges[side]);
    *grid = (ref_grid){0};
}

bool ref_grid_in_rim(const ref_grid *grid, int index)
{
    if (grid->rim == 0)
        return false;
    const int i = index % grid->size[0], j = index / grid->size[0];
    return i < grid->rim || i >= grid->size[0] - grid->rim || j < grid->rim ||
           j >= grid->size[1] - grid->rim;
}

static double cell_rate(const ref_grid *grid, int index)
{
    const ref_cell *cell = &grid->cells[index];
    const double bed = grid->bed[index];
    if (!isfinite(cell->depth + cell->discharge[0] + cell->discharge[1]))
        return INFINITY;
    if (ref_is_dry(cell->depth, bed))
        return 0;
    /* A film on a slope gains speed within the step that its own slow waves would allow. */
    const double celerity = sqrt(OB_SHORE_GRAVITY * fmax(cell->depth, grid->fall[index]));
    return (fabs(ref_cell_velocity(cell, bed, 0)) + celerity) / grid->spacing[0] +
           (fabs(ref_cell_velocity(cell, bed, 1)) + celerity) / grid->spacing[1];
}

double ref_grid_rate(const ref_grid *grid, int *fastest)
{
    double greatest = 0;
    *fastest = 0;
    for (int index = 0; index < ref_grid_count(grid); index++) {
        const double rate = cell_rate(grid, index);
        if (rate > greatest) {
            greatest = rate;
            *fastest = index;
        }
    }
    return greatest;
}

typedef struct {
    int index[2];
    double weight[2];
} bracket;

static bracket bracket_of(const ref_grid *grid, int axis, double coordinate)
{
    const int last = grid->size[axis] - 1;
    const double place =
        fmin(fmax((coordinate - grid->origin[axis]) / grid->spacing[axis], 0), last);
    const int low = (int)place;
    return (bracket){{low, low < last ? low + 1 : last}, {1 - (place - low), place - low}};
}

ref_sample ref_grid_sample(const ref_grid *grid, double x, double y, double fraction)
{
    const bracket column = bracket_of(grid, 0, x), row = bracket_of(grid, 1, y);
    double wet_weight = 0, wet_level = 0, any_level = 0, u = 0, v = 0;
    for (int corner = 0; corner < 8; corner++) {
        const int a = corner % 2, b = corner / 2 % 2, present = corner / 4;
        const int index = row.index[b] * grid->size[0] + column.index[a];
        const ref_cell *cell = present ? &grid->cells[index] : &grid->before[index];
        const double weight =
            column.weight[a] * row.weight[b] * (present ? fraction : 1 - fraction);
        const double level = cell->depth + grid->bed[index];
        any_level += weight * level;
        if (cell->depth > OB_SHORE_WET_DEPTH) {
            wet_weight += weight;
            wet_level += weight * level;
            u += weight * ref_cell_velocity(cell, grid->bed[index], 0);
            v += weight * ref_cell_velocity(cell, grid->bed[index], 1);
        }
    }
    if (wet_weight <= OB_SHORE_LEAST_WEIGHT)
        return (ref_sample){.level = any_level};
    return (ref_sample){true, wet_level / wet_weight, {u / wet_weight, v / wet_weight}};
}
