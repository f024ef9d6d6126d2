#include "models/shore/steps.h"

#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

#define STEP_ERROR 1e-6 /* devices of either precision find the rate in fp32 */
#define MOST_DOUBTFUL_WETNESS 0.01
#define MOST_SWITCHED 5e-5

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
    check_rows_add_number(job->rows, job->stage, "time_step", job->device.clock.allowed_step,
                          allowed, allowed, STEP_ERROR + TICK / allowed);
}

ob_status shore_step_once(stage_job *job, ob_error *error)
{
    compare_allowed_steps(job);
    OB_TRY(shore_approach(&job->device, &job->reference, OB_SHORE_MAX_TIME, error));
    return compare_states(job, error);
}

/* A variance needs two samples. */
ob_status shore_step_twice(stage_job *job, ob_error *error)
{
    OB_TRY(shore_approach(&job->device, &job->reference, OB_SHORE_MAX_TIME, error));
    return shore_step_once(job, error);
}

static void compare_clock(stage_job *job, const char *name, int64_t expected)
{
    check_rows_add_number(job->rows, job->stage, name, (double)job->device.clock.ticks,
                          (double)expected, 1, 0);
}

/* The device is restored to its own start at a late time, and takes a short step to an odd one. */
ob_status shore_step_late(stage_job *job, ob_error *error)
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
ob_status shore_step_too_far(stage_job *job, ob_error *error)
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
ob_status shore_step_unstable(stage_job *job, ob_error *error)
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

ob_status shore_look_at_step(stage_job *job, ob_error *error)
{
    (void)error;
    const double allowed = ref_shore_allowed_step(job->reference.reference);
    check_request request = {
        job->stage,
        "time_step",
        {&job->device.clock.allowed_step, true, &allowed, 1, .storage = OB_FORMAT_FP32},
        .tolerance = {.rel_l2 = STEP_ERROR, .max_over_rms = STEP_ERROR}};
    check_rows_keep_worst(job->rows, &request);
    return OB_OK;
}

ob_status shore_read_start(stage_job *job, ob_error *error)
{
    return shore_check_readings(&job->device, job->rows, error);
}

ob_status shore_run_stage(stage_job *job, const char *stage, const ob_shore_params *params,
                          stage_work *work, ob_error *error)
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
