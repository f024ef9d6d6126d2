#include "reference/scalar.h"
#include "reference/surf/hermite.h"
#include "reference/surf/section.h"
#include "support/test.h"

enum { COUNT = 12, MOST = 257 };

START_TEST(any_data_gives_smooth_monotone_pieces_through_the_knots)
{
    uint64_t state = 1;
    for (int trial = 0; trial < 100; trial++) {
        double knots[COUNT], values[COUNT];
        for (int k = 0; k < COUNT; k++) {
            knots[k] = (k ? knots[k - 1] : 0) + pow(100, -test_uniform(&state));
            values[k] = 0.3 * k + test_uniform(&state);
        }
        const ref_hermite curve = {COUNT, knots, values};
        for (int k = 0; k < COUNT - 1; k++) {
            const double end = knots[k + 1], rise = values[k + 1] - values[k];
            ASSERT_NEAR(ref_hermite_at(&curve, end).value, values[k + 1], 1e-15);
            ASSERT_NEAR(ref_hermite_at(&curve, nextafter(end, 0)).slope,
                        ref_hermite_at(&curve, end).slope, 1e-9);
            double previous = 0, least_gain = 0;
            for (int n = 1; n <= 20; n++) {
                const double value = ref_hermite_at(&curve, ref_mix(knots[k], end, n / 20.0)).value;
                least_gain = fmin(least_gain, (value - values[k]) / rise - previous);
                previous = (value - values[k]) / rise;
            }
            ck_assert_double_eq(least_gain, 0);
        }
    }
}
END_TEST

static double interior_error(int pieces, double unevenness)
{
    double knots[MOST], values[MOST], worst = 0;
    for (int k = 0; k <= pieces; k++) {
        knots[k] = (k + k % 2 * unevenness) / pieces;
        values[k] = exp(knots[k]);
    }
    for (int n = 1000; n <= 3000; n++) {
        const double u = n / 4000.0;
        const ref_tangent at = ref_hermite_at(&(ref_hermite){pieces + 1, knots, values}, u);
        worst = fmax(worst, fabs(at.value - exp(u)));
    }
    return worst;
}

START_TEST(the_order_is_three_on_even_knots_and_two_on_uneven)
{
    ASSERT_NEAR(log2(interior_error(64, 0) / interior_error(128, 0)), 3, 0.05);
    ASSERT_NEAR(log2(interior_error(64, 0.4) / interior_error(128, 0.4)), 2, 0.05);
}
END_TEST

static ref_tangent catmull_rom(const double *values, int knot)
{
    const double *u = ob_surf_knots.u;
    if (knot == 0 || knot == OB_SURF_KNOTS - 1)
        return (ref_tangent){values[knot], 0};
    return (ref_tangent){values[knot],
                         (values[knot + 1] - values[knot - 1]) / (u[knot + 1] - u[knot - 1])};
}

START_TEST(unlimited_slopes_dip_under_the_water)
{
    double lowest = 0;
    for (int phase = 0; phase <= 100; phase++) {
        const ref_section section = ref_section_of(phase / 100.0);
        for (int k = 0; k < OB_SURF_KNOTS - 1; k++)
            for (int n = 0; n < 50; n++) {
                const ref_tangent at =
                    ref_hermite_piece(catmull_rom(section.y, k), catmull_rom(section.y, k + 1),
                                      ob_surf_knots.u[k + 1] - ob_surf_knots.u[k], n / 50.0);
                lowest = fmin(lowest, at.value);
            }
    }
    ASSERT_NEAR(lowest, -0.022, 1e-3);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, any_data_gives_smooth_monotone_pieces_through_the_knots);
    tcase_add_test(tests, the_order_is_three_on_even_knots_and_two_on_uneven);
    tcase_add_test(tests, unlimited_slopes_dip_under_the_water);
}
