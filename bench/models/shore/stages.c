/* One step with each part of the scheme on its own, from rough water over the case's bed, and the
 * readings of a state. A device that goes unstable here fails a row, and is no error. */
#include "core/memory.h"
#include "models/shore/sides.h"

#include <stdlib.h>
#include <string.h>

/* About 20,000 s, with bits set in every byte, so that a clock that loses any of them is seen. */
#define LATE_TICKS INT64_C(0x4e2b5a39cbb7)
#define TICK (1 / OB_SHORE_TICKS_PER_SECOND)
#define LATE_TIME ((double)LATE_TICKS * TICK)

#define GROUPS_DEPTH 4.0 /* m */
#define MOST_DOUBTFUL_WETNESS 0.01
#define MOST_SWITCHED 5e-5

enum { GAUGE_COUNT = 1024, SERIES_SAMPLES = 3 };

typedef struct {
    shore_case *staged;    /* the case, with the scales of the stage under way */
    ob_shore_params plain; /* the parent's rough water: first order, walls and no sources */
    double depth, step;    /* typical ones */
    double *planes[OB_SHORE_MAX_GRIDS], *levels, *flat_bed, *roughness;
    const char *stage;
    shore_solver device, reference;
    check_rows *rows;
} stage_job;

/* Rounding decides whether a cell that is all but at the wet depth soaks or dries in this step. */
static ob_status excuse_doubtful_wetness(stage_job *job, const model_field *wetness,
                                         check_request *request, ob_error *error)
{
    const double *expected = job->reference.values, most = request->tolerance.rel_l2;
    double *actual = job->device.values, *depths = NULL;
    OB_TRY(OB_ALLOCATE(depths, request->comparison.count, error));
    ref_shore_read(job->reference.reference, wetness->grid, OB_SHORE_DEPTH, depths);
    request->excused = (check_excuses){"doubtful wetness", .most = MOST_DOUBTFUL_WETNESS};
    for (size_t cell = 0; cell < request->comparison.count; cell++) {
        if (fabs(depths[cell] - OB_SHORE_WET_DEPTH) < most * job->staged->scales.depth &&
            isfinite(actual[cell]) && fabs(actual[cell] - expected[cell]) > most) {
            actual[cell] = expected[cell];
            request->excused.count++;
        }
    }
    free(depths);
    return OB_OK;
}

/* A second stage starts from rounded depths, and one among very many may lie so near a threshold of
 * the scheme that its cell takes other slopes. */
static void excuse_switched_cells(stage_job *job, check_request *request)
{
    const double *expected = job->reference.values, allowed = check_request_allowance(request);
    double *actual = job->device.values;
    const size_t count = request->comparison.count;
    request->excused = (check_excuses){"at a threshold", .most = MOST_SWITCHED};
    for (size_t cell = 0; cell < count; cell++)
        request->excused.count += fabs(actual[cell] - expected[cell]) > allowed;
    if ((double)request->excused.count > MOST_SWITCHED * (double)count)
        request->excused.count = 0;
    for (size_t cell = 0; cell < count && request->excused.count > 0; cell++)
        if (isfinite(actual[cell]) && fabs(actual[cell] - expected[cell]) > allowed)
            actual[cell] = expected[cell];
}

static ob_status compare_states(stage_job *job, ob_error *error)
{
    const model_case *current = &job->staged->record;
    for (const model_field *field = current->fields; field < current->fields + current->field_count;
         field++) {
        if (!(field->uses & FIELD_AT_TIMES) ||
            !shore_keeps(job->device.params, field->grid, field->id))
            continue;
        model_values actual, expected;
        OB_TRY(shore_read_side(&job->device, 0, field, &actual, error));
        OB_TRY(shore_read_side(&job->reference, 0, field, &expected, error));
        check_request request = {
            job->stage,
            field->name,
            {actual.values, true, expected.values, model_field_samples(field),
             .storage = actual.storage},
            shore_tolerance(current,
                            &(tolerance_query){field, SPAN_ONE_STAGE, .format = actual.storage}),
            .width = field->columns};
        if (field->id == OB_SHORE_WETNESS)
            OB_TRY(excuse_doubtful_wetness(job, field, &request, error));
        else if (job->device.params->order == 2 && actual.storage == OB_FORMAT_FP32 &&
                 MOST_SWITCHED * (double)request.comparison.count >= 1)
            excuse_switched_cells(job, &request);
        check_rows_add(job->rows, &request);
    }
    return OB_OK;
}

