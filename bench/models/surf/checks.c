/* The waters on which the surf's stages are checked: the case's own, made-up bores, and bores at a
 * late time. */
#include "core/memory.h"
#include "models/surf/model.h"

/* The reference follows this many cells of a case through steps, and a step at the least. */
enum { CHECKED_CELLS = 200000 };

/* Fewer lanes than rows and more; each map's reset; a clock too late for fp32. */
static const surf_prescription usual_bores[] = {
    {surf_bores, 70, 24, 24, 16, OB_SHORE_EAST, 13, 15, 1},
    {surf_bores, 48, 19, 24, 16, OB_SHORE_WEST, 100, 10, 0},
    {surf_bores, 57, 21, 24, 16, OB_SHORE_SOUTH, 33, 11, 1000003},
    {surf_bores, 44, 16, 24, 16, OB_SHORE_NORTH, 16, 10, 2},
    {0},
};

static ob_status follow_last_steps(surf_solver *solver, surf_checker *checker, ob_error *error)
{
    const surf_case *inputs = solver->inputs;
    const double rate = inputs->params.rate, cells = (double)inputs->params.nx * inputs->params.ny;
    const double last = round(inputs->shore.record.end * rate);
    const double steps = fmin(fmin(last, rate), ceil(CHECKED_CELLS / cells));
    OB_TRY(surf_advance_both(solver, NULL, (last - steps) / rate, error));
    checker->shore = solver->shore.shore;
    checker->surf = solver->surf;
    OB_TRY(surf_checker_open(checker, solver->shore.params->grids[OB_SHORE_PARENT].bed, error));
    OB_TRY(surf_checker_adopt(checker, error));
    for (int64_t step = (int64_t)(last - steps) + 1; step <= (int64_t)last; step++) {
        OB_TRY(surf_advance_both(solver, NULL, (double)step / rate, error));
        OB_TRY(surf_checker_compare(checker, error));
    }
    return OB_OK;
}

static ob_status check_own_water(const model_case *current, model_variant *variant, ob_error *error)
{
    void *side = NULL;
    surf_checker checker = {.rows = &variant->rows};
    ob_status status = surf_create_side(current, variant, &side, error);
    if (status == OB_OK)
        status = check_rows_catch_instability(&variant->rows, STAGE_END_TO_END,
                                              follow_last_steps(side, &checker, error));
    surf_checker_close(&checker);
    if (side)
        surf_destroy_side(side);
    return status;
}

typedef ob_status water_follower(surf_prescribed *water, surf_checker *checker, ob_error *error);

static ob_status follow_three_seconds(surf_prescribed *water, surf_checker *checker,
                                      ob_error *error)
{
    for (int step = 0; step <= 3 * water->plan.rate; step++) {
        OB_TRY(surf_prescribed_step(water, error));
        OB_TRY(surf_checker_compare(checker, error));
    }
    return OB_OK;
}

/* The shore runs up to the first step's time, and the surf must step on that very tick. */
static ob_status follow_late_step(surf_prescribed *water, surf_checker *checker, ob_error *error)
{
    const int64_t step = water->plan.first_second * water->plan.rate + 1;
    const double due = ref_surf_time(&checker->reference.params, step);
    checker->stage = STAGE_LATE;
    OB_TRY(surf_prescribed_pour(water, ob_shore_ticks(due) - 301, error));
    for (int early = 1; early >= 0; early--) {
        OB_TRY(ob_surf_advance(water->surf, due - early / OB_SHORE_TICKS_PER_SECOND, error));
        check_rows_add_number(checker->rows, STAGE_LATE, early ? "step_before" : "step",
                              (double)ob_surf_last_step(water->surf), (double)(step - early), 1, 0);
    }
    return surf_checker_compare(checker, error);
}

static ob_status check_prescribed(const model_case *current, const surf_prescription *plan,
                                  water_follower *follow, check_rows *rows, ob_error *error)
{
    const shore_case *inputs = current->inputs;
    surf_prescribed water;
    ob_status status =
        surf_prescribed_open(&water, current->run->device, &inputs->config, plan, error);
    surf_checker checker = {water.shore, water.surf, .rows = rows};
    if (status == OB_OK)
        status = surf_checker_open(&checker, water.bed, error);
    if (status == OB_OK)
        status = follow(&water, &checker, error);
    surf_checker_close(&checker);
    surf_prescribed_close(&water);
    return check_rows_catch_instability(rows, STAGE_LATE, status);
}

/* A case need not have breakers, so each also has the made-up ones. */
ob_status surf_check_kernels(model_case *current, model_variant *variant, ob_error *error)
{
    static const surf_prescription late = {surf_bores,    44, 9,  24,     16,
                                           OB_SHORE_WEST, 40, 11, 1000001};
    const surf_case *inputs = current->inputs;
    const surf_prescription *const lists[] = {usual_bores, inputs->more_bores};
    OB_TRY(check_own_water(current, variant, error));
    for (int i = 0; i < OB_COUNT(lists); i++) {
        for (const surf_prescription *plan = lists[i]; plan && plan->water; plan++) {
            OB_TRY(check_prescribed(current, plan, follow_three_seconds, &variant->rows, error));
            /* A covering case shows only its first failure. */
            if (current->run->covering && !check_rows_pass(&variant->rows, ALL_ROWS))
                return OB_OK;
        }
    }
    OB_TRY(check_prescribed(current, &late, follow_late_step, &variant->rows, error));
    return surf_check_sections(current->run->device, inputs->shore.config.precision, &variant->rows,
                               error);
}

/* By stages, since in a free run rounding could move a front and fail a sound device. */
ob_status surf_self_test(const model_case *current, ob_error *error)
{
    static const surf_prescription small = {surf_bores, 40, 6, 24, 16, OB_SHORE_EAST, 9, 10, 0};
    OB_TRY(shore_self_test(current, error));
    check_rows rows = check_rows_create(surf_model.stages);
    ob_status status = check_prescribed(current, &small, follow_three_seconds, &rows, error);
    if (status == OB_OK)
        status = model_judge_self_test(&rows, error);
    check_rows_clear(&rows);
    return status;
}
