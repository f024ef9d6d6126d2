#include "reference/shore/shore.h"

#include "core/memory.h"
#include "reference/shore/boundary.h"
#include "reference/shore/breaking.h"
#include "reference/shore/clock.h"
#include "reference/shore/ledger.h"
#include "reference/shore/maps.h"
#include "reference/shore/sources.h"
#include "reference/shore/stage.h"
#include "reference/shore/zones.h"

#include <stdlib.h>
#include <string.h>

struct ref_shore {
    ob_shore_params
        params; /* its series and waves point to the copies below; its grids are cleared */
    double *series[OB_SHORE_SIDE_COUNT];
    ob_shore_wave *waves;
    ref_grid grids[OB_SHORE_MAX_GRIDS];
    int64_t ticks;
    double rate; /* 1/s, that limits the parent's next step */
};

static ob_status copy_series(ob_shore_series *series, double **storage, ob_error *error)
{
    const size_t times = series->count, levels = times * series->columns;
    OB_TRY(OB_ALLOCATE(*storage, times + levels, error));
    series->times = memcpy(*storage, series->times, times * sizeof(double));
    series->levels = memcpy(*storage + times, series->levels, levels * sizeof(double));
    return OB_OK;
}

static ob_status copy_waves(ob_shore_dispersion *dispersion, ob_shore_wave **storage,
                            ob_error *error)
{
    OB_TRY(OB_ALLOCATE(*storage, dispersion->wave_count, error));
    dispersion->waves =
        memcpy(*storage, dispersion->waves, dispersion->wave_count * sizeof **storage);
    return OB_OK;
}

static ob_status measure_rate(ref_shore *shore, ob_error *error)
{
    shore->rate = 0;
    for (int id = 0; id < shore->params.grid_count; id++) {
        const ref_grid *grid = &shore->grids[id];
        int fastest;
        const double rate = ref_grid_rate(grid, &fastest);
        shore->rate =
            fmax(shore->rate, id == OB_SHORE_CHILD ? rate / shore->params.child_steps : rate);
        if (rate > OB_SHORE_MAX_RATE)
            return OB_FAIL(
                error, OB_BAD_INPUT,
                "the run is unstable at x = %g m, y = %g m, t = %g s; take shorter steps "
                "or smooth the bed there",
                ref_grid_centre(grid, 0, fastest % grid->size[0]),
                ref_grid_centre(grid, 1, fastest / grid->size[0]), ref_shore_time(shore));
    }
    return OB_OK;
}

static ob_status init(ref_shore *shore, const ob_shore_params *params, ob_error *error)
{
    shore->params = *params;
    memset(shore->params.grids, 0, sizeof shore->params.grids);
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        if (ob_shore_has_table(&params->boundaries[side]))
            OB_TRY(
                copy_series(&shore->params.boundaries[side].series, &shore->series[side], error));
    if (params->dispersion.is_on && params->dispersion.wave_count > 0)
        OB_TRY(copy_waves(&shore->params.dispersion, &shore->waves, error));
    for (int id = 0; id < params->grid_count; id++) {
        ref_grid *grid = &shore->grids[id];
        OB_TRY(ref_grid_init(grid, params, id, error));
        const ob_shore_ledger first = ref_ledger_read(grid);
        grid->ledger.initial = first.volume;
        grid->ledger.initial_energy = first.energy;
        if (params->keeps_maps)
            ref_maps_keep_speeds(grid);
    }
    return measure_rate(shore, error);
}

ob_status ref_shore_create(const ob_shore_params *params, ref_shore **created, ob_error *error)
{
    *created = NULL;
    OB_TRY(ob_shore_params_check(params, error));
    OB_TRY(OB_ALLOCATE(*created, 1, error));
    const ob_status status = init(*created, params, error);
    if (status != OB_OK)
        ref_shore_destroy(created);
    return status;
}

