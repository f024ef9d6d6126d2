/* Coasts and water that are made up to reach every branch of the kernels. */
#include "core/memory.h"
#include "models/shore/scene.h"

#include <stdlib.h>

#define CELL_X 5.0 /* m: so large that the wave groups fade in within a few steps */
#define CELL_Y 4.0
#define DEEP 9.0

enum { SERIES_SAMPLES = 6, KIND_COUNT = OB_SHORE_SERIES + 1 };

double shore_ripple(double i, double j, int kind)
{
    return 0.6 * sin(0.53 * i + 0.31 * j + 2.1 * kind) +
           0.4 * sin(0.37 * i - (0.71 + 0.1 * kind) * j);
}

/* On every other cell: just under, at and just over each depth that the scheme tests. */
static double film_at(int i, int j)
{
    const int kind = (3 * i + 5 * j) % 13;
    return kind < 6
               ? (kind < 3 ? OB_SHORE_DRY_DEPTH : OB_SHORE_WET_DEPTH) * (1 + 0.001 * (kind % 3 - 1))
               : 0;
}

void shore_roughen(ob_shore_grid *grid, double depth_scale, bool is_harsh, double *planes)
{
    const size_t count = shore_cell_count(grid);
    double *depth = planes, *qx = depth + count, *qy = qx + count, *wetness = qy + count;
    for (int j = 0, cell = 0; j < grid->ny; j++) {
        for (int i = 0; i < grid->nx; i++, cell++) {
            const double rest = grid->depth ? grid->depth[cell] : fmax(0, -grid->bed[cell]);
            const double wavy = rest + (0.2 * rest + 0.05 * depth_scale) * shore_ripple(i, j, 0);
            const double h = wavy > 0 ? (float)wavy : is_harsh ? film_at(i, j) : 0;
            const double fastest = (is_harsh ? 3 : 1.3) * h * sqrt(OB_SHORE_GRAVITY * h);
            depth[cell] = h;
            qx[cell] = (float)(fastest * shore_ripple(i, j, 1));
            qy[cell] = (float)(fastest * shore_ripple(i, j, 2));
            wetness[cell] = (float)(0.5 + 0.5 * shore_ripple(i, j, 3));
        }
    }
    grid->depth = depth;
    grid->discharge_x = qx;
    grid->discharge_y = qy;
    grid->wetness = wetness;
}

void shore_vary_friction(ob_shore_grid *grid, double *plane)
{
    for (int j = 0, cell = 0; j < grid->ny; j++)
        for (int i = 0; i < grid->nx; i++, cell++)
            plane[cell] = grid->manning * fabs(shore_ripple(i, j, 6));
    grid->manning = 0;
    grid->manning_map = plane;
}

/* Islands and channels, so that each side has land and water. The child's are a little lumpier. */
static void lay_islands(const shore_made_up *plan, ob_shore_grid *grid, bool is_child, double *bed)
{
    for (int j = 0, cell = 0; j < grid->ny; j++)
        for (int i = 0; i < grid->nx; i++, cell++)
            bed[cell] =
                (float)(-0.2 + 0.1 * is_child * shore_ripple(i, j, 4) +
                        0.8 * shore_ripple((grid->x0 + i * grid->dx - plan->x0) / CELL_X,
                                           (grid->y0 + j * grid->dy - plan->y0) / CELL_Y, 5));
    shore_roughen(grid, 1, plan->is_harsh, bed + shore_cell_count(grid));
}

/* Sand of 4 by 6 tiles and a little. A pool in one tile floods the four around it once they have
 * been skipped, and a tile far from it is only damp. A small grid has no pool, and a child no damp.
 */
