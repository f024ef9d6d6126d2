/* The window's fields and point queries against what they mean, with no reference. */
#include "fixture.h"
#include "sea/surface/points.h"

#include <stdlib.h>
#include <string.h>

/* The least common multiple of the tiles 512, 96 and 18. */
#define JOINT_PERIOD 4608.0

static double mean(const float *values)
{
    double sum = 0;
    for (int i = 0; i < SAMPLES; i++)
        sum += values[i];
    return sum / SAMPLES;
}

static double deviation(const float *values)
{
    const double centre = mean(values);
    double sum = 0;
    for (int i = 0; i < SAMPLES; i++)
        sum += pow(values[i] - centre, 2);
    return sqrt(sum / SAMPLES);
}

static double distance(const float *a, const float *b)
{
    double sum = 0;
    for (int i = 0; i < SAMPLES; i++)
        sum += pow(a[i] - b[i], 2);
    return sqrt(sum / SAMPLES);
}

/* One tile whose waves are all many samples long, so that interpolation is nearly exact. */
static ob_sea_params smooth_sea(void)
{
    ob_sea_params params = fixture_params();
    params.cascades = 1;
    params.systems[0].spectrum = OB_PHILLIPS;
    params.systems[0].wind = 20;
    params.systems[0].damping = 25;
    params.systems[0].hs = 8;
    return params;
}

START_TEST(a_window_far_away_equals_the_one_at_the_origin)
{
    fixture sea = fixture_open(fixture_params(), NULL);
    const double far = 10000 * JOINT_PERIOD;
    window_fields *here = fixture_window(&sea, 0.375, 7.25, 100.1, 3);
    window_fields *there = fixture_window(&sea, far + 0.375, 3 * far + 7.25, 100.1, 3);
    window_fields *beside = fixture_window(&sea, far + 0.5, 3 * far + 7.25, 100.1, 3);
    ck_assert_mem_eq(here, there, sizeof *here);
    ck_assert_double_gt(distance(here->of[OB_SURFACE_HEIGHT], beside->of[OB_SURFACE_HEIGHT]), 1e-3);
    free(here);
    free(there);
    free(beside);
    fixture_close(&sea);
}
END_TEST

START_TEST(the_jacobian_has_mean_one_and_the_spread_of_the_slopes)
{
    ob_sea_params params = smooth_sea();
    params.choppiness = 0.8;
    fixture sea = fixture_open(params, NULL);
    window_fields *w = fixture_window(&sea, 0, 0, params.tiles[0], 5);
    double mss = 0;
    ob_error error;
    for (ob_field field = OB_SLOPE_X; field <= OB_SLOPE_Y; field++) {
        float slopes[SAMPLES];
        ASSERT_OK(ob_sea_read_field(sea.sea, 0, field, slopes, &error));
        mss += pow(deviation(slopes), 2);
    }
    ck_assert_double_gt(mss, 1e-3);
    ASSERT_NEAR(mean(w->of[OB_SURFACE_JACOBIAN]), 1, 1e-7);
    ASSERT_NEAR(mean(w->of[OB_SURFACE_JACOBIAN_FD]), 1, 1e-7);
    ASSERT_NEAR(deviation(w->of[OB_SURFACE_JACOBIAN]) / (0.8 * sqrt(mss)), 1, 0.01);
    free(w);
    fixture_close(&sea);
}
END_TEST

/* The displaced surface's tangent at sample i, towards sample i + stride. */
static void tangent(const window_fields *w, int i, int stride, double spacing, double along[3])
{
    static const ob_surface_field parts[] = {OB_SURFACE_DISP_X, OB_SURFACE_DISP_Y,
                                             OB_SURFACE_HEIGHT};
    for (int axis = 0; axis < 3; axis++) {
        const float *part = w->of[parts[axis]];
        along[axis] = (part[i + stride] - part[i - stride]) / (2 * spacing);
    }
    along[stride == 1 ? 0 : 1] += 1;
}

START_TEST(normals_and_jacobians_are_those_of_the_displaced_mesh)
{
    fixture sea = fixture_open(smooth_sea(), NULL);
    window_fields *w = fixture_window(&sea, -40, 11, 200, 5);
    double misfit = 0, tilt = 0, area_misfit = 0, area_change = 0;
    for (int i = SIDE; i < SAMPLES - SIDE; i++) {
        if (i % SIDE == 0 || i % SIDE == SIDE - 1)
            continue;
        double u[3], v[3];
        tangent(w, i, 1, 200.0 / SIDE, u);
        tangent(w, i, SIDE, 200.0 / SIDE, v);
        const double n[3] = {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2],
                             u[0] * v[1] - u[1] * v[0]};
        for (int axis = 0; axis < 3; axis++)
            misfit = hypot(misfit, w->of[OB_SURFACE_NORMAL_X + axis][i] -
                                       n[axis] / hypot(hypot(n[0], n[1]), n[2]));
        tilt = hypot(tilt, hypot(n[0], n[1]));
        area_misfit = hypot(area_misfit, w->of[OB_SURFACE_JACOBIAN][i] - n[2]);
        area_change = hypot(area_change, n[2] - 1);
    }
    ck_assert_double_lt(misfit / tilt, 0.015);
    ck_assert_double_lt(area_misfit / area_change, 0.015);
    free(w);
    fixture_close(&sea);
}
END_TEST

