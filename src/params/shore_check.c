#include "params/shore.h"

#include <math.h>
#include <stddef.h>

static const double max_elevation = 2e4; /* m either way: beyond it lies a no-data marker */

static ob_status check_range(const char *name, double value, double low, double high,
                             ob_error *error)
{
    if (value >= low && value <= high)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT, "%s is %.10g; it must be from %.10g to %.10g", name, value,
                   low, high);
}

static ob_status check_cells(const ob_shore_grid *grid, const char *name, const double *values,
                             double low, double high, ob_error *error)
{
    for (int cell = 0; values && cell < grid->nx * grid->ny; cell++) {
        if (check_range(name, values[cell], low, high, error) == OB_OK)
            continue;
        const int i = cell % grid->nx, j = cell / grid->nx;
        ob_error_prefix(error, "row %d, column %d (x = %.10g m, y = %.10g m): ", j, i,
                        grid->x0 + i * grid->dx, grid->y0 + j * grid->dy);
        return OB_BAD_INPUT;
    }
    return OB_OK;
}

static ob_status check_grid(const ob_shore_grid *grid, int least_cells, ob_error *error)
{
    OB_TRY(check_range("the number of columns", grid->nx, least_cells, OB_SHORE_MAX_CELLS, error));
    OB_TRY(check_range("the number of rows", grid->ny, least_cells, OB_SHORE_MAX_CELLS, error));
    OB_TRY(check_range("the cell size along x", grid->dx, OB_SHORE_CELL_RANGE, error));
    OB_TRY(check_range("the cell size along y", grid->dy, OB_SHORE_CELL_RANGE, error));
    OB_TRY(check_range("the first cell's x", grid->x0, -1e8, 1e8, error));
    OB_TRY(check_range("the first cell's y", grid->y0, -1e8, 1e8, error));
    OB_TRY(check_range("Manning's n", grid->manning, OB_SHORE_MANNING_RANGE, error));
    OB_TRY(check_range("the infiltration rate", grid->infiltration, OB_SHORE_INFILTRATION_RANGE,
                       error));
    if (!grid->bed)
        return OB_FAIL(error, OB_BAD_INPUT, "the grid needs a bed");
    OB_TRY(check_cells(grid, "the bed", grid->bed, -max_elevation, max_elevation, error));
    OB_TRY(check_cells(grid, "the depth", grid->depth, 0, max_elevation, error));
    OB_TRY(check_cells(grid, "the discharge along x", grid->discharge_x, -1e7, 1e7, error));
    OB_TRY(check_cells(grid, "the discharge along y", grid->discharge_y, -1e7, 1e7, error));
    OB_TRY(check_cells(grid, "Manning's n", grid->manning_map, OB_SHORE_MANNING_RANGE, error));
    return check_cells(grid, "the wetness", grid->wetness, 0, 1, error);
}

static ob_status check_child(const ob_shore_grid *parent, const ob_shore_grid *child,
                             ob_error *error)
{
    OB_TRY(check_grid(child, 2 * OB_SHORE_RIM + 1, error));
    OB_TRY(check_range("the first cell's x", child->x0, parent->x0,
                       parent->x0 + (parent->nx - 1) * parent->dx - (child->nx - 1) * child->dx,
                       error));
    return check_range("the first cell's y", child->y0, parent->y0,
                       parent->y0 + (parent->ny - 1) * parent->dy - (child->ny - 1) * child->dy,
                       error);
}

static ob_status check_sample(const ob_shore_series *series, int row, ob_error *error)
{
    const double time = series->times[row];
    OB_TRY(check_range("the time", time, -OB_SHORE_MAX_TIME, OB_SHORE_MAX_TIME, error));
    if (row > 0 && (time - series->times[row - 1]) * OB_SHORE_TICKS_PER_SECOND < 2)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the time goes from %.10g s to %.10g s; it must increase",
                       series->times[row - 1], time);
    const double *levels = series->levels + (size_t)row * series->columns;
    for (int column = 0; column < series->columns; column++)
        OB_TRY(check_range("the level", levels[column], -max_elevation, max_elevation, error));
    return OB_OK;
}