static void compare_allowed_steps(stage_job *job)
{
    const double allowed = ref_shore_allowed_step(job->reference.reference);
    /* Devices of either precision find the rate in fp32. */
    check_rows_add_number(job->rows, job->stage, "time_step", job->device.clock.allowed_step,
                          allowed, allowed, 1e-6 + TICK / allowed);
}

static ob_status step_once(stage_job *job, ob_error *error)
{
    compare_allowed_steps(job);
    OB_TRY(shore_approach(&job->device, &job->reference, OB_SHORE_MAX_TIME, error));
    return compare_states(job, error);
}

/* A variance needs two samples. */
static ob_status step_twice(stage_job *job, ob_error *error)
{
    OB_TRY(shore_approach(&job->device, &job->reference, OB_SHORE_MAX_TIME, error));
    return step_once(job, error);
}

static void compare_clock(stage_job *job, const char *name, int64_t expected)
{
    check_rows_add_number(job->rows, job->stage, name, (double)job->device.clock.ticks,
                          (double)expected, 1, 0);
}

/* The device is restored to its own start at a late time, and takes a short step to an odd one. */
static ob_status step_late(stage_job *job, ob_error *error)
{
    shore_solver *device = &job->device, *reference = &job->reference;
    const ob_shore_grid *start = &device->params->grids[OB_SHORE_PARENT];
    const ob_shore_state state = {
        LATE_TICKS, .steps = INT64_C(1) << 33,
        .fields = {{start->depth, start->discharge_x, start->discharge_y, start->wetness}},
        .ledgers = {ref_shore_ledger(reference->reference, OB_SHORE_PARENT)}};
    OB_TRY(shore_solver_restore(device, &state, error));
    ref_shore_set_time(reference->reference, LATE_TIME);
    reference->clock = (ob_shore_clock){LATE_TICKS, LATE_TIME, .steps = state.steps};
    compare_allowed_steps(job);

    const int64_t end =
        (LATE_TICKS + ob_shore_ticks(0.9 * ref_shore_allowed_step(reference->reference))) | 0x11;
    OB_TRY(ob_shore_enqueue_leg(device->shore, LATE_TICKS + 1, end, 1, error));
    OB_TRY(ob_shore_enqueue_leg(device->shore, 0, LATE_TICKS - 1, 1, error));
    OB_TRY(ob_shore_read_clock(device->shore, &device->clock, error));
    compare_clock(job, "idle_clock", LATE_TICKS);
    OB_TRY(shore_approach(device, reference, (double)end * TICK, error));
    compare_clock(job, "clock", end);
    return compare_states(job, error);
}

/* Depths go negative only in a step beyond the limit. */
static ob_status step_too_far(stage_job *job, ob_error *error)
{
    const double step = 8 * ref_shore_allowed_step(job->reference.reference);
    OB_TRY(ob_shore_enqueue_step(job->device.shore, step, error));
    OB_TRY(ob_shore_read_clock(job->device.shore, &job->device.clock, error));
    compare_clock(job, "clock", ob_shore_ticks(step));
    OB_TRY(shore_follow(&job->device, &job->reference, step, error));
    return compare_states(job, error);
}

/* Three cells in a row of the last grid race along: the first just under the greatest rate, and the
 * others just over it. The device must name the second, and stop. */
static ob_status step_unstable(stage_job *job, ob_error *error)
{
    shore_solver *device = &job->device;
    const ob_shore_grid_id id = device->params->grid_count - 1;
    const ob_shore_grid *grid = &device->params->grids[id];
    const size_t count = shore_cell_count(grid);
    const int column = grid->nx - 2, row = grid->ny - 1;
    double *depth = job->reference.values, *discharge = device->values;
    for (size_t cell = 0; cell < count; cell++) {
        depth[cell] = 1;
        discharge[cell] = cell + 3 < count
                              ? 0
                              : (cell + 3 == count ? 0.999 : 1.001) * OB_SHORE_MAX_RATE * grid->dx;
    }
    ob_shore_state state = {0};
    state.fields[id][OB_SHORE_DEPTH] = depth;
    state.fields[id][OB_SHORE_DISCHARGE_X] = discharge;
    OB_TRY(ob_shore_restore(device->shore, &state, error));
    OB_TRY(ob_shore_enqueue_steps(device->shore, 1, 1, error));
    char place[64];
    snprintf(place, sizeof place, "row %d, column %d %s", row, column, id ? "of the child" : "(");
    const ob_status status = ob_shore_read_clock(device->shore, &device->clock, error);
    const bool is_named = status == OB_BAD_INPUT && strstr(error->message, place);
    check_rows_add_number(job->rows, job->stage, "is_named", is_named, 1, 1, 0);
    compare_clock(job, "clock", 0);
    return status == OB_BAD_INPUT ? OB_OK : status;
}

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

