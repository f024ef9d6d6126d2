#include "reference/optics/filtered.h"
#include "reference/optics/patterns.h"
#include "support/test.h"

enum { N = 32 };

#define SIDE 8.0
#define CELL (SIDE / N)

/* offset + cos(2 pi x/SIDE) */
static ref_filtered ripple(double offset)
{
    double values[N * N];
    for (int k = 0; k < N * N; k++)
        values[k] = offset + cos(2 * M_PI * k / N);
    ob_error error;
    ref_filtered map;
    ASSERT_OK(ref_filtered_init(&map, N, SIDE, values, &error));
    return map;
}

START_TEST(each_level_damps_a_wave_without_moving_it)
{
    ref_filtered map = ripple(3);
    double gain = 1;
    for (int span = 1; span < N; span *= 2) {
        /* The centre of one of this level's samples, some tiles away. */
        const double x = (1.5 * span - 0.5) * CELL - 3 * SIDE;
        ASSERT_NEAR(ref_filtered_read(&map, (ref_vec3){x, 17.3, 0}, span * CELL),
                    3 + gain * cos(2 * M_PI * x / SIDE), 1e-13);
        gain *= pow(cos(M_PI * span / N), 3);
    }
    ASSERT_NEAR(ref_filtered_read(&map, (ref_vec3){1, 2, 0}, 1e9), 3, 1e-14);
    ref_filtered_release(&map);
}
END_TEST

START_TEST(slopes_that_are_filtered_out_become_variance)
{
    ref_filtered x = ripple(3), y = ripple(-1), variance;
    ob_error error;
    ASSERT_OK(ref_filtered_init_variance(&variance, &x, &y, &error));
    const ref_vec3 at = {1.1, 0, 0};
    ck_assert_double_eq(ref_filtered_read(&variance, at, 0), 0);
    ck_assert_double_gt(ref_filtered_read(&variance, at, 3 * CELL), 0);
    ASSERT_NEAR(ref_filtered_read(&variance, at, SIDE), 0.5 + 0.5, 1e-13);
    ref_filtered_release(&x);
    ref_filtered_release(&y);
    ref_filtered_release(&variance);
}
END_TEST

START_TEST(patterns_fade_to_their_means)
{
    enum { PLACES = 20000 };
    uint64_t state = 1;
    double mottle = 0, lace = 0;
    for (int k = 0; k < PLACES; k++) {
        const double x = 2000 * test_uniform(&state) - 1000;
        const ref_vec3 at = {x, 2000 * test_uniform(&state) - 1000, 0};
        mottle += ref_pattern_mottle(at, 0, 4, 1) / PLACES;
        lace += ref_pattern_lace(at, 0) / PLACES;
    }
    const ref_vec3 at = {0.3, -7.9, 0};
    ASSERT_NEAR(ref_pattern_mottle(at, 1, 4, 1), mottle, 0.005);
    ASSERT_NEAR(ref_pattern_lace(at, 1), lace, 0.01);
    ck_assert_double_eq(ref_pattern_noise((ref_vec3){0, -8, 0}, 2), ref_pattern_uniform(at, 2));
    ck_assert_double_eq(ref_pattern_white(0, -1, 0.5), 0);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, each_level_damps_a_wave_without_moving_it);
    tcase_add_test(tests, slopes_that_are_filtered_out_become_variance);
    tcase_add_test(tests, patterns_fade_to_their_means);
}
