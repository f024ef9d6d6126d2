#include "reference/shore/stage.h"

#include "reference/shore/boundary.h"
#include "reference/shore/ledger.h"
#include "reference/shore/line.h"
#include "reference/shore/pressure.h"

#include <math.h>
#include <string.h>

enum { CELLS_WORTH_THREADS = 100000 };

static bool far_from_water(const ref_line *line, int k)
{
    const ref_primitive *cell = ref_line_cell(line, k);
    return cell[-line->stride].depth == 0 && cell->depth == 0 && cell[line->stride].depth == 0;
}

/* What the bed adds to cell k's difference of normal momentum fluxes. */
static double bed_term(const ref_line *line, int k, ref_faces faces, ref_flux west, ref_flux east)
{
    const double g = OB_SHORE_GRAVITY;
    if (line->grid->has_naive_slope) {
        const ref_primitive *cell = ref_line_cell(line, k);
        return g * cell->depth * (cell[line->stride].bed - cell[-line->stride].bed) / 2;
    }
    const double he = faces.east.depth, hw = faces.west.depth;
    const double ze = faces.east.level - he, zw = faces.west.level - hw;
    return g / 2 * (he * he - east.left_depth * east.left_depth) -
           g / 2 * (hw * hw - west.right_depth * west.right_depth) + g / 2 * (hw + he) * (ze - zw);
}

static void sweep_line(ref_grid *grid, const ob_shore_params *params, int axis, int number)
{
    const ref_line line = ref_line_of(grid, params, axis, number);
    const int first = grid->rim, last = grid->size[axis] - 1 - grid->rim, nx = grid->size[0];

    ref_faces faces = ref_line_faces(&line, first);
    const ref_faces outside = ref_line_faces(&line, first - 1);
    ref_flux west = ref_line_flux(&line, first - 1, &outside, &faces);
    grid->end_fluxes[2 * number] = west.mass;
    for (int k = first; k <= last; k++) {
        if (params->skip_dry && far_from_water(&line, k)) {
            /* No flux passes, so `west` is zero and stays so. */
            if (k < last && !far_from_water(&line, k + 1))
                faces = ref_line_faces(&line, k + 1);
            continue;
        }
        const ref_faces next = ref_line_faces(&line, k + 1);
        const ref_flux east = ref_line_flux(&line, k, &faces, &next);
        ref_cell *outflow = &grid->outflow[axis ? k * nx + number : number * nx + k];
        outflow->depth += (east.mass - west.mass) / grid->spacing[axis];
        outflow->discharge[axis] +=
            (east.normal - west.normal + bed_term(&line, k, faces, west, east) +
             east.left_pressure - west.right_pressure) /
            grid->spacing[axis];
        outflow->discharge[1 - axis] += (east.along - west.along) / grid->spacing[axis];
        faces = next;
        west = east;
    }
    grid->end_fluxes[2 * number + 1] = -west.mass;
}

static void sweep(ref_grid *grid, const ob_shore_params *params, int axis, double booked_time)
{
    const int first = grid->rim, end = grid->size[1 - axis] - grid->rim;
#pragma omp parallel for schedule(dynamic, 16) if (ref_grid_count(grid) > CELLS_WORTH_THREADS)
    for (int number = first; number < end; number++)
        sweep_line(grid, params, axis, number);
    for (ob_shore_side side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        if (ref_side_axis(side) == axis &&
            (grid->rim > 0 || params->boundaries[side].kind != OB_SHORE_WALL))
            ref_ledger_book_side(grid, side, booked_time);
}

static void load_primitives(ref_grid *grid)
{
    for (int j = 0, index = 0; j < grid->size[1]; j++) {
        for (int i = 0; i < grid->size[0]; i++, index++) {
            const ref_cell *cell = &grid->cells[index];
            *ref_grid_primitive(grid, 0, j, i) = (ref_primitive){
                grid->bed[index],
                cell->depth,
                {ref_cell_velocity(cell, grid->bed[index], 0),
                 ref_cell_velocity(cell, grid->bed[index], 1)},
                grid->columns ? grid->columns[index].pressure : 0,
                grid->columns && grid->columns[index].is_active,
            };
        }
    }
}

void ref_stage_advance(ref_grid *grid, const ob_shore_params *params, double start, int stage,
                       double dt)
{
    const double share = 1.0 / params->order; /* of this stage in the step's ledger */
    if (grid->columns)
        ref_pressure_solve(grid, params, stage);
    load_primitives(grid);
    if (grid->rim == 0)
        ref_boundary_fill_ghosts(grid, params, start, stage * dt);
    memset(grid->outflow, 0, ref_grid_count(grid) * sizeof *grid->outflow);
    sweep(grid, params, 0, share * dt);
    sweep(grid, params, 1, share * dt);

    for (int index = 0; index < ref_grid_count(grid); index++) {
        ref_cell *cell = &grid->cells[index];
        cell->depth -= dt * grid->outflow[index].depth;
        cell->discharge[0] -= dt * grid->outflow[index].discharge[0];
        cell->discharge[1] -= dt * grid->outflow[index].discharge[1];
        if (cell->depth < 0) {
            grid->ledger.clamped -= share * cell->depth * ref_grid_cell_area(grid);
            cell->depth = 0;
        }
        ref_cell_settle(cell, grid->bed[index]);
    }
}
