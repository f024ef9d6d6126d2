#include "core/memory.h"
#include "models/shore/checks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Late enough that a time held in fp32 would fail by far. */
#define LATE_TIME 2e4
#define GROUPS_DEPTH 4.0 /* m */

enum { ROUGH_PLANES = 4, SERIES_SAMPLES = 2 };

typedef struct {
    shore_subject subject;
    ob_shore_params plain; /* the parent's rough water: first order, walls and no sources */
    double depth, step;    /* typical ones */
    double *planes[OB_SHORE_MAX_GRIDS], *levels, *flat_bed;
    check_rows *rows;
} bench;

/* Within 1 either way, a few cells long, and never the same twice. */
static double ripple(int i, int j, int kind)
{
    return 0.6 * sin(0.53 * i + 0.31 * j + 2.1 * kind) +
           0.4 * sin(0.37 * i - (0.71 + 0.1 * kind) * j);
}

/* Waves on the water, puddles on the land, and currents that are supercritical in places. */
static void roughen(ob_shore_grid *grid, double depth_scale, double *planes)
{
    const size_t count = (size_t)grid->nx * grid->ny;
    double *depth = planes, *qx = depth + count, *qy = qx + count, *wetness = qy + count;
    for (int j = 0, cell = 0; j < grid->ny; j++) {
        for (int i = 0; i < grid->nx; i++, cell++) {
            const double rest = grid->depth ? grid->depth[cell] : fmax(0, -grid->bed[cell]);
            const double h = fmax(0, rest + (0.2 * rest + 0.05 * depth_scale) * ripple(i, j, 0));
            const double critical = h * sqrt(OB_SHORE_GRAVITY * h);
            depth[cell] = (float)h;
            qx[cell] = (float)(1.3 * critical * ripple(i, j, 1));
            qy[cell] = (float)(1.3 * critical * ripple(i, j, 2));
            wetness[cell] = (float)(0.5 + 0.5 * ripple(i, j, 3));
        }
    }
    *grid = (ob_shore_grid){grid->nx,          grid->ny,          grid->dx,          grid->dy,
                            grid->x0,          grid->y0,          .bed = grid->bed,  .depth = depth,
                            .discharge_x = qx, .discharge_y = qy, .wetness = wetness};
}

static ob_status prepare(bench *job, ob_error *error)
{
    const ob_shore_params *given = job->subject.params;
    job->plain = *given;
    job->depth = ob_shore_scales_of(given).depth;
    for (int id = 0; id < given->grid_count; id++) {
        OB_TRY(OB_ALLOCATE(job->planes[id], ROUGH_PLANES * shore_cell_count(given, id), error));
        roughen(&job->plain.grids[id], job->depth, job->planes[id]);
    }
    const ob_shore_grid *parent = &given->grids[OB_SHORE_PARENT];
    job->step = 0.1 * fmin(parent->dx, parent->dy) / sqrt(OB_SHORE_GRAVITY * job->depth);
    job->plain.grid_count = job->plain.order = 1;
    job->plain.max_step = 1e4;
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        job->plain.boundaries[side] = (ob_shore_boundary){.kind = OB_SHORE_WALL};
    OB_TRY(OB_ALLOCATE(job->levels, SERIES_SAMPLES * parent->nx, error));
    for (int i = 0; i < SERIES_SAMPLES * parent->nx; i++)
        job->levels[i] = (float)(0.3 * job->depth * ripple(i, 0, 0));
    return OB_OK;
}

static ob_status step_and_compare(shore_pair *pair, const char *stage, check_rows *rows,
                                  ob_error *error)
{
    const double allowed = ref_shore_allowed_step(pair->reference);
    /* Devices of either precision find the rate in fp32. */
    check_rows_add_number(rows, stage, "time_step", pair->clock.allowed_step, allowed, allowed,
                          1e-6 + 1 / (allowed * OB_SHORE_TICKS_PER_SECOND));
    OB_TRY(shore_pair_step(pair, OB_SHORE_MAX_TIME, error));
    for (int id = 0; id < pair->subject.params->grid_count; id++) {
        OB_TRY(shore_pair_compare(pair, id, stage, OB_SHORE_ONE_STEP, rows, error));
        OB_TRY(shore_pair_compare_ledgers(pair, id, stage, OB_SHORE_ONE_STEP, rows, error));
    }
    return OB_OK;
}

/* The reference gets there in one long step, which leaves still water exactly still if its depth is
 * everywhere the same power of two. */
static ob_status step_late(shore_pair *pair, const char *stage, check_rows *rows, ob_error *error)
{
    OB_TRY(ref_shore_step(pair->reference, LATE_TIME, error));
    ob_shore_state state = {.ticks = ob_shore_ticks(LATE_TIME), .fields = {{pair->actual}}};
    OB_TRY(ob_shore_read(pair->shore, OB_SHORE_PARENT, OB_SHORE_DEPTH, pair->actual, error));
    OB_TRY(
        ob_shore_read_ledger(pair->shore, OB_SHORE_PARENT, &state.ledgers[OB_SHORE_PARENT], error));
    OB_TRY(ob_shore_restore(pair->shore, &state, error));
    OB_TRY(ob_shore_read_clock(pair->shore, &pair->clock, error));
    return step_and_compare(pair, stage, rows, error);
}