/* Against the reference's reading of the device's own fields, where only rounding can differ. */
static ob_status check_readings(shore_solver *device, check_rows *rows, ob_error *error)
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

static ob_status read_start(stage_job *job, ob_error *error)
{
    return check_readings(&job->device, job->rows, error);
}

static ob_status run_stage(stage_job *job, const char *stage, const ob_shore_params *params,
                           ob_status (*work)(stage_job *job, ob_error *error), ob_error *error)
{
    job->stage = stage;
    job->staged->scales = shore_scales_of(params);
    ob_status status = shore_solver_open(&job->device, job->staged, params, false, error);
    if (status == OB_OK)
        status = shore_solver_open(&job->reference, job->staged, params, true, error);
    if (status == OB_OK)
        status = work(job, error);
    shore_solver_close(&job->device);
    shore_solver_close(&job->reference);
    return check_rows_catch_instability(job->rows, stage, status);
}

static ob_status prepare(stage_job *job, ob_error *error)
{
    const shore_scene *scene = &job->staged->scene;
    job->plain = scene->params;
    job->depth = job->staged->scales.depth;
    for (int id = 0; id < scene->params.grid_count; id++) {
        ob_shore_grid *grid = &job->plain.grids[id];
        OB_TRY(OB_ALLOCATE(job->planes[id], SHORE_ROUGH_PLANES * shore_cell_count(grid), error));
        shore_roughen(grid, job->depth, scene->is_harsh, job->planes[id]);
        grid->manning = grid->infiltration = 0;
        grid->manning_map = NULL;
    }
    const ob_shore_grid *parent = &scene->params.grids[OB_SHORE_PARENT];
    job->step = 0.1 * fmin(parent->dx, parent->dy) / sqrt(OB_SHORE_GRAVITY * job->depth);
    job->plain.grid_count = job->plain.order = 1;
    job->plain.max_step = 1e4;
    job->plain.hs_from = 0;
    job->plain.dispersion = (ob_shore_dispersion){0};
    memset(job->plain.boundaries, 0, sizeof job->plain.boundaries);
    OB_TRY(OB_ALLOCATE(job->levels, SERIES_SAMPLES * parent->nx, error));
    for (int i = 0; i < SERIES_SAMPLES * parent->nx; i++)
        job->levels[i] = (float)(0.3 * job->depth * shore_ripple(i, 0, 0));
    return OB_OK;
}

static ob_status check_fluxes(stage_job *job, ob_error *error)
{
    ob_shore_params params = job->plain;
    OB_TRY(run_stage(job, "flux", &params, step_once, error));
    params.order = 2;
    params.limiter = OB_SHORE_MINMOD;
    OB_TRY(run_stage(job, "minmod", &params, step_once, error));
    params.limiter = OB_SHORE_MC;
    return run_stage(job, "mc", &params, step_once, error);
}

/* Each is made strong enough to change the water by a few per cent in one step. */
static ob_shore_grid with_sources(const stage_job *job, ob_shore_grid grid)
{
    const double speed = sqrt(OB_SHORE_GRAVITY * job->depth);
    grid.manning =
        fmin(1, sqrt(0.1 * pow(job->depth, 4.0 / 3) / (job->step * OB_SHORE_GRAVITY * speed)));
    grid.infiltration = fmin(1, 0.02 * job->depth / job->step);
    return grid;
}

static ob_status check_sources(stage_job *job, ob_error *error)
{
    ob_shore_params params = job->plain;
    ob_shore_grid *grid = &params.grids[OB_SHORE_PARENT];
    const ob_shore_grid strong = with_sources(job, *grid);
    grid->manning = strong.manning;
    if (job->staged->scene.params.grids[OB_SHORE_PARENT].manning_map) {
        OB_TRY(OB_ALLOCATE(job->roughness, shore_cell_count(grid), error));
        shore_vary_friction(grid, job->roughness);
    }
    OB_TRY(run_stage(job, "friction", &params, step_once, error));
    grid->manning = 0;
    grid->manning_map = NULL;
    grid->infiltration = strong.infiltration;
    return run_stage(job, "infiltration", &params, step_once, error);
}

