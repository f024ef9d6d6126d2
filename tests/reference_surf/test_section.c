#include "core/memory.h"
#include "reference/surf/inverse.h"
#include "support/test.h"

#include <stdbool.h>

enum { CHORDS = 400, CREST_KNOT = 4, TIP_KNOT = 6 };

static double gap(ref_point a, ref_point b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

static ref_point rate_of(ref_point from, ref_point to, double step)
{
    return (ref_point){(to.x - from.x) / step, (to.y - from.y) / step};
}

START_TEST(known_points_lie_on_the_section)
{
    const ref_section section = ref_section_of(0.6);
    const double u[] = {0.25, 0.58, 0.66, 0.74};
    const ref_point known[] = {
        {-1.241859, 0.332024}, {0.997785, 0.754793}, {0.743234, 0.560149}, {0.525045, 0.085881}};
    for (int k = 0; k < OB_COUNT(u); k++)
        ASSERT_NEAR(gap(ref_section_at(&section, u[k]).at, known[k]), 0, 1e-6);
}
END_TEST

START_TEST(the_rate_is_the_derivative)
{
    uint64_t state = 2;
    for (int k = 0; k < 500; k++) {
        const ref_section section = ref_section_of(test_uniform(&state));
        const double u = test_uniform(&state), step = 1e-7;
        const ref_point rate = rate_of(ref_section_at(&section, u - step).at,
                                       ref_section_at(&section, u + step).at, 2 * step);
        ASSERT_NEAR(gap(ref_section_at(&section, u).rate, rate), 0, 1e-7);
    }
}
END_TEST

START_TEST(the_nose_is_nearly_a_quarter_circle)
{
    ref_section section = {.cap_weight = 1};
    section.y[CREST_KNOT] = section.x[TIP_KNOT] = 1;
    double worst = 0;
    for (int k = 0; k <= 2000; k++) {
        const ref_point at =
            ref_section_at(&section, ref_mix(REF_U_CREST, REF_U_TIP, k / 2000.0)).at;
        worst = fmax(worst, fabs(hypot(at.x, at.y) - 1));
    }
    ASSERT_NEAR(worst, 2.7253e-4, 5e-9);
}
END_TEST

START_TEST(the_tip_joins_in_curvature_and_the_others_in_direction)
{
    const ref_section section = ref_section_of(0.46 + 0.1 * _i);
    const double step = 1e-8, joins[] = {REF_U_CREST, REF_U_TIP, REF_U_WALL, REF_U_FLOOR};
    for (int k = 0; k < OB_COUNT(joins); k++) {
        const ref_curve_point before = ref_section_at(&section, joins[k] - step);
        const ref_curve_point after = ref_section_at(&section, joins[k] + step);
        ASSERT_NEAR(gap(before.at, after.at), 0, 1e-6);
        ASSERT_NEAR(atan2(before.rate.y, before.rate.x), atan2(after.rate.y, after.rate.x), 1e-4);
        if (joins[k] == REF_U_TIP) {
            const ref_point rate = ref_section_at(&section, REF_U_TIP).rate;
            ASSERT_NEAR(gap(rate_of(before.rate, rate, step), rate_of(rate, after.rate, step)), 0,
                        1e-2);
        }
    }
}
END_TEST

static double turn(ref_point a, ref_point b, ref_point c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

typedef struct {
    bool crosses, overhangs;
    double lowest;
} outline;

static outline trace(const ref_section *section)
{
    ref_point p[CHORDS + 1];
    outline found = {0};
    double furthest = -INFINITY;
    for (int k = 0; k <= CHORDS; k++) {
        p[k] = ref_section_at(section, (double)k / CHORDS).at;
        found.lowest = fmin(found.lowest, p[k].y);
    }
    for (int k = 0; k < CHORDS; k++) {
        /* A chord that starts beyond all earlier ones, and goes on, can meet none of them. */
        const bool returns = fmin(p[k].x, p[k + 1].x) <= furthest;
        for (int m = 0; returns && m < k - 1; m++)
            found.crosses |= turn(p[k], p[k + 1], p[m]) * turn(p[k], p[k + 1], p[m + 1]) < 0 &&
                             turn(p[m], p[m + 1], p[k]) * turn(p[m], p[m + 1], p[k + 1]) < 0;
        found.overhangs |= returns;
        furthest = fmax(furthest, p[k].x);
    }
    return found;
}

START_TEST(no_section_crosses_itself_over_1000_phases)
{
    double first_overhang = 1;
    for (int k = 0; k <= 1000; k++) {
        const ref_section section = ref_section_of(k / 1000.0);
        const outline found = trace(&section);
        ck_assert_msg(!found.crosses, "crossing at phase %g", k / 1000.0);
        ck_assert_double_ge(found.lowest, -1e-15);
        if (found.overhangs)
            first_overhang = fmin(first_overhang, k / 1000.0);
    }
    ASSERT_NEAR(first_overhang, 0.35, 0.01);
}
END_TEST

START_TEST(a_tip_pushed_through_the_floor_is_found_to_cross)
{
    ref_section section = ref_section_of(0.77);
    section.y[TIP_KNOT] = -0.1;
    ck_assert(trace(&section).crosses);
}
END_TEST

START_TEST(the_landed_lip_just_clears_the_water)
{
    const ref_section section = ref_section_of(0.77);
    double lowest = INFINITY;
    for (int k = 0; k <= 200; k++)
        lowest =
            fmin(lowest, ref_section_at(&section, ref_mix(REF_U_TIP, REF_U_WALL, k / 200.0)).at.y);
    ASSERT_NEAR(lowest, 0.053, 5e-4);
    const double under_tip = ref_section_invert(&section, OB_SURF_FLOOR, section.x[TIP_KNOT], 20);
    ASSERT_NEAR(ref_section_landing(&section), under_tip, (1 - REF_U_WALL) / 512);
    ASSERT_NEAR(ref_section_at(&section, under_tip).at.y, 0, 1e-15);
}
END_TEST

START_TEST(the_inverse_recovers_the_material_on_each_branch)
{
    const double ends[] = {0, REF_U_TIP, REF_U_WALL, 1};
    uint64_t state = 3;
    for (int k = 0; k < 600; k++) {
        const ref_section section = ref_section_of(ref_mix(0.46, 0.77, test_uniform(&state)));
        const double low = ends[k % 3], high = ends[k % 3 + 1];
        const double u = ref_mix(low, high, test_uniform(&state));
        const double x = ref_section_at(&section, u).at.x;
        ASSERT_NEAR(ref_section_invert(&section, k % 3, x, 30), u, 1e-11);
    }
    const ref_section section = ref_section_of(0.6);
    ASSERT_NEAR(ref_section_invert(&section, OB_SURF_BACK, 9, 2), REF_U_TIP, 1e-15);
    ASSERT_NEAR(ref_section_invert(&section, OB_SURF_UNDERSIDE, 9, 2), REF_U_TIP, 1e-15);
}
END_TEST

START_TEST(newton_converges_quadratically)
{
    const ref_section section = ref_section_of(0.6);
    const double u = 0.2, x = ref_section_at(&section, u).at.x;
    double errors[3];
    for (int k = 0; k < 3; k++)
        errors[k] = fabs(ref_section_invert(&section, OB_SURF_BACK, x, k) - u);
    ASSERT_NEAR(log(errors[2] / errors[1]) / log(errors[1] / errors[0]), 2, 0.2);
}
END_TEST

START_TEST(normals_point_out_of_the_water)
{
    const ref_breaker before = {{-0.5, -1, 0}, 2, 0.6}, here = {{0, 0, 0}, 2, 0.6};
    const ref_breaker after = {{0.5, 1, 0}, 2, 0.6};
    const ref_vec3 tip = ref_breaker_normal(&before, &here, &after, REF_U_TIP);
    ASSERT_NEAR(ref_breaker_normal(&before, &here, &after, REF_U_CREST).z, 1, 1e-4);
    ASSERT_NEAR(ref_dot(tip, ref_unit((ref_vec3){1, -0.5, 0})), 1, 1e-3);
    ck_assert_double_lt(ref_breaker_normal(&before, &here, &after, 0.66).z, 0);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, known_points_lie_on_the_section);
    tcase_add_test(tests, the_rate_is_the_derivative);
    tcase_add_test(tests, the_nose_is_nearly_a_quarter_circle);
    tcase_add_loop_test(tests, the_tip_joins_in_curvature_and_the_others_in_direction, 0, 4);
    tcase_add_test(tests, no_section_crosses_itself_over_1000_phases);
    tcase_add_test(tests, a_tip_pushed_through_the_floor_is_found_to_cross);
    tcase_add_test(tests, the_landed_lip_just_clears_the_water);
    tcase_add_test(tests, the_inverse_recovers_the_material_on_each_branch);
    tcase_add_test(tests, newton_converges_quadratically);
    tcase_add_test(tests, normals_point_out_of_the_water);
}
