/* One step with each part of the scheme on its own, from rough water over the case's bed. */
#include "core/memory.h"
#include "models/shore/steps.h"

#include <stdlib.h>
#include <string.h>

#define GROUPS_DEPTH 4.0 /* m */
#define PLATEAU 64.0     /* m */

enum { SERIES_SAMPLES = 3 };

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
    OB_TRY(shore_run_stage(job, "flux", &params, shore_step_once, error));
    params.order = 2;
    params.limiter = OB_SHORE_MINMOD;
    OB_TRY(shore_run_stage(job, "minmod", &params, shore_step_once, error));
    params.limiter = OB_SHORE_MC;
    return shore_run_stage(job, "mc", &params, shore_step_once, error);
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
    OB_TRY(shore_run_stage(job, "friction", &params, shore_step_once, error));
    grid->manning = 0;
    grid->manning_map = NULL;
    grid->infiltration = strong.infiltration;
    return shore_run_stage(job, "infiltration", &params, shore_step_once, error);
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
    OB_TRY(shore_run_stage(job, "boundaries", &params, shore_step_once, error));
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        params.boundaries[side] =
            (ob_shore_boundary){OB_SHORE_SERIES, {SERIES_SAMPLES, 1, late, job->levels}};
    OB_TRY(shore_run_stage(job, STAGE_LATE, &params, shore_step_late, error));

    /* One tide moves and one has ended. By now friction has halved the current beyond a free side.
     */
    ob_shore_grid *grid = &params.grids[OB_SHORE_PARENT];
    grid->manning =
        with_sources(job, *grid).manning * sqrt(10 * job->step / (LATE_TIME + 10 * job->step));
    params.boundaries[OB_SHORE_WEST].kind = params.boundaries[OB_SHORE_NORTH].kind = OB_SHORE_FREE;
    params.boundaries[OB_SHORE_EAST].kind = OB_SHORE_TIDE;
    params.boundaries[OB_SHORE_SOUTH] =
        (ob_shore_boundary){OB_SHORE_TIDE, {2, 1, ending, job->levels + 1}};
    return shore_run_stage(job, "tide", &params, shore_step_late, error);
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
    return shore_run_stage(job, "groups", &params, shore_step_late, error);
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
    OB_TRY(shore_run_stage(job, "pressure", &params, shore_step_once, error));
    OB_TRY(shore_run_stage(job, "breaking", &params, shore_step_twice, error));

    ob_shore_wave waves[SHORE_MADE_UP_WAVES];
    shore_make_up_waves(&params, job->depth, waves);
    dispersion->ramp = 1.5 * LATE_TIME;
    dispersion->end = OB_SHORE_MAX_TIME;
    for (ob_shore_side side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        dispersion->zones[side] = (ob_shore_zone){
            shore_side_length(&params.grids[OB_SHORE_PARENT], side ^ 2) / 3, side % 3 == 0};
    return shore_run_stage(job, "zones", &params, shore_step_late, error);
}

/* One film on a high plateau sets the step: beside a pit on each hand, in the corners, where there
 * is no neighbour to fall to, and just too thin to count. */
static ob_status check_films(stage_job *job, ob_error *error)
{
    ob_shore_params params = job->plain;
    ob_shore_grid *grid = &params.grids[OB_SHORE_PARENT];
    const int nx = grid->nx, count = nx * grid->ny, low = nx + 1, high = count - 1 - low;
    const int films[][2] = {{low, low - 1}, {low, 1},       {high, high + 1}, {high, high + nx},
                            {0, count - 1}, {count - 1, 0}, {low, low + 1}};
    if (!job->staged->scene.is_made_up || nx < 4 || grid->ny < 4)
        return OB_OK;
    double *bed = NULL;
    ob_status status = OB_ALLOCATE(bed, 2 * (size_t)count, error);
    *grid = (ob_shore_grid){nx, grid->ny, grid->dx, grid->dy, .bed = bed, .depth = bed + count};
    for (int i = 0; i < OB_COUNT(films) && status == OB_OK; i++) {
        for (int cell = 0; cell < 2 * count; cell++)
            bed[cell] = cell < count ? PLATEAU - (cell == films[i][1]) : 0;
        bed[count + films[i][0]] =
            PLATEAU * OB_SHORE_DRY_SHARE * (i + 1 < OB_COUNT(films) ? 1 + 0x1p-10 : 1);
        status = shore_run_stage(job, "films", &params, shore_look_at_step, error);
    }
    free(bed);
    return status;
}

static ob_status check_together(stage_job *job, ob_error *error)
{
    const shore_scene *scene = &job->staged->scene;
    ob_shore_params params = job->plain;
    params.grid_count = scene->params.grid_count;
    params.order = scene->params.order;
    if (params.grid_count > 1)
        OB_TRY(shore_run_stage(job, "nest", &params, shore_step_once, error));
    params.hs_from = job->step / 10;
    if (params.keeps_maps)
        OB_TRY(shore_run_stage(job, "maps", &params, shore_step_twice, error));
    ob_shore_params unmapped = job->plain;
    unmapped.keeps_maps = false;
    if (scene->is_harsh)
        OB_TRY(shore_run_stage(job, "clamping", &unmapped, shore_step_too_far, error));
    if (scene->is_made_up && params.grids[OB_SHORE_PARENT].nx > 2)
        OB_TRY(shore_run_stage(job, "instability", &params, shore_step_unstable, error));
    return shore_run_stage(job, "readings", &params, shore_read_start, error);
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
    return shore_run_stage(job, "whole-step", &params, shore_step_once, error);
}

/* `groups` ends in NULL. */
static ob_status check_groups_of_stages(const shore_case *inputs, stage_work *const *groups,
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
    static stage_work *const all[] = {check_fluxes,     check_films,      check_sources,
                                      check_sides,      check_groups,     check_together,
                                      check_dispersion, check_whole_step, NULL};
    /* A made-up deep sea adds nothing to the other coasts' hydrostatic stages. */
    const shore_scene *scene = &((const shore_case *)current->inputs)->scene;
    const int first = scene->is_made_up && scene->params.dispersion.is_on ? OB_COUNT(all) - 3 : 0;
    return check_groups_of_stages(current->inputs, all + first, &variant->rows, error);
}

ob_status shore_check_run(model_case *current, void *reference, int cascade, ob_error *error)
{
    (void)cascade;
    shore_add_step_row(reference, &current->variants->rows);
    return shore_check_readings(current->variants->side, &current->variants->rows, error);
}

/* Single steps are sharper than a run, and quicker. */
ob_status shore_self_test(const model_case *current, ob_error *error)
{
    static stage_work *const brief[] = {check_groups, check_together, check_whole_step, NULL};
    static stage_work *const dispersive[] = {check_dispersion, check_whole_step, NULL};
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
