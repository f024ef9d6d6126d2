/* The device's overturning section against known values and its own properties. */
#include "surf/fixture.h"
#include "surf/section.h"

enum { POINTS = 201, PHASES = 1000 };

static ob_error error;
static ob_section_query queries[POINTS];
static ob_section_answer answers[POINTS];

static ob_section_query query_at(double phase, double u)
{
    return (ob_section_query){
        {{0, -1, 0}, 1, phase}, {{0}, 1, phase}, {{0, 1, 0}, 1, phase}, .u = u};
}

static ob_section_answer ask(ob_section_query query)
{
    ob_section_answer answer;
    ASSERT_OK(ob_surf_query_sections(fixture_device(), OB_FP32, 1, &query, &answer, &error));
    return answer;
}

/* Fills `answers` with the curve from u = `from` to `to`. */
static void trace(double phase, double from, double to)
{
    for (int i = 0; i < POINTS; i++)
        queries[i] = query_at(phase, from + (to - from) * i / (POINTS - 1));
    ASSERT_OK(ob_surf_query_sections(fixture_device(), OB_FP32, POINTS, queries, answers, &error));
}

static double side(int from, int other)
{
    const double *a = answers[from].point, *b = answers[from + 1].point, *c = answers[other].point;
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

static int crossings(void)
{
    int count = 0;
    for (int i = 0; i + 1 < POINTS; i++)
        for (int j = i + 2; j + 1 < POINTS; j++)
            count += side(i, j) * side(i, j + 1) < 0 && side(j, i) * side(j, i + 1) < 0;
    return count;
}

START_TEST(no_section_crosses_itself_or_dips_below_its_base)
{
    for (int row = 0; row < PHASES; row++) {
        trace(row / (PHASES - 1.0), 0, 1);
        double lowest = 0;
        for (int i = 0; i < POINTS; i++)
            lowest = answers[i].point[1] >= lowest ? lowest : answers[i].point[1];
        ck_assert_msg(crossings() == 0 && lowest == 0, "phase %d of %d", row, PHASES);
    }
    /* A lip that has sunk through the floor is noticed. */
    trace(0.77, 0, 1);
    answers[122].point[1] = -0.1;
    ck_assert_int_eq(crossings(), 2);
}
END_TEST

START_TEST(known_points_are_met)
{
    static const double known[][3] = {{0.25, -1.241859, 0.332024},
                                      {0.58, 0.997785, 0.754793},
                                      {0.66, 0.743234, 0.560149},
                                      {0.74, 0.525045, 0.085881}};
    for (int i = 0; i < OB_COUNT(known); i++) {
        const ob_section_answer answer = ask(query_at(0.6, known[i][0]));
        ASSERT_NEAR(answer.point[0], known[i][1], 2e-6);
        ASSERT_NEAR(answer.point[1], known[i][2], 2e-6);
    }
}
END_TEST

START_TEST(without_the_cap_pieces_join_smoothly_at_the_knots_and_stay_between_them)
{
    static const int uncapped[] = {0, 1, 4};
    const int row = uncapped[_i];
    const ob_surf_knot_table *knots = &ob_surf_knots;
    double slopes[2] = {0};
    for (int knot = 0; knot + 1 < OB_SURF_KNOTS; knot++) {
        trace(knots->phase[row], knots->u[knot] + 1e-7, knots->u[knot + 1] - 1e-7);
        for (int axis = 0; axis < 2; axis++) {
            const double *ends = (axis ? knots->y : knots->x)[row] + knot;
            ASSERT_NEAR(answers[0].point[axis], ends[0], 3e-6);
            ASSERT_NEAR(answers[POINTS - 1].point[axis], ends[1], 3e-6);
            ASSERT_NEAR(answers[0].slope[axis], slopes[axis], 2e-4);
            slopes[axis] = answers[POINTS - 1].slope[axis];
            for (int i = 0; i < POINTS; i++)
                ASSERT_NEAR(answers[i].point[axis], (ends[0] + ends[1]) / 2,
                            fabs(ends[1] - ends[0]) / 2 + 1e-6);
        }
    }
}
END_TEST

START_TEST(the_cap_is_a_quarter_ellipse_whose_curvature_goes_on_under_the_tip)
{
    trace(0.5, 0.51, 0.61);
    double worst = 0;
    for (int i = 0; i < POINTS; i++)
        worst =
            fmax(worst,
                 hypot((answers[i].point[0] - 0.25) / 0.55, (answers[i].point[1] - 0.8) / 0.2) - 1);
    ASSERT_NEAR(worst, 2.7253e-4, 2e-6);

    const double step = 2e-5;
    trace(0.6, 0.61 - 100 * step, 0.61 + 100 * step);
    for (int axis = 0; axis < 2; axis++) {
        const double tip = answers[100].slope[axis];
        const double before = (tip - answers[99].slope[axis]) / step,
                     after = (answers[101].slope[axis] - tip) / step;
        ASSERT_NEAR(after, before, 1);
        ck_assert_double_gt(fabs(before), 15);
    }
}
END_TEST

static bool overhangs(double phase)
{
    trace(phase, 0.61, 0.7);
    for (int i = 0; i < POINTS; i++)
        if (answers[i].slope[0] < -1e-3)
            return true;
    return false;
}

START_TEST(the_lip_overhangs_and_comes_down_on_its_landing_point)
{
    ck_assert(!overhangs(0.34) && overhangs(0.35));
    const ob_section_answer tip = ask(query_at(0.77, 0.61));
    const ob_section_answer floor = ask(query_at(0.77, tip.landing));
    ASSERT_NEAR(floor.point[0], tip.point[0], floor.slope[0] * 0.3 / 512);
    trace(0.77, 0.61, 0.65);
    double lowest = 1;
    for (int i = 0; i < POINTS; i++)
        lowest = fmin(lowest, answers[i].point[1]);
    ASSERT_NEAR(lowest, 0.053, 5e-4);
}
END_TEST

static double inverse_error(double phase, ob_surf_branch branch, double u, int steps)
{
    ob_section_query query = query_at(phase, u);
    query.x = ask(query).point[0];
    query.branch = branch;
    query.steps = steps;
    return fabs(ask(query).inverse - u);
}

START_TEST(the_inverse_recovers_u_on_each_branch)
{
    static const double ends[] = {0, 0.61, 0.7, 1};
    uint64_t seed = 8;
    for (int trial = 0; trial < 90; trial++) {
        const int branch = trial % 3;
        const double phase = 0.46 + 0.3 * test_uniform(&seed);
        const double u =
            ends[branch] + (ends[branch + 1] - ends[branch]) * (0.03 + 0.94 * test_uniform(&seed));
        ck_assert_double_lt(inverse_error(phase, branch, u, 12), 1e-6);
        ck_assert_double_lt(inverse_error(phase, branch, u, 2), 0.02);
    }
    const double start = inverse_error(0.6, OB_SURF_BACK, 0.075, 0),
                 next = inverse_error(0.6, OB_SURF_BACK, 0.075, 1);
    ck_assert(start > 0.01 && next < 10 * start * start);
    ck_assert_double_lt(inverse_error(0.6, OB_SURF_BACK, 0.075, 2), 10 * next * next);
}
END_TEST

START_TEST(normals_point_into_the_air)
{
    ASSERT_NEAR(ask(query_at(0.6, 0.51)).normal[2], 1, 1e-3);
    ASSERT_NEAR(ask(query_at(0.6, 0.61)).normal[0], 1, 1e-3);
    ck_assert_double_lt(ask(query_at(0.6, 0.66)).normal[2], -0.9);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, no_section_crosses_itself_or_dips_below_its_base);
    tcase_add_test(tests, known_points_are_met);
    tcase_add_loop_test(
        tests, without_the_cap_pieces_join_smoothly_at_the_knots_and_stay_between_them, 0, 3);
    tcase_add_test(tests, the_cap_is_a_quarter_ellipse_whose_curvature_goes_on_under_the_tip);
    tcase_add_test(tests, the_lip_overhangs_and_comes_down_on_its_landing_point);
    tcase_add_test(tests, the_inverse_recovers_u_on_each_branch);
    tcase_add_test(tests, normals_point_into_the_air);
}
