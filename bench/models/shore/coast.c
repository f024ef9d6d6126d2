/* A user's own bed, child and initial surface. As in the presets, values are rounded to fp32. */
#include "core/memory.h"
#include "core/number.h"
#include "io/npy_grid.h"
#include "models/shore/scene.h"

#include <stdlib.h>

/* Beyond it lies a marker for missing data. */
#define MAX_ELEVATION 9000.0
#define MIN_ELEVATION (-12000.0)

static bool is_marker(double value)
{
    return !(value >= MIN_ELEVATION && value <= MAX_ELEVATION) || value == -9999;
}

static ob_status round_elevations(const char *path, const ob_shore_grid *grid, double *values,
                                  ob_error *error)
{
    int first = -1, count = 0;
    for (int cell = grid->nx * grid->ny - 1; cell >= 0; cell--) {
        if (is_marker(values[cell])) {
            first = cell;
            count++;
        } else {
            values[cell] = (float)values[cell];
        }
    }
    if (count == 0)
        return OB_OK;
    const int i = first % grid->nx, j = first / grid->nx;
    const double value = values[first];
    return OB_FAIL(
        error, OB_BAD_INPUT,
        "%s has %s at row %d, column %d (x = %g m, y = %g m), and no elevation in %d of its "
        "cells; fill them in, for instance as high ground",
        path,
        isnan(value)   ? "NaN"
        : isinf(value) ? "an infinity"
                       : ob_number_format(value).text,
        j, i, grid->x0 + i * grid->dx, grid->y0 + j * grid->dy, count);
}

static ob_status read_bed(const char *path, const ob_real_list *cell, const char *prefix,
                          ob_shore_grid *grid, double **bed, ob_error *error)
{
    if (cell->count < 1 || cell->count > 2)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--%sbed needs --%scell METRES, or two sizes for x and y", prefix, prefix);
    ob_npy_grid file;
    const ob_status status = ob_npy_grid_read(path, OB_SHORE_MAX_CELLS, &file, error);
    grid->bed = *bed = file.values;
    OB_TRY(status);
    grid->nx = file.nx;
    grid->ny = file.ny;
    grid->dx = cell->values[0];
    grid->dy = cell->values[cell->count - 1];
    return round_elevations(path, grid, *bed, error);
}

static ob_status read_depths(const char *path, ob_shore_grid *grid, double **depths,
                             ob_error *error)
{
    ob_npy_grid file;
    const ob_status status = ob_npy_grid_read(path, OB_SHORE_MAX_CELLS, &file, error);
    grid->depth = *depths = file.values;
    OB_TRY(status);
    if (file.nx != grid->nx || file.ny != grid->ny)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%s has the shape (%d, %d); it must have the bed's, (%d, %d)", path, file.ny,
                       file.nx, grid->ny, grid->nx);
    OB_TRY(round_elevations(path, grid, *depths, error));
    for (int cell = 0; cell < grid->nx * grid->ny; cell++)
        (*depths)[cell] = (float)fmax(0, (*depths)[cell] - grid->bed[cell]);
    return OB_OK;
}

/* The child starts from the level of the nearest parent cell, or from still water where that is
 * dry. */
static ob_status fill_child(const ob_shore_grid *parent, ob_shore_grid *child, double **depths,
                            ob_error *error)
{
    OB_TRY(OB_ALLOCATE(*depths, (size_t)child->nx * child->ny, error));
    child->depth = *depths;
    for (int j = 0, cell = 0; j < child->ny; j++) {
        for (int i = 0; i < child->nx; i++, cell++) {
            const int column =
                (int)fmin(round((child->x0 + i * child->dx) / parent->dx), parent->nx - 1);
            const int row =
                (int)fmin(round((child->y0 + j * child->dy) / parent->dy), parent->ny - 1);
            const int over = row * parent->nx + column;
            const double level = parent->depth[over] + parent->bed[over];
            (*depths)[cell] = (float)fmax(0, (parent->depth[over] > 0 ? level : fmin(level, 0)) -
                                                 child->bed[cell]);
        }
    }
    return OB_OK;
}

static ob_status read_child(const shore_settings *chosen, shore_scene *scene, ob_error *error)
{
    if (chosen->child_origin.count != 2)
        return OB_FAIL(error, OB_BAD_INPUT, "--child-bed needs --child-origin X,Y");
    ob_shore_grid *child = &scene->params.grids[OB_SHORE_CHILD];
    scene->params.grid_count = 2;
    child->x0 = chosen->child_origin.values[0];
    child->y0 = chosen->child_origin.values[1];
    OB_TRY(read_bed(chosen->child_bed, &chosen->child_cell, "child-", child,
                    &scene->beds[OB_SHORE_CHILD], error));
    return chosen->level ? fill_child(&scene->params.grids[OB_SHORE_PARENT], child,
                                      &scene->depths[OB_SHORE_CHILD], error)
                         : OB_OK;
}

ob_status shore_scene_read_coast(const shore_request *request, shore_scene *scene, ob_error *error)
{
    const shore_settings *chosen = request->chosen;
    ob_shore_grid *parent = &scene->params.grids[OB_SHORE_PARENT];
    OB_TRY(read_bed(chosen->bed, &chosen->cell, "", parent, &scene->beds[OB_SHORE_PARENT], error));
    if (chosen->level)
        OB_TRY(read_depths(chosen->level, parent, &scene->depths[OB_SHORE_PARENT], error));
    bool has_water = false;
    for (int cell = 0; cell < parent->nx * parent->ny; cell++)
        has_water |= parent->depth ? parent->depth[cell] > 0 : parent->bed[cell] < 0;
    if (!has_water)
        return OB_FAIL(
            error, OB_BAD_INPUT,
            "%s lies above the water everywhere; give elevations, which are negative under "
            "still water, and not depths",
            chosen->bed);
    return chosen->child_bed ? read_child(chosen, scene, error) : OB_OK;
}
