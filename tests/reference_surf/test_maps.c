#include "reference/scalar.h"
#include "reference/surf/maps.h"
#include "support/test.h"

#include <complex.h>

START_TEST(stretch_is_the_largest_singular_value)
{
    ASSERT_NEAR(ref_map_stretch((ref_gradient){0}), 1, 1e-15);
    ASSERT_NEAR(ref_map_stretch((ref_gradient){-0.5, 0, 0, -4}), 3, 1e-15);
    ASSERT_NEAR(ref_map_stretch((ref_gradient){0, 1, 0, 0}), (1 + sqrt(5)) / 2, 1e-15);
    ASSERT_NEAR(ref_map_stretch((ref_gradient){-0.4, -0.8, 0.8, -0.4}), 1, 1e-15);
}
END_TEST

START_TEST(a_map_has_no_weight_when_it_resets_and_little_when_stretched)
{
    uint64_t state = 1;
    for (int k = 0; k < 200; k++) {
        const double a = 6 * test_uniform(&state), b = 6 * test_uniform(&state);
        const double time = 100 * test_uniform(&state), weight = ref_map_weight(time, a, b);
        ck_assert_double_eq(ref_map_weight(4 * k, a, b), 0);
        ck_assert_double_eq(ref_map_weight(4 * k + 2, a, b), 1);
        /* B's weight is A's, half a cycle later. */
        ASSERT_NEAR(weight + ref_map_weight(time + 2, b, a), 1, 1e-12);
        const double variance_kept = ref_square(weight) + ref_square(1 - weight);
        ck_assert(variance_kept >= 0.5 && variance_kept <= 1);
    }
    ASSERT_NEAR(ref_map_weight(1, 2.5, 1), 0.5, 1e-15);
    ASSERT_NEAR(ref_map_weight(1, 4, 1), 0.01 / 1.01, 1e-15);
}
END_TEST

START_TEST(only_a_vortex_has_rigid_rotation)
{
    const ref_deformation rigid = ref_deformation_of((ref_gradient){0, 0.7, -0.7, 0});
    ASSERT_NEAR(rigid.rotation, -0.7, 1e-15);
    ck_assert_double_eq(hypot(rigid.strain[0], rigid.strain[1]), 0);
    const ref_deformation shear = ref_deformation_of((ref_gradient){0, 2, 0, 0});
    ck_assert_double_eq(shear.rotation, 0);
    ASSERT_NEAR(shear.axis, M_PI / 4, 1e-15);
    const ref_deformation strain = ref_deformation_of((ref_gradient){-1, 0, 0, 1});
    ck_assert_double_eq(strain.rotation, 0);
    ASSERT_NEAR(strain.axis, M_PI / 2, 1e-15);
}
END_TEST

static double imaginary_part_squared(ref_gradient g)
{
    return ref_square(cimag(csqrt(ref_square((g.xx + g.yy) / 2) - (g.xx * g.yy - g.xy * g.yx))));
}

/* R G R^T */
static ref_gradient turned(ref_gradient g, double angle)
{
    const double c = cos(angle), s = sin(angle);
    const ref_gradient r = {c * g.xx - s * g.yx, c * g.xy - s * g.yy, s * g.xx + c * g.yx,
                            s * g.xy + c * g.yy};
    return (ref_gradient){c * r.xx - s * r.xy, s * r.xx + c * r.xy, c * r.yx - s * r.yy,
                          s * r.yx + c * r.yy};
}

START_TEST(rotation_is_the_imaginary_part_of_the_eigenvalues_in_any_axes)
{
    uint64_t state = 2;
    int curls_left = 0;
    for (int k = 0; k < 300; k++) {
        double entries[4];
        for (int n = 0; n < 4; n++)
            entries[n] = 2 * test_uniform(&state) - 1;
        const ref_gradient g = {entries[0], entries[1], entries[2], entries[3]};
        const ref_deformation of = ref_deformation_of(g), other = ref_deformation_of(turned(g, k));
        ASSERT_NEAR(ref_square(of.rotation), imaginary_part_squared(g), 1e-14);
        ASSERT_NEAR(other.rotation, of.rotation, 1e-12);
        ASSERT_NEAR(hypot(other.strain[0], other.strain[1]), hypot(of.strain[0], of.strain[1]),
                    1e-14);
        const ref_gradient rest = {g.xx, g.xy + of.rotation, g.yx - of.rotation, g.yy};
        ASSERT_NEAR(imaginary_part_squared(rest), 0, 1e-14);
        curls_left += of.rotation != 0 && fabs(ref_deformation_of(rest).curl) > 1e-3;
    }
    ck_assert_int_gt(curls_left, 50);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, stretch_is_the_largest_singular_value);
    tcase_add_test(tests, a_map_has_no_weight_when_it_resets_and_little_when_stretched);
    tcase_add_test(tests, only_a_vortex_has_rigid_rotation);
    tcase_add_test(tests, rotation_is_the_imaginary_part_of_the_eigenvalues_in_any_axes);
}
