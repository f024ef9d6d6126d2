/* The device's optical functions against closed forms, without the reference. */
#include "core/memory.h"
#include "optics/points.h"
#include "sea/fixture.h"

enum { STEPS = 4096 };

static ob_optics_point points[STEPS];
static ob_optics_result results[OB_OPTICS_FUNCTION_COUNT * STEPS];

static void evaluate(int count)
{
    ob_error error;
    ASSERT_OK(ob_optics_evaluate(fixture_device(), points, count, results, &error));
}

static const struct {
    float roughness, variance;
} widths[] = {{0.02F, 0}, {0.08F, 0}, {0.04F, 0.03F}, {0.5F, 0.2F}, {1, 0}};

/* The angle is a cube of the step, which resolves the narrowest lobe. */
static double angle_at(double step)
{
    return M_PI / 2 * pow(step / STEPS, 3);
}

START_TEST(each_lobe_integrates_to_one)
{
    for (int i = 0; i < STEPS; i++) {
        const double angle = angle_at(i + 0.5), turn = 2.4 * i;
        points[i] = (ob_optics_point){
            .normal = {(float)(sin(angle) * cos(turn)), (float)(sin(angle) * sin(turn)),
                       (float)cos(angle)},
            .view = {0.6F, 0, 0.8F},
            .sun = {-0.6F, 0, 0.8F},
            .roughness = widths[_i].roughness,
            .variance = widths[_i].variance,
        };
    }
    evaluate(STEPS);
    const double peak = 1 / (M_PI * (pow(widths[_i].roughness, 2) + widths[_i].variance));
    for (int lobe = OB_OPTICS_GGX_DENSITY; lobe <= OB_OPTICS_BLINN_PHONG_DENSITY; lobe++) {
        double integral = 0;
        for (int i = 0; i < STEPS; i++)
            integral += peak * results[lobe * STEPS + i].values[0] * M_PI *
                        (pow(sin(angle_at(i + 1)), 2) - pow(sin(angle_at(i)), 2));
        ASSERT_NEAR(integral, 1, 1e-5);
    }
}
END_TEST

START_TEST(published_values_hold)
{
    points[0] = (ob_optics_point){
        .normal = {0, 0, 1}, .view = {(float)sqrt(0.75), 0, 0.5F}, .sun = {0, 0, 1}, .column = 1};
    evaluate(1);
    ASSERT_NEAR(results[OB_OPTICS_SCHLICK].values[0], 0.05099, 1e-5);
    ASSERT_NEAR(results[OB_OPTICS_FRESNEL_FROM_AIR].values[0], 0.05969, 1e-5);
    ASSERT_NEAR(results[OB_OPTICS_FRESNEL_FROM_WATER].values[0], 1, 0);
    ASSERT_NEAR(results[OB_OPTICS_REFRACTED].values[0], -sqrt(0.75) / 1.333, 1e-6);
    ASSERT_NEAR(results[OB_OPTICS_TRANSMISSION].values[0], 0.683861, 1e-6);
    ASSERT_NEAR(results[OB_OPTICS_TRANSMISSION].values[2], 0.918512, 1e-6);
}
END_TEST

/* A camera looks straight down, with north at the top, on water 10 m below it. */
enum { SIDE = 64, QUERIES = 1000 };
#define WATER 10.0F

static float depths[SIDE * SIDE];
static ob_search_query queries[QUERIES];
static ob_search_hit hits[QUERIES];

static void search(double water_depth, uint64_t seed)
{
    for (int i = 0; i < QUERIES; i++) {
        const double tilt = 0.8 * test_uniform(&seed), turn = 2 * M_PI * test_uniform(&seed);
        /* The column is only an estimate of the depth along the ray; every tenth is exact. */
        const double estimate = i % 10 ? 0.6 + test_uniform(&seed) : 1;
        queries[i] = (ob_search_query){
            {(float)(6 * test_uniform(&seed) - 3), (float)(6 * test_uniform(&seed) - 3), -WATER},
            (float)(water_depth * estimate),
            {(float)(sin(tilt) * cos(turn)), (float)(sin(tilt) * sin(turn)), (float)-cos(tilt)},
        };
    }
    const ob_depth_buffer buffer = {{.pitch = -90, .fov = 90}, SIDE, SIDE, depths};
    ob_error error;
    ASSERT_OK(ob_optics_search(fixture_device(), &buffer, queries, QUERIES, hits, &error));
}

START_TEST(the_search_meets_its_bound_over_a_flat_bed)
{
    const double water_depth = 0.25 * pow(3, _i);
    for (int i = 0; i < SIDE * SIDE; i++)
        depths[i] = (float)(WATER + water_depth);
    search(water_depth, 1);
    double worst = 0;
    for (int i = 0; i < QUERIES; i++) {
        const double down = -queries[i].ray[2], exact = water_depth / down;
        const double bound = fmin(2 * queries[i].column / down, 20) / 384;
        ASSERT_NEAR(hits[i].distance, exact, bound + 4e-6);
        worst = fmax(worst, fabs(hits[i].distance - exact) / bound);

        const double east = queries[i].entry[0] + exact * queries[i].ray[0];
        ASSERT_NEAR(hits[i].pixel % SIDE + 0.5, 0.5 * SIDE * (1 + east / (WATER + water_depth)),
                    0.7);
    }
    ck_assert_double_gt(worst, 0.9);
}
END_TEST

START_TEST(the_search_never_returns_foreground)
{
    for (int i = 0; i < SIDE * SIDE; i++)
        depths[i] = i % SIDE % 8 < 3 ? WATER - 0.01F : WATER + 2;
    search(2, 2);
    int found = 0;
    for (int i = 0; i < QUERIES; i++) {
        found += hits[i].pixel >= 0;
        ck_assert(hits[i].pixel < 0 || depths[hits[i].pixel] > WATER);
    }
    ck_assert(found > QUERIES / 2 && found < QUERIES);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, each_lobe_integrates_to_one, 0, OB_COUNT(widths));
    tcase_add_test(tests, published_values_hold);
    tcase_add_loop_test(tests, the_search_meets_its_bound_over_a_flat_bed, 0, 3);
    tcase_add_test(tests, the_search_never_returns_foreground);
}