static ob_status check_stage_of(bench *job, const char *stage, const ob_shore_params *params,
                                ob_status (*work)(shore_pair *, const char *, check_rows *,
                                                  ob_error *),
                                ob_error *error)
{
    shore_subject subject = job->subject;
    subject.params = params;
    shore_pair pair;
    ob_status status = shore_pair_open(&subject, &pair, error);
    if (status == OB_OK)
        status = shore_check_stability(work(&pair, stage, job->rows, error), stage, job->rows);
    shore_pair_close(&pair);
    return status;
}

static ob_status check_fluxes(bench *job, ob_error *error)
{
    ob_shore_params params = job->plain;
    OB_TRY(check_stage_of(job, "flux", &params, step_and_compare, error));
    params.order = 2;
    params.limiter = OB_SHORE_MINMOD;
    OB_TRY(check_stage_of(job, "minmod", &params, step_and_compare, error));
    params.limiter = OB_SHORE_MC;
    return check_stage_of(job, "mc", &params, step_and_compare, error);
}

/* Each is made strong enough to change the water by a few per cent in one step. */
static ob_shore_grid with_sources(const bench *job, ob_shore_grid grid)
{
    const double speed = sqrt(OB_SHORE_GRAVITY * job->depth);
    grid.manning =
        fmin(1, sqrt(0.1 * pow(job->depth, 4.0 / 3) / (job->step * OB_SHORE_GRAVITY * speed)));
    grid.infiltration = fmin(1, 0.02 * job->depth / job->step);
    return grid;
}

static ob_status check_sources(bench *job, ob_error *error)
{
    ob_shore_params params = job->plain;
    ob_shore_grid *grid = &params.grids[OB_SHORE_PARENT];
    const ob_shore_grid strong = with_sources(job, *grid);
    grid->manning = strong.manning;
    OB_TRY(check_stage_of(job, "friction", &params, step_and_compare, error));
    grid->manning = 0;
    grid->infiltration = strong.infiltration;
    return check_stage_of(job, "infiltration", &params, step_and_compare, error);
}

static ob_status check_sides(bench *job, ob_error *error)
{
    ob_shore_params params = job->plain;
    ob_shore_grid *grid = &params.grids[OB_SHORE_PARENT];
    const double times[SERIES_SAMPLES] = {-job->step, 5 * job->step};
    params.order = 2;
    params.boundaries[OB_SHORE_WEST].kind = OB_SHORE_OPEN;
    params.boundaries[OB_SHORE_EAST] =
        (ob_shore_boundary){OB_SHORE_SERIES, {SERIES_SAMPLES, 1, times, job->levels}};
    params.boundaries[OB_SHORE_SOUTH].kind = OB_SHORE_FREE;
    params.boundaries[OB_SHORE_NORTH] =
        (ob_shore_boundary){OB_SHORE_SERIES, {SERIES_SAMPLES, grid->nx, times, job->levels}};
    return check_stage_of(job, "boundaries", &params, step_and_compare, error);
}

static ob_status check_groups(bench *job, ob_error *error)
{
    ob_shore_params params = job->plain;
    bool has_groups = false;
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++) {
        const bool is_entry = job->subject.params->boundaries[side].kind == OB_SHORE_GROUPS;
        params.boundaries[side].kind = is_entry ? OB_SHORE_GROUPS : OB_SHORE_WALL;
        has_groups |= is_entry;
    }
    if (!has_groups)
        return OB_OK;
    ob_shore_grid *grid = &params.grids[OB_SHORE_PARENT];
    OB_TRY(OB_ALLOCATE(job->flat_bed, shore_cell_count(&params, OB_SHORE_PARENT), error));
    for (int cell = 0; cell < grid->nx * grid->ny; cell++)
        job->flat_bed[cell] = -GROUPS_DEPTH;
    grid->bed = job->flat_bed;
    grid->depth = grid->discharge_x = grid->discharge_y = NULL;
    return check_stage_of(job, "groups", &params, step_late, error);
}

static ob_status check_all(bench *job, ob_error *error)
{
    OB_TRY(prepare(job, error));
    OB_TRY(check_fluxes(job, error));
    OB_TRY(check_sources(job, error));
    OB_TRY(check_sides(job, error));
    OB_TRY(check_groups(job, error));
    const ob_shore_params *given = job->subject.params;
    ob_shore_params params = job->plain;
    params.grid_count = given->grid_count;
    params.order = given->order;
    if (params.grid_count > 1)
        OB_TRY(check_stage_of(job, "nest", &params, step_and_compare, error));
    for (int id = 0; id < params.grid_count; id++)
        params.grids[id] = with_sources(job, params.grids[id]);
    memcpy(params.boundaries, given->boundaries, sizeof params.boundaries);
    return check_stage_of(job, "whole-step", &params, step_and_compare, error);
}

ob_status shore_check_stages(const shore_subject *subject, check_rows *rows, ob_error *error)
{
    bench job = {*subject, .rows = rows};
    const ob_status status = check_all(&job, error);
    for (int id = 0; id < OB_SHORE_MAX_GRIDS; id++)
        free(job.planes[id]);
    free(job.levels);
    free(job.flat_bed);
    return status;
}

ob_status shore_check_stability(ob_status status, const char *stage, check_rows *rows)
{
    if (status != OB_BAD_INPUT)
        return status;
    check_rows_add_number(rows, stage, "stability", NAN, 0, 1, 0);
    return OB_OK;
}
