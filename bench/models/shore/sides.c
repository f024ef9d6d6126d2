#include "models/shore/sides.h"

#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

enum { PROGRESS_STEPS = 1000 };

/* A device whose steps are on average this many times too short has failed, and may never finish.
 */
enum { MOST_STEP_RATIO = 4, LEAST_AVERAGED_STEPS = 100 };

static ob_status open_on_device(shore_solver *solver, const ob_shore_params *params,
                                ob_error *error)
{
    const shore_case *inputs = solver->inputs;
    OB_TRY(shore_create_on_device(inputs->record.run->device, params, &inputs->config,
                                  inputs->scene.fault, &solver->shore, error));
    return ob_shore_read_clock(solver->shore, &solver->clock, error);
}

ob_status shore_solver_open(shore_solver *solver, const shore_case *inputs,
                            const ob_shore_params *params, bool is_reference, ob_error *error)
{
    const bool is_double = is_reference || inputs->config.precision == OB_FP64;
    *solver = (shore_solver){inputs, params, .format = is_double ? OB_FORMAT_FP64 : OB_FORMAT_FP32,
                             .ledger_ticks = {-1, -1}};
    const size_t parent = shore_cell_count(&params->grids[OB_SHORE_PARENT]);
    const size_t child = shore_cell_count(&params->grids[OB_SHORE_CHILD]);
    if (is_reference) {
        /* Beside a device, a planted fault is the device's alone. */
        const shore_fault fault = inputs->record.run->device ? SHORE_NO_FAULT : inputs->scene.fault;
        OB_TRY(ob_host_require((parent + child) * SHORE_REFERENCE_CELL_BYTES, error));
        OB_TRY(shore_create_reference(params, fault, &solver->reference, error));
    } else {
        /* Skipping dry ground may not change a bit, so a rerun does the other. */
        const model_variant *variant = inputs->record.variants;
        ob_shore_params chosen = *params;
        chosen.skip_dry ^= variant && variant->is_rerun;
        OB_TRY(open_on_device(solver, &chosen, error));
    }
    return OB_ALLOCATE(solver->values, parent > child ? parent : child, error);
}

void shore_solver_close(shore_solver *solver)
{
    ob_shore_destroy(&solver->shore);
    ref_shore_destroy(&solver->reference);
    free(solver->values);
    *solver = (shore_solver){0};
}

static double seconds_of(int64_t ticks)
{
    return (double)ticks / OB_SHORE_TICKS_PER_SECOND;
}

static double due_step(const shore_solver *reference, double seconds)
{
    const double allowed = reference->tally.next_allowed;
    return fmin(allowed > 0 ? allowed : ref_shore_allowed_step(reference->reference),
                seconds_of(ob_shore_ticks(seconds) - reference->clock.ticks));
}

static ob_status step_reference(shore_solver *solver, double step, ob_error *error)
{
    OB_TRY(ref_shore_step(solver->reference, step, error));
    solver->clock.ticks += ob_shore_ticks(step);
    solver->clock.time = ref_shore_time(solver->reference);
    solver->clock.steps++;
    return OB_OK;
}

#define STEP_TOLERANCE 1e-3

static void tally_step(shore_step_tally *tally, double taken, double due)
{
    const double off = fabs(taken / due - 1);
    tally->count++;
    tally->taken += taken;
    tally->due += due;
    tally->doubtful += tally->next_allowed > 0;
    if (tally->worst_due == 0 || off > fabs(tally->worst_taken / tally->worst_due - 1)) {
        tally->worst_taken = taken;
        tally->worst_due = due;
    }
}

void shore_add_step_row(const shore_solver *reference, check_rows *rows)
{
    const shore_step_tally *tally = &reference->tally;
    check_request request = {
        STAGE_END_TO_END,
        "time_step",
        {&tally->worst_taken, true, &tally->worst_due, 1, .storage = OB_FORMAT_FP32},
        {.rel_l2 = STEP_TOLERANCE, .max_over_rms = STEP_TOLERANCE},
        .excused = {"set by thin films", tally->doubtful, .most = 1}};
    const ob_norms norms = ob_measure(&request.comparison);
    request.comparison.count = tally->count;
    check_rows_add_measured(rows, &request, &norms);
}

