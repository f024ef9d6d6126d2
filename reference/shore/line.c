#include "reference/shore/line.h"

#include "reference/shore/pressure.h"

static const double smooth_curvature = 0.05; /* of the bed, over the depth */
static const double smooth_damping = 0.25;   /* of HLL's own */

ref_line ref_line_of(const ref_grid *grid, const ob_shore_params *params, int axis, int number)
{
    const ref_primitive *cells = ref_grid_primitive(grid, axis, number, 0);
    return (ref_line){params, grid, cells, ref_grid_primitive(grid, axis, number, 1) - cells, axis};
}

static ref_water water_at(const ref_line *line, int k)
{
    const ref_primitive *cell = ref_line_cell(line, k);
    return (ref_water){cell->depth, cell->depth + cell->bed, cell->velocity[line->axis],
                       cell->velocity[1 - line->axis]};
}

static bool is_smooth(const ref_line *line, int k)
{
    const ref_primitive *west = ref_line_cell(line, k - 1), *cell = ref_line_cell(line, k);
    const ref_primitive *east = ref_line_cell(line, k + 1);
    if (!(west->is_active && cell->is_active && east->is_active) ||
        line->grid->size[line->axis] == 1)
        return false;
    const double least = fmin(fmin(west->depth, cell->depth), east->depth);
    const double greatest = fmax(fmax(west->depth, cell->depth), east->depth);
    return least > line->grid->spacing[line->axis] && least > greatest / 2 &&
           fabs(east->bed - 2 * cell->bed + west->bed) < smooth_curvature * cell->depth;
}

ref_faces ref_line_faces(const ref_line *line, int k)
{
    const ref_water cells[3] = {water_at(line, k - 1), water_at(line, k), water_at(line, k + 1)};
    if (is_smooth(line, k))
        return ref_flux_smooth_faces(cells);
    const double beds[3] = {ref_line_cell(line, k - 1)->bed, ref_line_cell(line, k)->bed,
                            ref_line_cell(line, k + 1)->bed};
    return ref_flux_faces(line->params, cells, beds);
}

static void add_pressure(const ref_line *line, int k, bool smooth, ref_flux *flux)
{
    const ref_primitive *left = ref_line_cell(line, k), *right = ref_line_cell(line, k + 1);
    const double inner = left->pressure + right->pressure;
    const double outer =
        ref_line_cell(line, k - 1)->pressure + ref_line_cell(line, k + 2)->pressure;
    const double pressure = smooth ? (7 * inner - outer) / 12 : inner / 2;
    const double m = ref_pressure_tilt(right->bed - left->bed, (left->depth + right->depth) / 2,
                                       line->grid->spacing[line->axis]);
    flux->left_pressure = (1 + m) * pressure;
    flux->right_pressure = (1 - m) * pressure;
}

ref_flux ref_line_flux(const ref_line *line, int k, const ref_faces *left, const ref_faces *right)
{
    const bool smooth = left->is_smooth && right->is_smooth;
    const bool is_dispersive =
        ref_line_cell(line, k)->is_active || ref_line_cell(line, k + 1)->is_active;
    /* In a current, HLL's unequal speeds suit long waves and would amplify the slower short ones.
     */
    const ref_damping damping = {smooth ? smooth_damping : 1, is_dispersive};
    ref_flux flux =
        line->grid->has_naive_slope
            ? ref_flux_hll(&left->east, &right->west, left->east.depth, right->west.depth, damping)
            : ref_flux_hydrostatic(&left->east, &right->west, damping);
    if (is_dispersive)
        add_pressure(line, k, smooth, &flux);
    return flux;
}
