#include "core/memory.h"
#include "reference/optics/glints.h"
#include "reference/optics/lobes.h"
#include "reference/sea/quadrature.h"
#include "reference_optics/directions.h"

static const double widths[] = {4e-4, 0.0064, 0.09, 1};

typedef struct {
    ob_lobe lobe;
    double alpha2;
} shape;

static double projected_ring(double angle, const void *context)
{
    const shape *of = context;
    return 2 * M_PI * sin(angle) * cos(angle) *
           ref_lobe_density(of->lobe, of->alpha2, REF_UP, direction(angle, 0));
}

START_TEST(each_lobe_integrates_to_one)
{
    for (int k = 0; k < OB_COUNT(widths); k++) {
        const shape of = {_i, widths[k]};
        ASSERT_NEAR(ref_integrate(projected_ring, &of, 0, M_PI / 2, 100), 1, 1e-11);
        ASSERT_NEAR(ref_lobe_density(_i, widths[k], REF_UP, REF_UP) * M_PI * widths[k], 1, 1e-11);
    }
}
END_TEST

START_TEST(ggx_holds_its_share_within_an_angle)
{
    const shape of = {OB_LOBE_GGX, 0.0064};
    for (int k = 1; k < 30; k += 4) {
        const double angle = 0.05 * k, tangent2 = ref_square(tan(angle));
        ASSERT_NEAR(ref_integrate(projected_ring, &of, 0, angle, 40),
                    tangent2 / (of.alpha2 + tangent2), 1e-12);
    }
}
END_TEST

START_TEST(view_and_sun_can_change_places)
{
    uint64_t state = 3;
    for (int k = 0; k < 200; k++) {
        const ref_vec3 normal = random_direction(&state, 0.3);
        const ref_vec3 a = random_direction(&state, 1.5), b = random_direction(&state, 1.5);
        const double there = ref_highlight(_i, 0.09, normal, a, b) / ref_dot(normal, b);
        ASSERT_NEAR(ref_highlight(_i, 0.09, normal, b, a) / ref_dot(normal, a), there,
                    1e-12 * there);
    }
}
END_TEST

/* Summed over facets, crowded at the zenith; a facet's solid angle is mirrored into 4 (v.m) times
 * as much. */
static double reflected_energy(ob_lobe lobe, double alpha2, ref_vec3 view)
{
    enum { RINGS = 200, SPOKES = 48 };
    double sum = 0;
    for (int i = 0; i < RINGS; i++)
        for (int j = 0; j < SPOKES; j++) {
            const double s = (i + 0.5) / RINGS, angle = M_PI / 2 * s * s;
            const ref_vec3 facet = direction(angle, M_PI * (j + 0.5) / SPOKES);
            const ref_vec3 sun = ref_sub(ref_scale(facet, 2 * ref_dot(view, facet)), view);
            const double solid_angle = sin(angle) * (M_PI * s / RINGS) * (2 * M_PI / SPOKES);
            sum += ref_highlight(lobe, alpha2, REF_UP, view, sun) * 4 * ref_dot(view, facet) *
                   solid_angle;
        }
    return sum;
}

START_TEST(no_more_is_reflected_than_arrives)
{
    const double angles[] = {0, 60, 85, 89.5};
    for (int k = 0; k < OB_COUNT(widths); k++)
        for (int a = 0; a < OB_COUNT(angles); a++)
            ck_assert_double_le(reflected_energy(_i, widths[k], direction(angles[a] * DEGREE, 0)),
                                1);
    /* Smooth water is a mirror with Schlick's reflectance. */
    ASSERT_NEAR(reflected_energy(_i, 1e-5, direction(60 * DEGREE, 0)), 0.05099, 5e-5);
}
END_TEST

START_TEST(the_pixel_variance_is_that_of_a_linear_normal)
{
    enum { SIDE = 100 };
    const ref_vec3 across = {0.1, -0.03, 0.01}, down = {0.02, 0.2, -0.04};
    double variance = 0;
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++) {
            const ref_vec3 change =
                ref_along(ref_scale(across, (i + 0.5) / SIDE - 0.5), down, (j + 0.5) / SIDE - 0.5);
            variance += ref_dot(change, change) / (SIDE * SIDE);
        }
    ASSERT_NEAR(ref_normal_variance(across, down) / variance, 1, 2.0 / (SIDE * SIDE));
    ASSERT_NEAR(ref_lobe_width(0.08, 0.01), 0.0164, 1e-16);
    ck_assert_double_eq(ref_lobe_width(0, 0), 4e-4);
    ck_assert_double_eq(ref_lobe_width(0.08, 5), 1);
}
END_TEST

static double glint_ring(double angle, const void *context)
{
    (void)context;
    return 2 * M_PI * sin(angle) * ref_glint_lobe(REF_UP, direction(angle, 1));
}

START_TEST(a_glint_has_its_peak_width_and_integral)
{
    const double w = 0.002;
    ck_assert_double_eq(ref_glint_lobe(REF_UP, REF_UP), 1);
    ASSERT_NEAR(ref_glint_lobe(REF_UP, direction(acos(1 - w * M_LN2), 2)), 0.5, 1e-12);
    ASSERT_NEAR(ref_integrate(glint_ring, NULL, 0, M_PI, 100), -2 * M_PI * w * expm1(-2 / w),
                1e-14);
}
END_TEST

START_TEST(diamonds_cover_an_eighth_of_the_water_wherever_the_eye_is)
{
    enum { PLACES = 100000 };
    uint64_t state = 5;
    int covered = 0, moved = 0;
    double dimmest = 1;
    for (int k = 0; k < PLACES; k++) {
        const double x = 100 * test_uniform(&state) - 50;
        const ref_vec3 at = {x, 100 * test_uniform(&state) - 50, 0};
        const double glint = ref_glint(at, 0, REF_UP, REF_UP);
        covered += glint > 0;
        moved += (glint > 0) != (ref_glint(at, 0.2, REF_UP, direction(0.3, k)) > 0);
        if (glint > 0)
            dimmest = fmin(dimmest, glint);
    }
    ASSERT_NEAR((double)covered / PLACES, 0.125, 3e-3);
    ck_assert_int_eq(moved, 0);
    ASSERT_NEAR(dimmest, ref_glint_lobe(REF_UP, direction(atan(0.1), 0)), 1e-3);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, each_lobe_integrates_to_one, 0, 2);
    tcase_add_test(tests, ggx_holds_its_share_within_an_angle);
    tcase_add_loop_test(tests, view_and_sun_can_change_places, 0, 2);
    tcase_add_loop_test(tests, no_more_is_reflected_than_arrives, 0, 2);
    tcase_add_test(tests, the_pixel_variance_is_that_of_a_linear_normal);
    tcase_add_test(tests, a_glint_has_its_peak_width_and_integral);
    tcase_add_test(tests, diamonds_cover_an_eighth_of_the_water_wherever_the_eye_is);
}
