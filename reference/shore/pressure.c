#include "reference/shore/pressure.h"

#include "reference/scalar.h"

static const double least_depth = 1e-3; /* m */
static const double steepest_slope = 0.3;

double ref_pressure_tilt(double rise, double mean_depth, double spacing)
{
    return 0.75 * ref_clamp(rise, -steepest_slope * spacing, steepest_slope * spacing) / mean_depth;
}

static bool is_active(const ref_grid *grid, const ob_shore_params *params, int index)
{
    for (ob_shore_side side = 0; side < OB_SHORE_SIDE_COUNT; side++) {
        const int other = ref_grid_neighbour(grid, index, side);
        if (other == index && params->boundaries[side].kind != OB_SHORE_WALL)
            return false;
        const double needed = fmax(least_depth, fabs(grid->bed[other] - grid->bed[index]));
        if (!(grid->cells[index].depth > needed && grid->cells[other].depth > needed))
            return false;
    }
    return grid->columns[index].timer == 0;
}

/* N, of an active cell: one that has a neighbour or a wall on each side. */
static double straining(const ref_grid *grid, int index)
{
    double gradient[2][2] = {{0}}; /* [component][axis] */
    for (ob_shore_side side = 0; side < OB_SHORE_SIDE_COUNT; side++) {
        const int axis = ref_side_axis(side), other = ref_grid_neighbour(grid, index, side);
        for (int component = 0; component < 2; component++) {
            const double mirror = other == index && component == axis ? -1 : 1;
            const double velocity =
                mirror * ref_cell_velocity(&grid->cells[other], grid->bed[other], component);
            gradient[component][axis] -=
                ref_side_inward(side) * velocity / (2 * grid->spacing[axis]);
        }
    }
    const double ux = gradient[0][0], uy = gradient[0][1], vx = gradient[1][0], vy = gradient[1][1];
    return 2 * (ux * ux + vy * vy + ux * vy + uy * vx);
}

static double over_relaxation(const ref_grid *grid, double depth)
{
    double s = 0;
    for (int axis = 0; axis < 2; axis++)
        if (grid->size[axis] > 1)
            s += 2 * OB_SHORE_ALPHA / 3 * ref_square(depth / grid->spacing[axis]);
    return 2 * (1 + s) / (1 + s + sqrt(1 + 2 * s));
}

/* With m and B taken outwards from the cell, every face but a wall adds (1 - m) B. */
static ref_equation equation_of(const ref_grid *grid, int index)
{
    const double depth = grid->cells[index].depth, bed = grid->bed[index];
    ref_equation equation = {
        .own = 3 / (depth * depth * depth),
        .source = straining(grid, index),
        .over_relaxation = over_relaxation(grid, depth),
    };
    for (ob_shore_side side = 0; side < OB_SHORE_SIDE_COUNT; side++) {
        const int other = ref_grid_neighbour(grid, index, side);
        equation.neighbours[side] = other;
        if (other == index)
            continue;
        const double spacing = grid->spacing[ref_side_axis(side)];
        const double other_depth = grid->cells[other].depth, mean_depth = (depth + other_depth) / 2;
        const double m = ref_pressure_tilt(grid->bed[other] - bed, mean_depth, spacing);
        const double weight = (1 - m) / (spacing * spacing);
        equation.source +=
            weight * OB_SHORE_GRAVITY * ((other_depth + grid->bed[other]) - (depth + bed));
        equation.couplings[side] = weight * OB_SHORE_ALPHA * (1 + m) / mean_depth;
        equation.own += weight * OB_SHORE_ALPHA * (1 - m) / mean_depth;
    }
    return equation;
}

static void relax_cell(ref_grid *grid, int index)
{
    const ref_equation *equation = &grid->equations[index];
    double sum = equation->source;
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        sum += equation->couplings[side] * grid->columns[equation->neighbours[side]].pressure;
    double *pressure = &grid->columns[index].pressure;
    *pressure += equation->over_relaxation * (sum / equation->own - *pressure);
}

static void relax_colour(ref_grid *grid, int parity)
{
    const int nx = grid->size[0];
    for (int j = 0; j < grid->size[1]; j++)
        for (int i = (j + parity) % 2; i < nx; i += 2)
            if (grid->columns[j * nx + i].is_active)
                relax_cell(grid, j * nx + i);
}

void ref_pressure_solve(ref_grid *grid, const ob_shore_params *params, int stage)
{
    for (int index = 0; index < ref_grid_count(grid); index++) {
        ref_column *column = &grid->columns[index];
        if (stage == 1) {
            /* The second stage lies a step ahead, so its guess continues the last step's change. */
            const double latest = column->pressure;
            column->pressure = 2 * latest - column->first_pressure;
            column->first_pressure = latest;
        }
        column->is_active = is_active(grid, params, index);
        if (column->is_active)
            grid->equations[index] = equation_of(grid, index);
        else
            column->pressure = 0;
    }
    for (int sweep = 0; sweep < params->dispersion.sweeps; sweep++) {
        relax_colour(grid, 0);
        relax_colour(grid, 1);
    }
}
