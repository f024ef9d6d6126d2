/* The stream-function wave against Stokes's expansion, published figures and its own conditions. */
#include "reference/sea/design.h"
#include "seas.h"

#include <string.h>

static ob_error error;

static ob_status solve(double gravity, double depth, double current, ob_regular_wave wave,
                       ref_stream *stream)
{
    ob_sea_params params = ob_sea_params_default();
    params.gravity = gravity;
    params.depth = depth;
    return ref_stream_solve(&params, &(ob_design_params){.current_x = current}, wave, stream,
                            &error);
}

static reading read_at(const ref_stream *stream, double x, double z, double seconds)
{
    reading found;
    ref_stream_read(stream, &(ob_probe){x, 0, z, false}, ticks_of(seconds), found.field);
    return found;
}

TEST(a_steep_deep_wave_has_the_published_speed_and_crest)
{
    ref_stream stream;
    ASSERT_OK(solve(1, INFINITY, 0, (ob_regular_wave){0.6, 2 * M_PI / 1.046016}, &stream));
    ASSERT_NEAR(stream.k, 1, 2e-6);
    ASSERT_NEAR(read_at(&stream, 0, 0, 0).field[OB_PROBE_HEIGHT], 0.3516706, 2e-7);
}
END_TEST

#define POLYNOMIAL(x, ...)                                                                         \
    polynomial(x, (const double[]){__VA_ARGS__}, OB_COUNT(((const double[]){__VA_ARGS__})))

static double polynomial(double x, const double *coefficients, int count)
{
    double sum = 0;
    while (count--)
        sum = sum * x + coefficients[count];
    return sum;
}

/* The largest difference in speed or elevation from the fifth order of Fenton (1985), with
 * g = k = 1 and e = H/2. */
static double from_stokes(double depth, double e)
{
    const double s = 1 / cosh(2 * depth), t = tanh(depth), r = 1 - s;
    const double fourth = t * (3 + 2 * s) * pow(r, 4), fifth = (3 + 2 * s) * (4 + s) * pow(r, 6);
    const double b22 = (1 + 2 * s) / (2 * r * t);
    const double b31 = -3 * POLYNOMIAL(s, 1, 3, 3, 2) / (8 * pow(r, 3));
    const double b42 = POLYNOMIAL(s, 6, -26, -182, -204, -25, 26) / (6 * fourth);
    const double b44 = POLYNOMIAL(s, 24, 92, 122, 66, 67, 34) / (24 * fourth);
    const double b53 =
        9 * POLYNOMIAL(s, 132, 17, -2216, -5897, -6292, -2687, 194, 467, 82) / (128 * fifth);
    const double b55 =
        5 * POLYNOMIAL(s, 300, 1579, 3176, 2949, 1188, 675, 1326, 827, 130) / (384 * fifth);
    const double c2 = (2 + 7 * s * s) / (4 * r * r);
    const double c4 = POLYNOMIAL(s, 4, 32, -116, -400, -71, 146) / (32 * pow(r, 5));
    const double speed = sqrt(t) * POLYNOMIAL(e * e, 1, c2, c4);
    const double harmonics[] = {
        POLYNOMIAL(e, 0, 1, 0, b31, 0, -b53 - b55), POLYNOMIAL(e, 0, 0, b22, 0, b42),
        POLYNOMIAL(e, 0, 0, 0, -b31, 0, b53), b44 * pow(e, 4), b55 * pow(e, 5)};
    ref_stream stream;
    ASSERT_OK(solve(1, depth, 0, (ob_regular_wave){2 * e, 2 * M_PI / speed}, &stream));
    double worst = fabs(stream.speed - speed);
    for (int j = 1; j <= OB_COUNT(harmonics); j++)
        worst = fmax(worst, fabs(stream.elevation[j] - harmonics[j - 1]));
    return worst;
}

TEST_LOOP(stokes_fifth_order_is_the_limit_of_low_waves, 0, 3)
{
    const double depth = (double[]){1, 2, INFINITY}[_i];
    const double high = from_stokes(depth, 0.02), low = from_stokes(depth, 0.01);
    ck_assert_double_lt(low, 1e-10);
    ASSERT_NEAR(log2(high / low), 6, 0.05);
}
END_TEST

static const struct {
    double depth, current;
    ob_regular_wave wave;
} steep[] = {{30, 0, {15, 14}}, {INFINITY, -1, {8, 8}}, {30, 2, {12, 10}}, {4, 0, {1.5, 20}}};

TEST_LOOP(the_surface_is_free_and_the_means_are_as_stated, 0, OB_COUNT(steep))
{
    enum { POINTS = 101 };
    const double height = steep[_i].wave.height, step = 0x1p-14;
    ref_stream stream;
    ASSERT_OK(solve(9.81, steep[_i].depth, steep[_i].current, steep[_i].wave, &stream));
    const double length = 2 * M_PI / stream.k;
    double level = 0, current = 0;
    for (int i = 0; i < POINTS; i++) {
        const double x = length * i / POINTS;
        const reading deep = read_at(&stream, x, -height, 1);
        const reading before = read_at(&stream, x, -height, 1 - step);
        const reading after = read_at(&stream, x, -height, 1 + step);
        const double eta = deep.field[OB_PROBE_HEIGHT];
        const reading surface = read_at(&stream, x, eta, 1);
        const double *top = surface.field;
        ASSERT_NEAR(top[OB_PROBE_PRESSURE] / (1025 * 9.81), eta, 1e-5 * height);
        ASSERT_NEAR((after.field[OB_PROBE_HEIGHT] - before.field[OB_PROBE_HEIGHT]) / (2 * step) -
                        top[OB_PROBE_VELOCITY_X] * top[OB_PROBE_NORMAL_X] / top[OB_PROBE_NORMAL_Z],
                    top[OB_PROBE_VELOCITY_Z], 1e-4 * height);
        for (int axis = 0; axis < 3; axis++)
            ASSERT_NEAR(deep.field[OB_PROBE_ACCELERATION_X + axis] * 2 * step,
                        after.field[OB_PROBE_VELOCITY_X + axis] -
                            before.field[OB_PROBE_VELOCITY_X + axis],
                        1e-11);
        level += eta / POINTS;
        current += deep.field[OB_PROBE_VELOCITY_X] / POINTS;
    }
    ASSERT_NEAR(level, 0, 1e-12);
    ASSERT_NEAR(current, steep[_i].current, 1e-12);
    ASSERT_NEAR(read_at(&stream, 0, 0, 0).field[OB_PROBE_HEIGHT] -
                    read_at(&stream, length / 2, 0, 0).field[OB_PROBE_HEIGHT],
                height, 1e-11);
}
END_TEST

/* The highest deep wave has H/L = 0.14106 and c^2 k/g = 1.1931, so H = 0.02679 g T^2. */
TEST_LOOP(a_breaking_wave_is_refused_with_the_limit, 0, 2)
{
    ref_stream stream;
    ck_assert_int_eq(solve(9.81, INFINITY, 0, (ob_regular_wave){_i ? 26.5 : 500, 10}, &stream),
                     OB_BAD_INPUT);
    const char *limit = strstr(error.message, "limit is ");
    ck_assert_ptr_nonnull(limit);
    ASSERT_RELATIVE(strtod(limit + strlen("limit is "), NULL), 0.02679 * 981, 0.02);
}
END_TEST
