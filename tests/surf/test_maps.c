/* The material maps on the device, in flows U = drift + G x, which have closed forms. */
#include "surf/fixture.h"
#include "surf/section.h"

#include <complex.h>

enum { SIDE = 61, MIDDLE = SIDE * SIDE / 2 };

typedef struct {
    double drift[2], gradient[2][2];
    double rotation, strain;
} linear_flow;

static const linear_flow flows[] = {
    {{1.5, -0.75}, {{0}}, 0, 0},
    {{0}, {{0, -0.8}, {0.8, 0}}, 0.8, 0},         /* rigid rotation */
    {{0}, {{0, 0.6}, {0, 0}}, 0, 0.6},            /* simple shear */
    {{0}, {{0.3, 0}, {0, -0.3}}, 0, 0.6},         /* pure strain */
    {{0}, {{0.18, 0.24}, {0.24, -0.18}}, 0, 0.6}, /* the same on turned axes */
    {{0}, {{0.4, 0.5}, {-0.5, -0.2}}, -0.4, 0.6}, /* a spreading, flattened eddy */
};

static ob_error error;
static linear_flow flow;

static surf_water linear_water(double d, double a, double time)
{
    (void)time;
    const double x = d - SIDE / 2.0, y = a - SIDE / 2.0;
    return (surf_water){-1, 0, flow.drift[0] + flow.gradient[0][0] * x + flow.gradient[0][1] * y,
                        flow.drift[1] + flow.gradient[1][0] * x + flow.gradient[1][1] * y};
}

static surf_prescribed *tank_of(linear_flow chosen)
{
    flow = chosen;
    return fixture_prescribe(
        (surf_prescription){linear_water, SIDE, SIDE, SIDE, SIDE, OB_SHORE_WEST, 1, 30, 0});
}

/* Of exp(-G age), by Cayley and Hamilton. */
static double exact_gradient(int row, int column, double age)
{
    const double(*g)[2] = (const double(*)[2])flow.gradient, half_trace = (g[0][0] + g[1][1]) / 2;
    const double complex root = csqrt(pow(g[0][0] - half_trace, 2) + g[0][1] * g[1][0] + 1e-30);
    const double unit = row == column;
    return exp(-half_trace * age) *
           creal(ccosh(root * age) * unit -
                 csinh(root * age) / root * (g[row][column] - half_trace * unit));
}

START_TEST(a_linear_flow_gives_the_exponential)
{
    surf_prescribed *prescribed = tank_of(flows[_i]);
    fixture_hold(prescribed, 2.5);
    ASSERT_NEAR(pow(fixture_read(prescribed->surf, OB_SURF_ROTATION)[MIDDLE], 2),
                pow(flow.rotation, 2), 1e-6);
    ASSERT_NEAR(hypot(fixture_read(prescribed->surf, OB_SURF_STRAIN_1)[MIDDLE],
                      fixture_read(prescribed->surf, OB_SURF_STRAIN_2)[MIDDLE]),
                flow.strain, 1e-6);
    for (int map = 0; map < 2; map++) {
        const double age = map ? 0.5 : 2.5;
        ASSERT_NEAR(
            fixture_read(prescribed->surf, map ? OB_SURF_MAP_B_TURN : OB_SURF_MAP_A_TURN)[MIDDLE],
            flow.rotation * age, 1e-3);
        for (int axis = 0; axis < 2; axis++) {
            const double *offset =
                fixture_read(prescribed->surf, (map ? OB_SURF_MAP_B_X : OB_SURF_MAP_A_X) + axis) +
                MIDDLE;
            ASSERT_NEAR(offset[0], -flow.drift[axis] * age, 1e-5);
            /* The midpoint rule leaves (G dt)^2 G age/6. */
            ASSERT_NEAR(offset[1] - offset[0] + (axis == 0), exact_gradient(axis, 0, age), 3e-4);
            ASSERT_NEAR(offset[SIDE] - offset[0] + (axis == 1), exact_gradient(axis, 1, age), 3e-4);
        }
    }
    ASSERT_NEAR(fixture_read(prescribed->surf, OB_SURF_MAP_WEIGHT)[MIDDLE],
                (1 - cos(2 * M_PI * 2.5 / 4)) / 2, 1e-6);
}
END_TEST

START_TEST(a_pattern_in_an_eddy_does_not_spin)
{
    surf_prescribed *prescribed = tank_of(flows[1]);
    fixture_hold(prescribed, 2);
    const int cell = MIDDLE + 2 + SIDE;
    const ob_section_query query = {
        .material = {2 + fixture_read(prescribed->surf, OB_SURF_MAP_A_X)[cell],
                     1 + fixture_read(prescribed->surf, OB_SURF_MAP_A_Y)[cell]},
        .turn = fixture_read(prescribed->surf, OB_SURF_MAP_A_TURN)[cell],
    };
    ob_section_answer answer;
    ASSERT_OK(ob_surf_query_sections(fixture_device(), OB_FP32, 1, &query, &answer, &error));
    ck_assert_double_gt(hypot(query.material[0] - 2, query.material[1] - 1), 3);
    ASSERT_NEAR(answer.pattern[0], 2, 1e-3);
    ASSERT_NEAR(answer.pattern[1], 1, 1e-3);
}
END_TEST

START_TEST(a_stretched_map_hands_its_weight_over_and_weighs_nothing_as_it_resets)
{
    surf_prescribed *prescribed = tank_of((linear_flow){.gradient = {{0.5, 0}, {0, -0.5}}});
    fixture_hold(prescribed, 3);
    ASSERT_NEAR(fixture_read(prescribed->surf, OB_SURF_MAP_WEIGHT)[MIDDLE], 0.01 / 1.01, 1e-6);
    fixture_hold(prescribed, 1);
    ck_assert_double_eq(fixture_read(prescribed->surf, OB_SURF_MAP_WEIGHT)[MIDDLE], 0);
    ck_assert_double_eq(fixture_read(prescribed->surf, OB_SURF_MAP_A_X)[0], 0);
    fixture_hold(prescribed, 2);
    ASSERT_NEAR(fixture_read(prescribed->surf, OB_SURF_MAP_WEIGHT)[MIDDLE], 1, 3e-7);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, a_linear_flow_gives_the_exponential, 0, OB_COUNT(flows));
    tcase_add_test(tests, a_pattern_in_an_eddy_does_not_spin);
    tcase_add_test(tests, a_stretched_map_hands_its_weight_over_and_weighs_nothing_as_it_resets);
}