static ob_status allow_from_fields(const shore_solver *device, double **planes, double *allowed,
                                   ob_error *error)
{
    ob_shore_params now = *device->params;
    now.dispersion.is_on = false;
    memset(now.boundaries, 0, sizeof now.boundaries);
    for (int id = 0; id < now.grid_count; id++) {
        ob_shore_grid *grid = &now.grids[id];
        const size_t count = shore_cell_count(grid);
        OB_TRY(OB_ALLOCATE(planes[id], 3 * count, error));
        for (int field = OB_SHORE_DEPTH; field <= OB_SHORE_DISCHARGE_Y; field++)
            OB_TRY(ob_shore_read(device->shore, id, field, planes[id] + field * count, error));
        grid->depth = planes[id];
        grid->discharge_x = planes[id] + count;
        grid->discharge_y = planes[id] + 2 * count;
    }
    ref_shore *copy = NULL;
    OB_TRY(ref_shore_create(&now, &copy, error));
    *allowed = ref_shore_allowed_step(copy);
    ref_shore_destroy(&copy);
    return OB_OK;
}

/* The fastest cell sets a step, and may be a thin film, whose velocity is mostly rounding. Where
 * the two sides then differ, the reference works the next step out from the device's fields. */
static ob_status foresee_step(const shore_solver *device, shore_solver *reference, ob_error *error)
{
    const double own = ref_shore_allowed_step(reference->reference);
    reference->tally.next_allowed = 0;
    if (fabs(device->clock.allowed_step / own - 1) <= STEP_TOLERANCE / 2)
        return OB_OK;
    double *planes[OB_SHORE_MAX_GRIDS] = {0};
    const ob_status status =
        allow_from_fields(device, planes, &reference->tally.next_allowed, error);
    for (int id = 0; id < OB_SHORE_MAX_GRIDS; id++)
        free(planes[id]);
    return status;
}

ob_status shore_follow(const shore_solver *device, shore_solver *reference, double seconds,
                       ob_error *error)
{
    shore_step_tally *tally = &reference->tally;
    if (device->clock.steps != reference->clock.steps + 1 ||
        device->clock.ticks > ob_shore_ticks(seconds))
        return OB_FAIL(error, OB_BAD_INPUT, "the device's clock is wrong at t = %g s",
                       device->clock.time);
    const double taken = seconds_of(device->clock.ticks - reference->clock.ticks);
    tally_step(tally, taken, due_step(reference, seconds));
    if (tally->count > LEAST_AVERAGED_STEPS && tally->due > MOST_STEP_RATIO * tally->taken)
        return OB_FAIL(error, OB_BAD_INPUT, "the device's steps have collapsed");
    OB_TRY(step_reference(reference, taken, error));
    return foresee_step(device, reference, error);
}

ob_status shore_approach(shore_solver *device, shore_solver *reference, double seconds,
                         ob_error *error)
{
    if (!device)
        return step_reference(reference, due_step(reference, seconds), error);
    if (reference)
        device->clock.allowed_step = INFINITY;
    OB_TRY(ob_shore_approach(device->shore, seconds, &device->clock, error));
    return reference ? shore_follow(device, reference, seconds, error) : OB_OK;
}

ob_status shore_show_progress(const shore_solver *solver, ob_error *error)
{
    const model_case *current = &solver->inputs->record;
    const double time = solver->clock.time, end = fmax(time, current->end);
    char label[64];
    snprintf(label, sizeof label, "t = %.4g of %.4g s", time, end);
    return model_progress(current, label, lround(PROGRESS_STEPS * time / end), PROGRESS_STEPS,
                          error);
}