START_TEST(the_velocity_is_the_rate_of_the_height)
{
    fixture sea = fixture_open(fixture_params(), NULL);
    const double dt = 0x1p-8;
    window_fields *now = fixture_window(&sea, 3, 4, 300, 7);
    window_fields *before = fixture_window(&sea, 3, 4, 300, 7 - dt);
    window_fields *after = fixture_window(&sea, 3, 4, 300, 7 + dt);
    float rate[SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
        rate[i] =
            (after->of[OB_SURFACE_HEIGHT][i] - before->of[OB_SURFACE_HEIGHT][i]) / (float)(2 * dt);
    ck_assert_double_lt(distance(rate, now->of[OB_SURFACE_VELOCITY_Z]) / deviation(rate), 2e-4);
    free(now);
    free(before);
    free(after);
    fixture_close(&sea);
}
END_TEST

typedef struct {
    float of[OB_QUERY_FIELD_COUNT][SAMPLES];
} answers;

static void query(const fixture *sea, const double *positions, int iterations, answers *results)
{
    ob_error error;
    ob_points *points = NULL;
    const ob_points_config config = {SAMPLES, OB_CATMULL_ROM, iterations};
    ASSERT_OK(ob_points_create(sea->sea, &config, &points, &error));
    ASSERT_OK(ob_points_set_positions(points, positions, &error));
    ASSERT_OK(ob_points_enqueue(points, &error));
    for (ob_query_field field = 0; field < OB_QUERY_FIELD_COUNT; field++)
        ASSERT_OK(ob_points_read(points, field, results->of[field], &error));
    ob_points_destroy(&points);
}

/* Where the water of a window from the origin has gone. */
static void displace(const window_fields *w, double side, double *positions)
{
    for (int i = 0; i < SAMPLES; i++) {
        const int column = i % SIDE, row = i / SIDE;
        positions[2 * i] = side * column / SIDE + w->of[OB_SURFACE_DISP_X][i];
        positions[2 * i + 1] = side * row / SIDE + w->of[OB_SURFACE_DISP_Y][i];
    }
}

static double positions[2 * SAMPLES];
static answers first, second;

START_TEST(a_displaced_point_is_recovered)
{
    static const struct {
        int iterations;
        double least, most;
    } errors[] = {{0, 0.03, 0.3}, {OB_QUERY_ITERATIONS, 0, 1e-3}, {20, 0, 1e-6}};
    fixture sea = fixture_open(fixture_params(), NULL);
    window_fields *w = fixture_window(&sea, 0, 0, 411, 2);
    displace(w, 411, positions);
    query(&sea, positions, errors[_i].iterations, &first);
    const float *height = w->of[OB_SURFACE_HEIGHT];
    const double error = distance(first.of[OB_QUERY_HEIGHT], height) / deviation(height);
    ck_assert_double_ge(error, errors[_i].least);
    ck_assert_double_lt(error, errors[_i].most);
    free(w);
    fixture_close(&sea);
}
END_TEST

START_TEST(queries_far_away_equal_those_at_the_origin)
{
    fixture sea = fixture_open(fixture_params(), NULL);
    ob_error error;
    ASSERT_OK(ob_sea_enqueue_frame(sea.sea, fixture_ticks(2), &error));
    uint64_t state = 1;
    for (int i = 0; i < 2 * SAMPLES; i++)
        positions[i] = round(test_uniform(&state) * 0x1p30) * 0x1p-20;
    query(&sea, positions, OB_QUERY_ITERATIONS, &first);
    for (int i = 0; i < 2 * SAMPLES; i++)
        positions[i] += (i % 3 ? 10000 : -10000) * JOINT_PERIOD;
    query(&sea, positions, OB_QUERY_ITERATIONS, &second);
    for (ob_query_field field = 0; field < OB_QUERY_FIELD_COUNT; field++) {
        ck_assert_double_gt(deviation(first.of[field]), 1e-3);
        ck_assert_double_lt(distance(first.of[field], second.of[field]), 1e-9);
    }
    fixture_close(&sea);
}
END_TEST

START_TEST(folds_are_flagged_only_on_a_sea_that_has_them)
{
    ob_sea_params params = fixture_params();
    params.choppiness = _i ? 6 : 1;
    fixture sea = fixture_open(params, NULL);
    window_fields *w = fixture_window(&sea, 0, 0, 411, 2);
    displace(w, 411, positions);
    query(&sea, positions, OB_QUERY_ITERATIONS, &first);
    int flagged = 0;
    for (int i = 0; i < SAMPLES; i++)
        flagged += first.of[OB_QUERY_MIN_STRETCH][i] < 0;
    ck_assert_msg(_i ? flagged > SAMPLES / 50 : flagged == 0, "%d queries are flagged", flagged);
    free(w);
    fixture_close(&sea);
}
END_TEST

START_TEST(a_position_that_is_not_finite_is_refused)
{
    fixture sea = fixture_open(fixture_params(), NULL);
    ob_error error;
    ob_points *points = NULL;
    const ob_points_config config = {2, OB_CATMULL_ROM, OB_QUERY_ITERATIONS};
    ASSERT_OK(ob_points_create(sea.sea, &config, &points, &error));
    ck_assert_int_eq(ob_points_set_positions(points, (double[]){0, 0, 1, NAN}, &error),
                     OB_BAD_INPUT);
    ck_assert_ptr_nonnull(strstr(error.message, "query 1"));
    ob_points_destroy(&points);
    fixture_close(&sea);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, a_window_far_away_equals_the_one_at_the_origin);
    tcase_add_test(tests, the_jacobian_has_mean_one_and_the_spread_of_the_slopes);
    tcase_add_test(tests, normals_and_jacobians_are_those_of_the_displaced_mesh);
    tcase_add_test(tests, the_velocity_is_the_rate_of_the_height);
    tcase_add_loop_test(tests, a_displaced_point_is_recovered, 0, 3);
    tcase_add_test(tests, queries_far_away_equal_those_at_the_origin);
    tcase_add_loop_test(tests, folds_are_flagged_only_on_a_sea_that_has_them, 0, 2);
    tcase_add_test(tests, a_position_that_is_not_finite_is_refused);
}
