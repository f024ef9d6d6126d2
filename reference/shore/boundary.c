#include "reference/shore/boundary.h"

#include "reference/scalar.h"
#include "reference/shore/clock.h"
#include "reference/shore/groups.h"
#include "reference/shore/sources.h"

static double within_table(const ob_shore_series *series, double time)
{
    return ref_clamp(time, ref_clock_round(series->times[0]),
                     ref_clock_round(series->times[series->count - 1]));
}

static double series_level(const ob_shore_series *series, int line, double time)
{
    int low = 0, high = series->count - 1;
    if (time != within_table(series, time))
        return 0;
    while (high - low > 1) {
        const int middle = low + (high - low) / 2;
        if (ref_clock_round(series->times[middle]) <= time)
            low = middle;
        else
            high = middle;
    }
    const double start = ref_clock_round(series->times[low]);
    const double fraction = (time - start) / (ref_clock_round(series->times[high]) - start);
    const double *levels = series->levels + (series->columns > 1 ? line : 0);
    return (1 - fraction) * levels[(size_t)low * series->columns] +
           fraction * levels[(size_t)high * series->columns];
}

/* a sqrt(g/d), the velocity of a long wave of height a, kept finite as the still depth d ends. */
static double wave_velocity(double height, double still_depth)
{
    if (still_depth <= 0)
        return 0;
    return sqrt(OB_SHORE_GRAVITY * still_depth) * fmin(fmax(height / still_depth, -1), 1);
}

/* The invariant un + 2c of still water that carries a long wave of this level into the grid. */
static double sea_invariant(double bed, double level)
{
    const double still_depth = fmax(0, -bed);
    return 2 * sqrt(OB_SHORE_GRAVITY * still_depth) + 2 * wave_velocity(level, still_depth);
}

/* The same of the edge cell's initial state, after friction has slowed it until this time. */
static double free_invariant(const ref_grid *grid, ob_shore_side side, int line, double time)
{
    const int index = ref_side_cell(grid, side, line);
    ref_cell beyond = grid->first_edges[side][line];
    ref_sources_friction(&beyond, grid->bed[index], grid->manning[index], time);
    return ref_side_inward(side) *
               ref_cell_velocity(&beyond, grid->bed[index], ref_side_axis(side)) +
           2 * sqrt(OB_SHORE_GRAVITY * beyond.depth);
}

/* The state where the invariant that enters meets the one leaving the edge cell. */
static ref_primitive open_ghost(ref_primitive edge, int axis, int inward, double entering,
                                double along)
{
    const double g = OB_SHORE_GRAVITY;
    const double leaving = inward * edge.velocity[axis] - 2 * sqrt(g * edge.depth);
    const double celerity = fmax(0, (entering - leaving) / 4);
    ref_primitive ghost = {.bed = edge.bed, .depth = celerity * celerity / g};
    if (!ref_is_dry(ghost.depth, ghost.bed)) {
        ghost.velocity[axis] = inward * (entering + leaving) / 2;
        ghost.velocity[1 - axis] = along;
    }
    return ghost;
}

/* The state of this level that keeps the invariant leaving the edge cell, up to critical inflow. */
static ref_primitive tide_ghost(ref_primitive edge, int axis, int inward, double level)
{
    const double g = OB_SHORE_GRAVITY;
    ref_primitive ghost = {.bed = edge.bed, .depth = fmax(0, level - edge.bed)};
    const double leaving = inward * edge.velocity[axis] - 2 * sqrt(g * edge.depth);
    const double celerity = sqrt(g * ghost.depth);
    if (!ref_is_dry(ghost.depth, ghost.bed)) {
        ghost.velocity[axis] = inward * fmin(leaving + 2 * celerity, celerity);
        ghost.velocity[1 - axis] = edge.velocity[1 - axis];
    }
    return ghost;
}

static void fill_line_end(ref_grid *grid, const ob_shore_params *params, ob_shore_side side,
                          int line, double start, double ahead)
{
    const double time = start + ahead;
    const ob_shore_boundary *boundary = &params->boundaries[side];
    const int axis = ref_side_axis(side), length = grid->size[axis];
    const int inward = ref_side_inward(side);
    const int end = inward > 0 ? 0 : length - 1;
    const ref_primitive edge = *ref_grid_primitive(grid, axis, line, end);
    ref_primitive *first = ref_grid_primitive(grid, axis, line, end - inward);
    ref_primitive *second = ref_grid_primitive(grid, axis, line, end - 2 * inward);

    double entering = sea_invariant(edge.bed, 0), along = edge.velocity[1 - axis];
    switch (boundary->kind) {
    case OB_SHORE_WALL:
        *first = edge;
        *second = length > 1 ? *ref_grid_primitive(grid, axis, line, end + inward) : edge;
        first->velocity[axis] *= -1;
        second->velocity[axis] *= -1;
        return;
    case OB_SHORE_TIDE:
        *first = *second = tide_ghost(
            edge, axis, inward,
            series_level(&boundary->series, line, within_table(&boundary->series, time)));
        return;
    case OB_SHORE_FREE:
        entering = free_invariant(grid, side, line, start);
        break;
    case OB_SHORE_GROUPS: {
        const ref_incident waves =
            ref_groups_entering(params->seed, ref_grid_centre(grid, 1 - axis, line), time);
        entering = sea_invariant(edge.bed, waves.level);
        along = wave_velocity(waves.flow_y, -edge.bed);
        break;
    }
    case OB_SHORE_SERIES:
        entering = sea_invariant(edge.bed, series_level(&boundary->series, line, time));
        break;
    case OB_SHORE_OPEN:
        break;
    }
    *first = *second = open_ghost(edge, axis, inward, entering, along);
}

void ref_boundary_fill_ghosts(ref_grid *grid, const ob_shore_params *params, double start,
                              double ahead)
{
    for (ob_shore_side side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        for (int line = 0; line < ref_side_length(grid, side); line++)
            fill_line_end(grid, params, side, line, start, ahead);
}

void ref_boundary_set_rim(ref_grid *child, const ref_grid *parent, double fraction)
{
    for (int index = 0; index < ref_grid_count(child); index++) {
        if (!ref_grid_in_rim(child, index))
            continue;
        const ref_sample sample =
            ref_grid_sample(parent, ref_grid_centre(child, 0, index % child->size[0]),
                            ref_grid_centre(child, 1, index / child->size[0]), fraction);
        const double level = sample.wet ? sample.level : fmin(0, sample.level);
        const double depth = fmax(0, level - child->bed[index]);
        child->cells[index] =
            (ref_cell){depth, {depth * sample.velocity[0], depth * sample.velocity[1]}};
        ref_cell_settle(&child->cells[index], child->bed[index]);
    }
}