static void lay_pool(ob_shore_grid *grid, bool is_child, double *bed)
{
    const int width = grid->nx / 4, height = grid->ny / 6;
    double *depth = bed + shore_cell_count(grid), *wetness = depth + shore_cell_count(grid);
    for (int j = 0, cell = 0; j < grid->ny; j++) {
        for (int i = 0; i < grid->nx; i++, cell++) {
            bed[cell] = 0.125;
            depth[cell] = i >= 2 * width + 3 && i < 3 * width - 3 && j >= 2 * height + 3 &&
                          j < 3 * height - 3;
            wetness[cell] = 0.5 * (!is_child && i == 5 * width / 2 && j == 11 * height / 2);
        }
    }
    grid->depth = depth;
    grid->wetness = wetness;
}

/* Water deeper than its cells are long, with swells and currents on it. It has a gentle shoal that
 * dries, a cliff, a trench and a patch of rubble, each at a place that scales with the grid. */
static void lay_deep_sea(const shore_made_up *plan, ob_shore_grid *grid, double *bed)
{
    const size_t count = shore_cell_count(grid);
    double *depth = bed + count, *qx = depth + count, *qy = qx + count;
    const bool is_child = grid->dx != CELL_X;
    for (int j = 0, cell = 0; j < grid->ny; j++) {
        for (int i = 0; i < grid->nx; i++, cell++) {
            const double x = (grid->x0 - plan->x0 + i * grid->dx) / CELL_X;
            const double y = (grid->y0 - plan->y0 + j * grid->dy) / CELL_Y;
            const double east = x / plan->nx, north = y / plan->ny;
            double z = -DEEP + 0.6 * shore_ripple(x / 2, y / 2, 5);
            z += 1.1 * DEEP * exp(-pow((east - 0.6) / 0.14, 2) - pow((north - 0.5) / 0.3, 2));
            z += east > 0.3 && east < 0.36 && north < 0.4 ? 0.6 * DEEP : 0;
            z -= east > 0.85 && north > 0.7 ? 0.7 * DEEP : 0;
            z += east < 0.3 && north > 0.6 && !is_child ? 0.9 * shore_ripple(4 * x, 3 * y, 4) : 0;
            const double h = (float)fmax(0, (plan->is_harsh ? 2 : 0.3) * shore_ripple(x, y, 0) - z);
            const double fastest = (plan->is_harsh ? 1 : 0.1) * h * sqrt(OB_SHORE_GRAVITY * h);
            bed[cell] = (float)z;
            depth[cell] = h > 0 || !plan->is_harsh ? h : (float)(2 * film_at(i, j));
            qx[cell] = (float)(fastest * shore_ripple(x, y, 1));
            qy[cell] = (float)(fastest * shore_ripple(x, y, 2));
        }
    }
    grid->depth = depth;
    grid->discharge_x = qx;
    grid->discharge_y = qy;
}

void shore_make_up_waves(ob_shore_params *params, double depth, ob_shore_wave *waves)
{
    for (int m = 0; m < SHORE_MADE_UP_WAVES; m++) {
        const double k = (1 + 0.5 * shore_ripple(m, 0, 0)) / depth;
        waves[m] = (ob_shore_wave){0.01 * depth * (1 + shore_ripple(m, 0, 1)), m * m, k * cos(m),
                                   k * sin(m), k * sqrt(OB_SHORE_GRAVITY * depth) / 8};
    }
    params->dispersion.waves = waves;
    params->dispersion.wave_count = SHORE_MADE_UP_WAVES;
}

/* The waves fade in and stop within the run. */
static ob_status add_zones(const shore_made_up *plan, shore_scene *scene, ob_error *error)
{
    ob_shore_dispersion *dispersion = &scene->params.dispersion;
    OB_TRY(OB_ALLOCATE(scene->made_waves, SHORE_MADE_UP_WAVES, error));
    shore_make_up_waves(&scene->params, DEEP, scene->made_waves);
    for (int m = 0; m < SHORE_MADE_UP_WAVES; m++) {
        ob_shore_wave *wave = &scene->made_waves[m];
        const double k = hypot(wave->kx, wave->ky);
        if (plan->same_along_x || plan->same_along_y) {
            wave->kx = plan->same_along_x ? 0 : k;
            wave->ky = plan->same_along_y ? 0 : -k;
        }
    }
    dispersion->ramp = 0.4 * scene->until;
    dispersion->end = 0.8 * scene->until;
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++) {
        dispersion->zones[side] = (ob_shore_zone){abs(plan->zones[side]), plan->zones[side] > 0};
        scene->params.boundaries[side].kind = plan->zones[side] ? OB_SHORE_WALL : plan->west;
    }
    return OB_OK;
}