static ob_status check_series(const ob_shore_series *series, int cells, ob_error *error)
{
    if (series->count < 2 || !series->times || !series->levels)
        return OB_FAIL(error, OB_BAD_INPUT, "an incident series needs at least two samples");
    if (series->columns != 1 && series->columns != cells)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the incident series has %d levels at each time; give 1, or one for each of "
                       "the side's %d cells",
                       series->columns, cells);
    for (int row = 0; row < series->count; row++) {
        if (check_sample(series, row, error) != OB_OK) {
            ob_error_prefix(error, "incident series, sample %d: ", row + 1);
            return OB_BAD_INPUT;
        }
    }
    return OB_OK;
}

static ob_status check_wave(const ob_shore_wave *wave, ob_error *error)
{
    OB_TRY(check_range("a wave's amplitude", wave->amplitude, 0, max_elevation, error));
    OB_TRY(check_range("a wave's phase", wave->phase, -1e12, 1e12, error));
    OB_TRY(check_range("a wavenumber", hypot(wave->kx, wave->ky), 1e-12, 1e6, error));
    return check_range("a wave's frequency", wave->frequency, 0, 1e4, error);
}

static ob_status check_dispersion(const ob_shore_params *params, ob_error *error)
{
    const ob_shore_dispersion *dispersion = &params->dispersion;
    const ob_shore_grid *grid = &params->grids[OB_SHORE_PARENT];
    if (params->order != 2)
        return OB_FAIL(error, OB_BAD_INPUT, "the dispersive model needs the second order");
    OB_TRY(check_range("the number of sweeps", dispersion->sweeps, 1, OB_SHORE_MOST_SWEEPS, error));
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        OB_TRY(check_range("a zone's number of cells", dispersion->zones[side].cells, 0,
                           side <= OB_SHORE_EAST ? grid->nx : grid->ny, error));
    OB_TRY(check_range("the waves' ramp", dispersion->ramp, 0, OB_SHORE_MAX_TIME, error));
    OB_TRY(check_range("the waves' end", dispersion->end, 0, OB_SHORE_MAX_TIME, error));
    OB_TRY(check_range("the number of waves", dispersion->wave_count, 0,
                       dispersion->waves ? OB_SHORE_MAX_WAVES : 0, error));
    for (int m = 0; dispersion->waves && m < dispersion->wave_count; m++)
        OB_TRY(check_wave(&dispersion->waves[m], error));
    return OB_OK;
}

ob_status ob_shore_params_check(const ob_shore_params *params, ob_error *error)
{
    OB_TRY(check_range("the number of grids", params->grid_count, 1, OB_SHORE_MAX_GRIDS, error));
    OB_TRY(check_range("the order", params->order, OB_SHORE_ORDER_RANGE, error));
    OB_TRY(check_range("the Courant number", params->courant, OB_SHORE_COURANT_RANGE, error));
    OB_TRY(check_range("the longest step", params->max_step, OB_SHORE_MAX_STEP_RANGE, error));
    OB_TRY(check_range("the number of child steps", params->child_steps, OB_SHORE_CHILD_STEPS_RANGE,
                       error));
    OB_TRY(check_range("the run-up depth", params->runup_depth, OB_SHORE_RUNUP_DEPTH_RANGE, error));
    OB_TRY(check_range("the start of Hs", params->hs_from, 0, OB_SHORE_MAX_TIME, error));

    const ob_shore_grid *parent = &params->grids[OB_SHORE_PARENT];
    OB_TRY(check_grid(parent, 1, error));
    if (params->grid_count > 1 &&
        check_child(parent, &params->grids[OB_SHORE_CHILD], error) != OB_OK) {
        ob_error_prefix(error, "child grid: ");
        return OB_BAD_INPUT;
    }
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        if (ob_shore_has_table(&params->boundaries[side]))
            OB_TRY(check_series(&params->boundaries[side].series,
                                side <= OB_SHORE_EAST ? parent->ny : parent->nx, error));
    return params->dispersion.is_on ? check_dispersion(params, error) : OB_OK;
}
