/* The readings of a state, where only rounding can differ. */
#include "models/shore/steps.h"

enum { GAUGE_COUNT = 1024 };

/* Spread over the grid and a little beyond. Every other one gives the next cell along x just under
 * or just over the weight that a wet interpolation needs. */
static void place_gauge(const ob_shore_grid *grid, int index, double *point)
{
    double i = (grid->nx + 1.0) * index / GAUGE_COUNT - 1;
    double j = (grid->ny + 1.0) * fmod(index * M_SQRT2, 1) - 1;
    if (index % 2) {
        i = round(i) + OB_SHORE_LEAST_WEIGHT * (index % 4 == 1 ? 0.99 : 1.01);
        j = round(j);
    }
    point[0] = grid->x0 + i * grid->dx;
    point[1] = grid->y0 + j * grid->dy;
}

static ob_status check_gauges(shore_solver *device, ob_shore_grid_id id,
                              const check_request *request, check_rows *rows, ob_error *error)
{
    const ob_shore_grid *grid = &device->params->grids[id];
    ob_shore_params now = ob_shore_defaults;
    now.grids[OB_SHORE_PARENT] =
        (ob_shore_grid){grid->nx, grid->ny, grid->dx,         grid->dy,
                        grid->x0, grid->y0, .bed = grid->bed, .depth = device->values};
    double points[2 * GAUGE_COUNT], actual[GAUGE_COUNT], expected[GAUGE_COUNT];
    ref_shore *still = NULL;
    OB_TRY(ob_shore_read(device->shore, id, OB_SHORE_DEPTH, device->values, error));
    OB_TRY(ref_shore_create(&now, &still, error));
    for (int i = 0; i < GAUGE_COUNT; i++) {
        place_gauge(grid, i, &points[2 * i]);
        expected[i] = ref_shore_gauge(still, OB_SHORE_PARENT, points[2 * i], points[2 * i + 1]);
    }
    ref_shore_destroy(&still);
    OB_TRY(ob_shore_read_gauges(device->shore, id, GAUGE_COUNT, points, actual, NULL, error));
    check_request gauges = *request;
    gauges.name = id == OB_SHORE_CHILD ? "child_gauges" : "gauges";
    gauges.comparison =
        (ob_comparison){actual, true, expected, GAUGE_COUNT, .storage = device->format};
    check_rows_keep_worst(rows, &gauges);
    return OB_OK;
}

/* Both the height that is reported and the one at the place that is reported. */
static ob_status check_runup(shore_solver *device, ob_shore_grid_id id,
                             const check_request *request, check_rows *rows, ob_error *error)
{
    const ob_shore_grid *grid = &device->params->grids[id];
    ob_shore_runup runup;
    OB_TRY(ob_shore_read_runup(device->shore, id, &runup, error));
    OB_TRY(ob_shore_read(device->shore, id, OB_SHORE_MAX_DEPTH, device->values, error));
    const double highest = ref_shore_runup_of(grid->bed, device->values, grid->nx * grid->ny,
                                              device->params->runup_depth);
    const size_t cell = (size_t)(lround((runup.y - grid->y0) / grid->dy) * grid->nx +
                                 lround((runup.x - grid->x0) / grid->dx));
    const bool has_place = runup.height > 0 && cell < shore_cell_count(grid);
    const double actual[] = {runup.height, has_place ? grid->bed[cell] + device->values[cell] : 0};
    check_request heights = *request;
    heights.name = id == OB_SHORE_CHILD ? "child_runup" : "runup";
    heights.comparison = (ob_comparison){actual, true, (const double[]){highest, highest}, 2,
                                         .storage = device->format};
    check_rows_keep_worst(rows, &heights);
    return OB_OK;
}

ob_status shore_check_readings(shore_solver *device, check_rows *rows, ob_error *error)
{
    const model_case *current = &device->inputs->record;
    const tolerance_query query = {&current->fields[OB_SHORE_LEVEL], SPAN_ONE_STAGE,
                                   .format = device->format};
    const check_request request = {"readings", .tolerance = shore_tolerance(current, &query)};
    for (int id = 0; id < device->params->grid_count; id++) {
        OB_TRY(check_gauges(device, id, &request, rows, error));
        OB_TRY(check_runup(device, id, &request, rows, error));
    }
    return OB_OK;
}