/* The eastern series ends within the step. The late one changes within a few hundred ticks. */
static ob_status check_sides(stage_job *job, ob_error *error)
{
    ob_shore_params params = job->plain;
    const double lasting[] = {-job->step, 5 * job->step}, ending[] = {-job->step, job->step / 100};
    const double late[] = {LATE_TIME - 301 * TICK, LATE_TIME + 200 * TICK,
                           LATE_TIME + 203 * TICK + 5 * job->step};
    const int columns = params.grids[OB_SHORE_PARENT].nx;
    params.order = 2;
    params.boundaries[OB_SHORE_WEST].kind = OB_SHORE_OPEN;
    params.boundaries[OB_SHORE_EAST] =
        (ob_shore_boundary){OB_SHORE_SERIES, {2, 1, ending, job->levels + 1}};
    params.boundaries[OB_SHORE_SOUTH].kind = OB_SHORE_FREE;
    params.boundaries[OB_SHORE_NORTH] =
        (ob_shore_boundary){OB_SHORE_SERIES, {2, columns, lasting, job->levels}};
    OB_TRY(run_stage(job, "boundaries", &params, step_once, error));
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        params.boundaries[side] =
            (ob_shore_boundary){OB_SHORE_SERIES, {SERIES_SAMPLES, 1, late, job->levels}};
    OB_TRY(run_stage(job, STAGE_LATE, &params, step_late, error));

    /* One tide moves and one has ended. By now friction has halved the current beyond a free side.
     */
    ob_shore_grid *grid = &params.grids[OB_SHORE_PARENT];
    grid->manning =
        with_sources(job, *grid).manning * sqrt(10 * job->step / (LATE_TIME + 10 * job->step));
    params.boundaries[OB_SHORE_WEST].kind = params.boundaries[OB_SHORE_NORTH].kind = OB_SHORE_FREE;
    params.boundaries[OB_SHORE_EAST].kind = OB_SHORE_TIDE;
    params.boundaries[OB_SHORE_SOUTH] =
        (ob_shore_boundary){OB_SHORE_TIDE, {2, 1, ending, job->levels + 1}};
    return run_stage(job, "tide", &params, step_late, error);
}

static ob_status check_groups(stage_job *job, ob_error *error)
{
    ob_shore_params params = job->plain;
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        if (job->staged->scene.params.boundaries[side].kind == OB_SHORE_GROUPS)
            params.boundaries[side].kind = OB_SHORE_GROUPS;
    if (!shore_has_groups(&params))
        return OB_OK;
    ob_shore_grid *grid = &params.grids[OB_SHORE_PARENT];
    const size_t count = shore_cell_count(grid);
    OB_TRY(OB_ALLOCATE(job->flat_bed, 2 * count, error));
    for (size_t cell = 0; cell < 2 * count; cell++)
        job->flat_bed[cell] = cell < count ? -GROUPS_DEPTH : GROUPS_DEPTH;
    grid->bed = job->flat_bed;
    grid->depth = job->flat_bed + count;
    grid->discharge_x = grid->discharge_y = NULL;
    return run_stage(job, "groups", &params, step_late, error);
}