/* One starts with the run and ends halfway, and one starts later and ends with the run. Neither
 * starts or ends at level 0, except beside a pool's sand, which they flood after a while. */
static ob_status add_series(const shore_made_up *plan, ob_shore_side side, shore_scene *scene,
                            ob_error *error)
{
    static const double shares[2][SERIES_SAMPLES] = {{0, 0.1, 0.15, 0.3, 0.42, 0.55},
                                                     {0.3, 0.4, 0.62, 0.7, 0.9, 1}};
    const int columns = side == OB_SHORE_WEST ? plan->ny : side == OB_SHORE_NORTH ? plan->nx : 1;
    ob_level_series *series = &scene->series;
    OB_TRY(OB_ALLOCATE(series->times, SERIES_SAMPLES, error));
    OB_TRY(OB_ALLOCATE(series->levels, SERIES_SAMPLES * columns, error));
    for (int row = 0; row < SERIES_SAMPLES; row++) {
        series->times[row] = shares[side % 2][row] * scene->until;
        for (int column = 0; column < columns; column++)
            series->levels[row * columns + column] =
                plan->is_pool ? 0.125 * row : (float)(0.5 * shore_ripple(column, 3 * row, 1));
    }
    scene->params.boundaries[side] =
        (ob_shore_boundary){plan->has_tide ? OB_SHORE_TIDE : OB_SHORE_SERIES,
                            {SERIES_SAMPLES, columns, series->times, series->levels}};
    return OB_OK;
}

ob_status shore_scene_make_up(const shore_made_up *plan, shore_scene *scene, ob_error *error)
{
    ob_shore_params *params = &scene->params;
    params->grid_count = plan->child_nx > 0 ? 2 : 1;
    params->fixed_wetness = plan->fixed_wetness;
    params->grids[OB_SHORE_PARENT] =
        (ob_shore_grid){plan->nx, plan->ny, CELL_X,          CELL_Y,
                        plan->x0, plan->y0, .manning = 0.03, .infiltration = 0.01};
    params->grids[OB_SHORE_CHILD] = (ob_shore_grid){plan->child_nx,
                                                    plan->child_ny,
                                                    plan->child_cell * CELL_X,
                                                    plan->child_cell * CELL_Y,
                                                    plan->x0 + 1.3 * CELL_X,
                                                    plan->y0 + 0.6 * CELL_Y,
                                                    .manning = 0.05,
                                                    .infiltration = 0.02};
    for (int id = 0; id < params->grid_count; id++) {
        ob_shore_grid *grid = &params->grids[id];
        OB_TRY(
            OB_ALLOCATE(scene->beds[id], (2 + SHORE_ROUGH_PLANES) * shore_cell_count(grid), error));
        grid->bed = scene->beds[id];
        if (plan->is_pool)
            lay_pool(grid, id == OB_SHORE_CHILD, scene->beds[id]);
        else if (plan->is_deep)
            lay_deep_sea(plan, grid, scene->beds[id]);
        else
            lay_islands(plan, grid, id == OB_SHORE_CHILD, scene->beds[id]);
        if (plan->has_friction_map)
            shore_vary_friction(grid, scene->beds[id] +
                                          (1 + SHORE_ROUGH_PLANES) * shore_cell_count(grid));
    }
    if (plan->is_deep)
        return add_zones(plan, scene, error);
    for (ob_shore_side side = 0; side < OB_SHORE_SIDE_COUNT; side++) {
        params->boundaries[side].kind = (plan->west + side) % KIND_COUNT;
        if (params->boundaries[side].kind == OB_SHORE_SERIES)
            OB_TRY(add_series(plan, side, scene, error));
    }
    return OB_OK;
}
