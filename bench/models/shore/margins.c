/* Cells added around a user's grid, so that no zone takes up any of it. */
#include "core/memory.h"
#include "models/shore/maker.h"

#include <stdlib.h>

enum { BED, MANNING, DEPTH, DISCHARGE_X, DISCHARGE_Y, WETNESS, PLANE_COUNT };

static int held_within(int index, int count)
{
    return index < 0 ? 0 : index >= count ? count - 1 : index;
}

/* At (i, j) of the given grid, which may lie beyond it. */
static double bed_beyond(const shore_scene *scene, const ob_shore_grid *given, int i, int j,
                         int apron)
{
    const int column = held_within(i, given->nx), row = held_within(j, given->ny);
    const double bed = given->bed[row * given->nx + column];
    const double beyond = -shore_inward(scene->incident.side, i - column, j - row);
    if (apron == 0 || beyond <= 0 || bed >= 0)
        return bed;
    const double share = fmin(1, beyond / apron);
    return (float)(bed - share * share * (3 - 2 * share) * (bed + scene->incident.depth));
}

/* The added water is at rest. */
static void fill_cell(const shore_scene *scene, const ob_shore_grid *given, int i, int j, int apron,
                      double values[PLANE_COUNT])
{
    const int nearest = held_within(j, given->ny) * given->nx + held_within(i, given->nx);
    const bool is_added = i < 0 || j < 0 || i >= given->nx || j >= given->ny;
    const double *const state[] = {given->depth, given->discharge_x, given->discharge_y,
                                   given->wetness};
    values[BED] = bed_beyond(scene, given, i, j, apron);
    values[MANNING] = given->manning_map ? given->manning_map[nearest] : 0;
    values[DEPTH] = fmax(0, -values[BED]);
    for (int plane = DEPTH; plane < PLANE_COUNT && !is_added; plane++)
        if (state[plane - DEPTH])
            values[plane] = state[plane - DEPTH][nearest];
}

ob_status shore_add_margins(shore_scene *scene, const int cells[OB_SHORE_SIDE_COUNT], int apron,
                            ob_error *error)
{
    ob_shore_grid *grid = &scene->params.grids[OB_SHORE_PARENT];
    const ob_shore_grid given = *grid;
    grid->nx += cells[OB_SHORE_WEST] + cells[OB_SHORE_EAST];
    grid->ny += cells[OB_SHORE_SOUTH] + cells[OB_SHORE_NORTH];
    if (grid->nx > OB_SHORE_MAX_CELLS || grid->ny > OB_SHORE_MAX_CELLS)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "with the zones that make and absorb waves the grid has %d by %d cells, and "
                       "the limit is %d; use larger cells or a smaller bed",
                       grid->nx, grid->ny, OB_SHORE_MAX_CELLS);
    grid->x0 -= cells[OB_SHORE_WEST] * grid->dx;
    grid->y0 -= cells[OB_SHORE_SOUTH] * grid->dy;
    const size_t count = shore_cell_count(grid);
    OB_TRY(ob_host_require(PLANE_COUNT * count * sizeof(double), error));
    OB_TRY(OB_ALLOCATE(scene->widened, PLANE_COUNT * count, error));
    for (int j = 0, cell = 0; j < grid->ny; j++) {
        for (int i = 0; i < grid->nx; i++, cell++) {
            double values[PLANE_COUNT] = {0};
            fill_cell(scene, &given, i - cells[OB_SHORE_WEST], j - cells[OB_SHORE_SOUTH], apron,
                      values);
            for (int plane = 0; plane < PLANE_COUNT; plane++)
                scene->widened[plane * count + cell] = values[plane];
        }
    }
    const double **planes[PLANE_COUNT] = {&grid->bed,         &grid->manning_map, &grid->depth,
                                          &grid->discharge_x, &grid->discharge_y, &grid->wetness};
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        *planes[plane] = *planes[plane] ? scene->widened + plane * count : NULL;
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        scene->margins[side] = cells[side];
    return OB_OK;
}
