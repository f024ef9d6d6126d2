/* Verification must find faults. Each one in a kernel costs a build, so those are few; the mutation
 * benchmark has the many. */
#include "models/surf/model.h"
#include "surf/fixture.h"

static const struct {
    const char *stage, *find, *replace;
    ob_status self_test;
} faults[] = {
    /* The peel hears only the next lanes, as when it is triggered from the frame before. */
    {"arrive", "hop < hops", "hop < 1", OB_DEVICE_FAILED},
    {"late-time", "clock->time == due", "clock->time % (1L << 40) == due", OB_OK},
};

static ob_error error;

START_TEST(a_fault_in_a_kernel_is_found_at_its_stage)
{
    ob_source_edit edit = {.find = faults[_i].find, .replace = faults[_i].replace};
    fixture_device()->edit = &edit;
    const fixture_verdict *verdict = fixture_verify_preset(&surf_model, "basin", 16, 0.1);
    fixture_device()->edit = NULL;
    ck_assert_int_gt(edit.applied, 0);
    assert_blamed(&verdict->rows, faults[_i].stage, "");
    ck_assert_int_eq(verdict->self_test, faults[_i].self_test);
}
END_TEST

static ob_status create_with_foam(const model_case *current, const model_variant *variant,
                                  void **side, ob_error *failure)
{
    OB_TRY(surf_create_side(current, variant, side, failure));
    surf_solver *solver = *side;
    for (size_t i = 0; i < ob_surf_extent_size(&solver->inputs->params, OB_SURF_PER_CELL); i++)
        solver->values[i] = 0.5;
    const double *const fields[OB_SURF_FIELD_COUNT] = {[OB_SURF_FOAM_FILM] = solver->values};
    return ob_surf_restore(solver->surf, 0, fields, failure);
}

START_TEST(a_wrong_start_fails_there_and_in_the_free_run)
{
    model faulty = surf_model;
    faulty.device.create = create_with_foam;
    const check_rows *rows = &fixture_verify_preset(&faulty, "basin", 16, 0.1)->rows;
    assert_blamed(rows, "initial", "foam_film");
    ck_assert(!check_rows_pass(rows, (check_filter){.stage = "end-to-end"}));
    /* Every sample of the film is far enough out to be excused, and that is too many. */
    int refused = 0;
    for (const check_row *row = rows->rows; row < rows->rows + rows->count; row++)
        refused +=
            row->excused.count == row->samples && row->verdict.rel_l2 == 0 && !row->verdict.pass;
    ck_assert_int_eq(refused, 1);
}
END_TEST

START_TEST(one_wrong_value_in_any_field_is_found)
{
    surf_prescribed *prescribed =
        fixture_prescribe((surf_prescription){surf_bores, 40, 8, 24, 16, OB_SHORE_WEST, 8, 10, 0});
    fixture_run(prescribed, 1.5);
    check_rows rows = check_rows_create(surf_model.stages);
    surf_checker checker = {prescribed->shore, prescribed->surf, .rows = &rows};
    ASSERT_OK(surf_checker_open(&checker, prescribed->bed, &error));
    ASSERT_OK(surf_checker_adopt(&checker, &error));
    for (int field = 0; field < OB_SURF_FIELD_COUNT; field++) {
        fixture_run(prescribed, 0.1);
        double *fields[OB_SURF_FIELD_COUNT];
        for (int other = 0; other < OB_SURF_FIELD_COUNT; other++)
            fields[other] = (double *)fixture_read(prescribed->surf, other);
        const int64_t step = ob_surf_last_step(prescribed->surf);
        const bool is_link = field == OB_SURF_FRONT_NEXT,
                   is_clock = ob_surf_fields[field].empty == OB_SURF_NEVER;
        fields[field][4] =
            is_link ? fields[field][4] == 0 : fields[field][4] + (is_clock ? 0.125 : 0.01);
        ASSERT_OK(ob_surf_restore(prescribed->surf, step, (const double *const *)fields, &error));

        ASSERT_OK(surf_checker_compare(&checker, &error));
        assert_blamed(&rows, ob_surf_stage_names[ob_surf_fields[field].stage],
                      ob_surf_fields[field].info.name);
        check_rows_clear(&rows);
    }
    surf_checker_close(&checker);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, one_wrong_value_in_any_field_is_found);
    tcase_add_test(tests, a_wrong_start_fails_there_and_in_the_free_run);
    tcase_add_loop_test(tests, a_fault_in_a_kernel_is_found_at_its_stage, 0, OB_COUNT(faults));
}