ob_status shore_advance_both(void *device, void *reference, double seconds, ob_error *error)
{
    const shore_solver *leader = device ? device : reference;
    while (leader->clock.ticks < ob_shore_ticks(seconds)) {
        OB_TRY(shore_approach(device, reference, seconds, error));
        OB_TRY(shore_show_progress(leader, error));
    }
    return OB_OK;
}

ob_status shore_advance_side(void *side, int cascade, double seconds, ob_error *error)
{
    (void)cascade;
    return ((shore_solver *)side)->shore ? shore_advance_both(side, NULL, seconds, error)
                                         : shore_advance_both(NULL, side, seconds, error);
}

ob_status shore_solver_restore(shore_solver *solver, const ob_shore_state *state, ob_error *error)
{
    solver->ledger_ticks[OB_SHORE_PARENT] = solver->ledger_ticks[OB_SHORE_CHILD] = -1;
    OB_TRY(ob_shore_restore(solver->shore, state, error));
    return ob_shore_read_clock(solver->shore, &solver->clock, error);
}

double *shore_ledger_entry(ob_shore_ledger *ledger, int id)
{
    double *const entries[] = {&ledger->volume,      &ledger->in,        &ledger->out,
                               &ledger->infiltrated, &ledger->clamped,   &ledger->relaxed,
                               &ledger->energy,      &ledger->energy_in, &ledger->energy_out};
    return entries[id - SHORE_VOLUME];
}

double shore_ledger_residual(const ob_shore_ledger *ledger)
{
    return ledger->volume - (ledger->initial + ledger->in - ledger->out - ledger->infiltrated +
                             ledger->clamped + ledger->relaxed);
}

static ob_status read_ledger(shore_solver *solver, const model_field *field, ob_error *error)
{
    ob_shore_ledger *ledger = &solver->ledgers[field->grid];
    if (solver->reference)
        *ledger = ref_shore_ledger(solver->reference, field->grid);
    else if (solver->ledger_ticks[field->grid] != solver->clock.ticks)
        OB_TRY(ob_shore_read_ledger(solver->shore, field->grid, ledger, error));
    solver->ledger_ticks[field->grid] = solver->clock.ticks;
    /* A residual is held to 0, and not to the reference's, which could hide a shared leak. */
    const double residual = solver->shore ? shore_ledger_residual(ledger) : 0;
    *solver->values =
        field->id == SHORE_VOLUME_RESIDUAL ? residual : *shore_ledger_entry(ledger, field->id);
    return OB_OK;
}

static ob_status read_runup(shore_solver *solver, ob_shore_grid_id grid, ob_error *error)
{
    ob_shore_runup runup = {0};
    if (solver->shore)
        OB_TRY(ob_shore_read_runup(solver->shore, grid, &runup, error));
    *solver->values = solver->shore ? runup.height : ref_shore_runup(solver->reference, grid);
    return OB_OK;
}

ob_status shore_read_side(void *side, int cascade, const model_field *field, model_values *read,
                          ob_error *error)
{
    (void)cascade;
    shore_solver *solver = side;
    *read = (model_values){solver->values, true, solver->format};
    if (field->id == SHORE_STEPS)
        *solver->values = (double)solver->clock.steps;
    else if (field->id == SHORE_RUNUP)
        return read_runup(solver, field->grid, error);
    else if (field->id >= SHORE_VOLUME)
        return read_ledger(solver, field, error);
    else if (solver->shore)
        return ob_shore_read(solver->shore, field->grid, field->id, solver->values, error);
    else
        ref_shore_read(solver->reference, field->grid, field->id, solver->values);
    return OB_OK;
}

ob_status shore_create_side(const model_case *current, const model_variant *variant, void **side,
                            ob_error *error)
{
    const shore_case *inputs = current->inputs;
    shore_solver *solver = NULL;
    OB_TRY(OB_ALLOCATE(solver, 1, error));
    *side = solver;
    return shore_solver_open(solver, inputs, &inputs->scene.params, !variant, error);
}

void shore_destroy_side(void *side)
{
    shore_solver_close(side);
    free(side);
}