void ref_shore_destroy(ref_shore **handle)
{
    ref_shore *shore = *handle;
    if (!shore)
        return;
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        free(shore->series[side]);
    for (int id = 0; id < OB_SHORE_MAX_GRIDS; id++)
        ref_grid_release(&shore->grids[id]);
    free(shore->waves);
    free(shore);
    *handle = NULL;
}

void ref_shore_use_naive_slope(ref_shore *shore)
{
    for (int id = 0; id < OB_SHORE_MAX_GRIDS; id++)
        shore->grids[id].has_naive_slope = true;
}

void ref_shore_set_time(ref_shore *shore, double time)
{
    shore->ticks = ref_clock_ticks(time);
}

double ref_shore_time(const ref_shore *shore)
{
    return ref_clock_seconds(shore->ticks);
}

static int64_t allowed_ticks(const ref_shore *shore)
{
    const ob_shore_params *params = &shore->params;
    const double limit = shore->rate > 0 ? params->courant / shore->rate : INFINITY;
    return (int64_t)(fmin(params->max_step, limit) * OB_SHORE_TICKS_PER_SECOND);
}

double ref_shore_allowed_step(const ref_shore *shore)
{
    return ref_clock_seconds(allowed_ticks(shore));
}

static void average_with_start(ref_grid *grid)
{
    for (int index = 0; index < ref_grid_count(grid); index++) {
        if (ref_grid_in_rim(grid, index))
            continue;
        ref_cell *cell = &grid->cells[index];
        const ref_cell *start = &grid->before[index];
        cell->depth = (start->depth + cell->depth) / 2;
        cell->discharge[0] = (start->discharge[0] + cell->discharge[0]) / 2;
        cell->discharge[1] = (start->discharge[1] + cell->discharge[1]) / 2;
        ref_cell_settle(cell, grid->bed[index]);
    }
}

/* A step of dt that ends at a `fraction` of the parent's. Only the parent depends on the time. */
static void step_grid(ref_shore *shore, ob_shore_grid_id id, double dt, double fraction)
{
    ref_grid *grid = &shore->grids[id];
    const double time = ref_shore_time(shore);
    memcpy(grid->before, grid->cells, ref_grid_count(grid) * sizeof *grid->cells);
    ref_stage_advance(grid, &shore->params, time, 0, dt);
    if (id == OB_SHORE_CHILD)
        ref_boundary_set_rim(grid, &shore->grids[OB_SHORE_PARENT], fraction);
    if (shore->params.order == 2) {
        ref_stage_advance(grid, &shore->params, time, 1, dt);
        average_with_start(grid);
    }
    ref_sources_apply(grid, shore->params.fixed_wetness, dt);
    if (grid->columns) {
        ref_breaking_update(grid, dt);
        ref_zones_relax(grid, &shore->params.dispersion, time + dt, dt);
    }
    ref_maps_keep_depths(grid);
}

static void keep_maps(ref_shore *shore, double dt)
{
    const double measured =
        ref_clock_seconds(shore->ticks - ref_clock_ticks(shore->params.hs_from));
    for (int id = 0; id < shore->params.grid_count; id++) {
        ref_maps_keep_speeds(&shore->grids[id]);
        if (measured > 0)
            ref_maps_keep_levels(&shore->grids[id], fmin(1, dt / measured));
    }
}

static ob_status step_ticks(ref_shore *shore, int64_t ticks, ob_error *error)
{
    const double dt = ref_clock_seconds(ticks);
    step_grid(shore, OB_SHORE_PARENT, dt, 1);
    const int steps = shore->params.grid_count > 1 ? shore->params.child_steps : 0;
    for (int k = 1; k <= steps; k++)
        step_grid(shore, OB_SHORE_CHILD, dt / steps, (double)k / steps);
    shore->ticks += ticks;
    if (shore->params.keeps_maps)
        keep_maps(shore, dt);
    return measure_rate(shore, error);
}