/* The zones reach a third of the way in, and at a late time their waves are still fading in. */
static ob_status check_dispersion(stage_job *job, ob_error *error)
{
    const shore_scene *scene = &job->staged->scene;
    if (!scene->params.dispersion.is_on)
        return OB_OK;
    ob_shore_params params = job->plain;
    ob_shore_dispersion *dispersion = &params.dispersion;
    params.order = 2;
    *dispersion = (ob_shore_dispersion){true, .sweeps = scene->params.dispersion.sweeps};
    OB_TRY(run_stage(job, "pressure", &params, step_once, error));
    OB_TRY(run_stage(job, "breaking", &params, step_twice, error));

    ob_shore_wave waves[SHORE_MADE_UP_WAVES];
    shore_make_up_waves(&params, job->depth, waves);
    dispersion->ramp = 1.5 * LATE_TIME;
    dispersion->end = OB_SHORE_MAX_TIME;
    for (ob_shore_side side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        dispersion->zones[side] = (ob_shore_zone){
            shore_side_length(&params.grids[OB_SHORE_PARENT], side ^ 2) / 3, side % 3 == 0};
    return run_stage(job, "zones", &params, step_late, error);
}

static ob_status check_together(stage_job *job, ob_error *error)
{
    const shore_scene *scene = &job->staged->scene;
    ob_shore_params params = job->plain;
    params.grid_count = scene->params.grid_count;
    params.order = scene->params.order;
    if (params.grid_count > 1)
        OB_TRY(run_stage(job, "nest", &params, step_once, error));
    params.hs_from = job->step / 10;
    if (params.keeps_maps)
        OB_TRY(run_stage(job, "maps", &params, step_twice, error));
    ob_shore_params unmapped = job->plain;
    unmapped.keeps_maps = false;
    if (scene->is_harsh)
        OB_TRY(run_stage(job, "clamping", &unmapped, step_too_far, error));
    if (scene->is_made_up && params.grids[OB_SHORE_PARENT].nx > 2)
        OB_TRY(run_stage(job, "instability", &params, step_unstable, error));
    return run_stage(job, "readings", &params, read_start, error);
}

static ob_status check_whole_step(stage_job *job, ob_error *error)
{
    const shore_scene *scene = &job->staged->scene;
    ob_shore_params params = job->plain;
    params.grid_count = scene->params.grid_count;
    params.order = scene->params.order;
    params.dispersion = scene->params.dispersion;
    for (int id = 0; id < params.grid_count; id++)
        params.grids[id] = with_sources(job, params.grids[id]);
    memcpy(params.boundaries, scene->params.boundaries, sizeof params.boundaries);
    return run_stage(job, "whole-step", &params, step_once, error);
}

typedef ob_status stage_group(stage_job *job, ob_error *error);

/* `groups` ends in NULL. */
static ob_status check_groups_of_stages(const shore_case *inputs, stage_group *const *groups,
                                        check_rows *rows, ob_error *error)
{
    shore_case staged = *inputs;
    staged.record.inputs = &staged;
    stage_job job = {&staged, .rows = rows};
    ob_status status = prepare(&job, error);
    for (; *groups && status == OB_OK; groups++)
        status = (*groups)(&job, error);
    for (int id = 0; id < OB_SHORE_MAX_GRIDS; id++)
        free(job.planes[id]);
    free(job.levels);
    free(job.flat_bed);
    free(job.roughness);
    return status;
}

ob_status shore_check_steps(model_case *current, model_variant *variant, ob_error *error)
{
    static stage_group *const all[] = {
        check_fluxes,   check_sources,    check_sides,      check_groups,
        check_together, check_dispersion, check_whole_step, NULL};
    /* A made-up deep sea adds nothing to the other coasts' hydrostatic stages. */
    const shore_scene *scene = &((const shore_case *)current->inputs)->scene;
    const int first = scene->is_made_up && scene->params.dispersion.is_on ? OB_COUNT(all) - 3 : 0;
    return check_groups_of_stages(current->inputs, all + first, &variant->rows, error);
}

ob_status shore_check_run(model_case *current, void *reference, int cascade, ob_error *error)
{
    (void)cascade;
    shore_add_step_row(reference, &current->variants->rows);
    return check_readings(current->variants->side, &current->variants->rows, error);
}

/* Single steps are sharper than a run, and quicker. */
ob_status shore_self_test(const model_case *current, ob_error *error)
{
    static stage_group *const brief[] = {check_groups, check_together, check_whole_step, NULL};
    static stage_group *const dispersive[] = {check_dispersion, check_whole_step, NULL};
    const shore_scene *scene = &((const shore_case *)current->inputs)->scene;
    shore_settings usual = SHORE_SETTINGS_DEFAULT;
    usual.scheme.keeps_maps = scene->params.keeps_maps;
    const bool is_dispersive = scene->params.dispersion.is_on;
    usual.scheme.dispersion = (ob_shore_dispersion){is_dispersive, .sweeps = is_dispersive ? 7 : 0};
    static const shore_made_up sea = {
        70, 19, 9, 7, 0.4, .west = OB_SHORE_OPEN, .is_deep = true, .zones = {9, -8}};
    static const shore_made_up coast = {70, 19, 9, 7, 0.4, .west = OB_SHORE_FREE};
    /* A planted fault is meant to be seen in the file. */
    if (scene->fault != SHORE_NO_FAULT)
        return OB_OK;
    const shore_request request = {current->run->call, &usual, .until = 1,
                                   .made_up = is_dispersive ? &sea : &coast};
    check_rows rows = check_rows_create(shore_model.stages);
    shore_case small;
    ob_status status = shore_case_create(current->run, &request, &small, error);
    small.record.run = current->run;
    if (status == OB_OK)
        status = check_groups_of_stages(&small, is_dispersive ? dispersive : brief, &rows, error);
    if (status == OB_OK)
        status = model_judge_self_test(&rows, error);
    check_rows_clear(&rows);
    shore_case_destroy(&small);
    return status;
}
