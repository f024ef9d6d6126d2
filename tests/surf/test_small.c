/* Every kernel of the surf on a few cells, for test_oclgrind.py. */
#include "models/surf/model.h"
#include "surf/fixture.h"
#include "surf/section.h"

static ob_error error;

START_TEST(a_plunge_agrees_with_the_reference)
{
    const ob_shore_side sea = _i ? OB_SHORE_SOUTH : OB_SHORE_EAST;
    surf_prescribed *prescribed =
        fixture_prescribe((surf_prescription){surf_bores, 25, 3, 24, 16, sea, _i ? 2 : 5, 10, 1});
    check_rows rows = check_rows_create(NULL);
    surf_checker checker = {prescribed->shore, prescribed->surf, .rows = &rows};
    ASSERT_OK(surf_checker_open(&checker, prescribed->bed, &error));
    fixture_run(prescribed, 0.1);
    for (int step = 0; step < 13; step++) {
        ASSERT_OK(surf_checker_compare(&checker, &error));
        ASSERT_OK(ob_surf_enqueue_step(prescribed->surf, &error));
    }
    surf_checker_close(&checker);
    ck_assert(check_rows_pass(&rows, ALL_ROWS));
    const double *radii = fixture_read(prescribed->surf, OB_SURF_BUBBLE_RADIUS);
    int bubbles = 0;
    for (int i = 0; i < prescribed->plan.lanes * OB_SURF_SLOTS * OB_SURF_BUBBLES; i++)
        bubbles += radii[i] > 0;
    ck_assert_int_gt(bubbles, 0);
    check_rows_clear(&rows);
}
END_TEST

START_TEST(the_tip_is_found_on_the_branches_that_end_there)
{
    ob_section_query queries[12];
    ob_section_answer answers[OB_COUNT(queries)];
    for (int i = 0; i < OB_COUNT(queries); i++) {
        const ob_breaker front = {.height = 1, .phase = i / 11.0};
        queries[i] = (ob_section_query){
            front, front, front, i / 11.0, .x = i % 2 ? 9 : -9, .branch = i % 3, .steps = 2};
    }
    ASSERT_OK(ob_surf_query_sections(fixture_device(), OB_FP32, OB_COUNT(queries), queries, answers,
                                     &error));
    ASSERT_NEAR(answers[7].inverse, 0.61, 1e-3);
    ASSERT_NEAR(answers[9].inverse, 0.61, 1e-3);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, a_plunge_agrees_with_the_reference, 0, 2);
    tcase_add_test(tests, the_tip_is_found_on_the_branches_that_end_there);
}