static ob_status check_target(const ref_shore *shore, double time, ob_error *error)
{
    if (fabs(time) <= OB_SHORE_MAX_TIME && ref_clock_round(time) >= ref_shore_time(shore))
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT, "the shore cannot go to %g s; give a time from %g to %g s",
                   time, ref_shore_time(shore), OB_SHORE_MAX_TIME);
}

ob_status ref_shore_step(ref_shore *shore, double dt, ob_error *error)
{
    OB_TRY(check_target(shore, ref_shore_time(shore) + dt, error));
    const int64_t ticks = ref_clock_ticks(dt);
    return ticks > 0 ? step_ticks(shore, ticks, error) : OB_OK;
}

ob_status ref_shore_advance(ref_shore *shore, double time, ob_error *error)
{
    OB_TRY(check_target(shore, time, error));
    /* A run that went unstable allows no step, and must fail again rather than hang. */
    OB_TRY(measure_rate(shore, error));
    const int64_t end = ref_clock_ticks(time);
    while (shore->ticks < end) {
        const int64_t allowed = allowed_ticks(shore), left = end - shore->ticks;
        OB_TRY(step_ticks(shore, allowed < left ? allowed : left, error));
    }
    return OB_OK;
}

void ref_shore_read(const ref_shore *shore, ob_shore_grid_id grid, ob_shore_field field,
                    double *values)
{
    const ref_grid *source = &shore->grids[grid];
    for (int index = 0; index < ref_grid_count(source); index++) {
        const ref_cell *cell = &source->cells[index];
        const ref_cell_maps maps = source->maps ? source->maps[index] : (ref_cell_maps){0};
        const ref_column column = source->columns ? source->columns[index] : (ref_column){0};
        const double fields[OB_SHORE_FIELD_COUNT] = {
            [OB_SHORE_DEPTH] = cell->depth,
            [OB_SHORE_DISCHARGE_X] = cell->discharge[0],
            [OB_SHORE_DISCHARGE_Y] = cell->discharge[1],
            [OB_SHORE_WETNESS] = source->wetness[index],
            [OB_SHORE_MAX_DEPTH] = source->max_depth[index],
            [OB_SHORE_MAX_SPEED] = maps.max_speed,
            [OB_SHORE_MEAN_ELEVATION] = maps.mean,
            [OB_SHORE_ELEVATION_VARIANCE] = maps.variance,
            [OB_SHORE_PRESSURE] = column.pressure,
            [OB_SHORE_FIRST_PRESSURE] = column.first_pressure,
            [OB_SHORE_BREAKING] = column.timer,
            [OB_SHORE_LEVEL] = cell->depth + source->bed[index],
            [OB_SHORE_VELOCITY_X] = ref_cell_velocity(cell, source->bed[index], 0),
            [OB_SHORE_VELOCITY_Y] = ref_cell_velocity(cell, source->bed[index], 1),
            [OB_SHORE_HS] = 4 * sqrt(maps.variance),
        };
        values[index] = fields[field];
    }
}

ob_shore_ledger ref_shore_ledger(const ref_shore *shore, ob_shore_grid_id grid)
{
    return ref_ledger_read(&shore->grids[grid]);
}

double ref_shore_gauge(const ref_shore *shore, ob_shore_grid_id grid, double x, double y)
{
    return ref_grid_sample(&shore->grids[grid], x, y, 1).level;
}

double ref_shore_runup_of(const double *bed, const double *max_depth, int count, double threshold)
{
    double ground = 0, depth = 0;
    for (int index = 0; index < count; index++) {
        if (bed[index] <= 0 || max_depth[index] <= threshold)
            continue;
        if (bed[index] > ground || (bed[index] == ground && max_depth[index] > depth)) {
            ground = bed[index];
            depth = max_depth[index];
        }
    }
    return ground + depth;
}

double ref_shore_runup(const ref_shore *shore, ob_shore_grid_id grid)
{
    const ref_grid *source = &shore->grids[grid];
    return ref_shore_runup_of(source->bed, source->max_depth, ref_grid_count(source),
                              shore->params.runup_depth);
}
