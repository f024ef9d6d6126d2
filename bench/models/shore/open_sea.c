#include "models/shore/open_sea.h"

#include "core/memory.h"
#include "params/shore_groups.h"
#include "scenario/dump/file.h"
#include "sea/surface/points.h"

#include <stdlib.h>

typedef struct {
    const shore_request *request;
    ob_scenario *scenario;
    ob_sea *sea;
    ob_points *points;
    int cells;
    double *scratch; /* two numbers a cell */
} sampling;

static ob_status place_points(sampling *job, const ob_shore_grid *grid, ob_shore_side side,
                              ob_error *error)
{
    const bool is_row = side <= OB_SHORE_EAST;
    const int across = side % 2 ? (is_row ? grid->nx : grid->ny) - 1 : 0;
    OB_TRY(OB_ALLOCATE(job->scratch, 2 * job->cells, error));
    for (int along = 0; along < job->cells; along++) {
        job->scratch[2 * along] = grid->x0 + (is_row ? across : along) * grid->dx;
        job->scratch[2 * along + 1] = grid->y0 + (is_row ? along : across) * grid->dy;
    }
    const ob_points_config config = {job->cells, OB_CATMULL_ROM, OB_QUERY_ITERATIONS};
    OB_TRY(ob_points_create(job->sea, &config, &job->points, error));
    return ob_points_set_positions(job->points, job->scratch, error);
}

/* The sea fades in as the wave groups do, since a sudden start would send a bore ahead of it. */
static ob_status sample_row(sampling *job, ob_level_series *series, int row, ob_error *error)
{
    const ob_times times = {series->count, true, .step = job->request->chosen->incident_every};
    series->times[row] = ob_times_seconds(&times, row);
    OB_TRY(ob_sea_enqueue_frame(job->sea, ob_times_tick(&times, row), error));
    OB_TRY(ob_points_enqueue(job->points, error));
    OB_TRY(ob_points_read(job->points, OB_QUERY_HEIGHT, job->scratch, error));
    const double share = fmin(series->times[row] / OB_GROUPS_RAMP, 1);
    const bool is_double = job->request->call->run.precision == OB_FP64;
    for (int cell = 0; cell < job->cells; cell++)
        series->levels[(size_t)row * job->cells + cell] =
            (float)(share * share * (3 - 2 * share) * ob_real_at(job->scratch, cell, is_double));
    return OB_OK;
}

static ob_status allocate_series(const sampling *job, shore_scene *scene, ob_error *error)
{
    const double rows = ceil(scene->until / job->request->chosen->incident_every) + 2;
    if (rows > OB_MAX_TIMES)
        return OB_FAIL(error, OB_BAD_INPUT, "that is %g samples of the sea; raise --incident-every",
                       rows);
    const size_t count = (size_t)rows * job->cells;
    if (ob_host_require(2 * count * sizeof(double), error) != OB_OK) {
        ob_error_prefix(error, "with this --until and --incident-every ");
        return OB_TOO_LARGE;
    }
    scene->series.count = (int)rows;
    OB_TRY(OB_ALLOCATE(scene->series.times, scene->series.count, error));
    return OB_ALLOCATE(scene->series.levels, count, error);
}

static ob_status sample(sampling *job, ob_device *device, ob_shore_side side, shore_scene *scene,
                        ob_error *error)
{
    const cli_call *call = job->request->call;
    const shore_settings *chosen = job->request->chosen;
    OB_TRY(ob_dump_load_scenario(&(ob_scenario_request){.source = chosen->incident_sea},
                                 call->warnings, &job->scenario, error));
    OB_TRY(allocate_series(job, scene, error));
    const ob_sea_params *params = &job->scenario->sea;
    const ob_sea_config config = {.run = call->run, .is_direct = params->waves != OB_WAVES_FFT};
    OB_TRY(ob_sea_create(device, params, &config, &job->sea, error));
    OB_TRY(place_points(job, &scene->params.grids[OB_SHORE_PARENT], side, error));
    for (int row = 0; row < scene->series.count; row++) {
        cli_report_progress(call->report, "sampling the sea", row, scene->series.count);
        OB_TRY(sample_row(job, &scene->series, row, error));
    }
    json_object_set_new(scene->identity, "incident-sea", ob_scenario_to_json(job->scenario));
    json_object_set_new(scene->identity, "incident-every", json_real(chosen->incident_every));
    return OB_OK;
}

ob_status shore_sample_open_sea(const shore_request *request, ob_device *device, ob_shore_side side,
                                shore_scene *scene, ob_error *error)
{
    if (!device)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--incident-sea is sampled on a device; use --source both");
    const ob_shore_grid *grid = &scene->params.grids[OB_SHORE_PARENT];
    sampling job = {request, .cells = side <= OB_SHORE_EAST ? grid->ny : grid->nx};
    const ob_status status = sample(&job, device, side, scene, error);
    scene->params.boundaries[side] = (ob_shore_boundary){
        OB_SHORE_SERIES,
        {scene->series.count, job.cells, scene->series.times, scene->series.levels}};
    free(job.scratch);
    ob_points_destroy(&job.points);
    ob_sea_destroy(&job.sea);
    ob_scenario_destroy(&job.scenario);
    if (status != OB_OK)
        ob_error_prefix(error, "--incident-sea: ");
    return status;
}
