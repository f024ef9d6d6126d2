/* What a whole random sea must obey. */
#include "fixtures.h"

#include <string.h>

enum { N = 64, SAMPLES = N * N, HALF = N / 2 + 1 };
static const double tile = 300;

typedef struct {
    double at[SAMPLES];
} plane;

static plane field_at(const ob_sea_params *params, ob_field field, double seconds)
{
    double complex *h0 = amplitudes_of(params, 0);
    ref_frame *frame = frame_at(params, h0, seconds);
    plane samples;
    memcpy(samples.at, ref_frame_field(frame, field), sizeof samples.at);
    ref_frame_destroy(&frame);
    free(h0);
    return samples;
}

static double mean(plane a)
{
    long double sum = 0;
    for (int i = 0; i < SAMPLES; i++)
        sum += a.at[i];
    return (double)(sum / SAMPLES);
}

static double mean_product(plane a, plane b)
{
    for (int i = 0; i < SAMPLES; i++)
        a.at[i] *= b.at[i];
    return mean(a);
}

static double mean_square_height(const ob_sea_params *params, double seconds)
{
    const plane height = field_at(params, OB_HEIGHT, seconds);
    return mean_product(height, height);
}

static void height_spectrum(const ob_sea_params *params, double seconds, double complex *out)
{
    double complex *h0 = amplitudes_of(params, 0);
    ref_frame *frame = frame_at(params, h0, seconds);
    memcpy(out, ref_frame_spectrum(frame, OB_HEIGHT), sizeof(double complex[N][HALF]));
    ref_frame_destroy(&frame);
    free(h0);
}

static double half_wavenumber(int i)
{
    const int n = i % HALF, m = (i / HALF + N / 2) % N - N / 2;
    return 2 * M_PI / tile * hypot(n, m);
}

/* |z|^2 at place i of a half array, with its mirror's where that is not stored. */
static double half_power(int i, double complex z)
{
    return (i % HALF ? 2 : 1) * creal(z * conj(z));
}

static ob_sea_params two_sided_sea(void)
{
    ob_sea_params params = sea_on_tile(N, tile);
    params.systems[0].spectrum = OB_PHILLIPS;
    return params;
}

TEST(parseval_holds_and_the_means_are_at_rest)
{
    const ob_sea_params params = two_sided_sea();
    double complex h[N * HALF];
    height_spectrum(&params, 12.5, h);
    double power = 0;
    for (int i = 0; i < N * HALF; i++)
        power += half_power(i, h[i]);
    ASSERT_RELATIVE(mean_square_height(&params, 12.5), power, 1e-14);
    for (ob_field field = 0; field < OB_FIELD_COUNT; field++)
        ASSERT_NEAR(mean(field_at(&params, field, 12.5)), ob_fields[field].rest_value, 3e-16);
}

/* For a harmonic H, H(t + s) - H(t - s) is exactly 2 sin(omega s) H'(t)/omega. */
static double energy(const ob_sea_params *params, double seconds)
{
    static double complex h[3][N * HALF];
    for (int i = 0; i < 3; i++)
        height_spectrum(params, seconds + 0.5 * (i - 1), h[i]);
    double sum = 0;
    for (int i = 1; i < N * HALF; i++) {
        const double omega = sqrt(9.81 * half_wavenumber(i));
        sum += half_power(i, h[1][i]) + half_power(i, (h[2][i] - h[0][i]) / (2 * sin(omega / 2)));
    }
    return sum;
}

TEST(energy_is_constant_where_the_height_variance_is_not)
{
    const ob_sea_params params = two_sided_sea();
    ASSERT_RELATIVE(energy(&params, 17), energy(&params, 0), 1e-13);
    ck_assert(fabs(mean_square_height(&params, 17) / mean_square_height(&params, 0) - 1) > 1e-3);
}

/* From 270 degrees no cell on the ky axis is one-sided, so that column is left out. */
TEST(fixed_amplitudes_realise_a_one_sided_variance_exactly)
{
    ob_sea_params params = sea_on_tile(N, tile);
    params.amplitudes = OB_AMPLITUDES_FIXED;
    double *variance = variance_of(&params, 0), expected = 0, realised = 0;
    double complex h[N * HALF];
    height_spectrum(&params, 40, h);
    for (int i = 0; i < SAMPLES; i++)
        expected += i % N == N / 2 ? 0 : variance[i];
    for (int i = 0; i < N * HALF; i++)
        realised += i % HALF == 0 ? 0 : half_power(i, h[i]);
    ASSERT_RELATIVE(realised, expected, 1e-14);
    free(variance);
}

TEST(gaussian_amplitudes_realise_the_variance_on_average)
{
    enum { SEEDS = 100 };
    ob_sea_params params = two_sided_sea();
    double *variance = variance_of(&params, 0), total = 0, squares = 0, realised = 0;
    for (int i = 0; i < SAMPLES; i++) {
        total += variance[i];
        squares += variance[i] * variance[i];
    }
    double complex h0[SAMPLES];
    for (params.seed = 0; params.seed < SEEDS; params.seed++) {
        ref_amplitudes(&params, 0, variance, h0);
        ref_frame *frame = frame_at(&params, h0, 0);
        const double *height = ref_frame_field(frame, OB_HEIGHT);
        for (int i = 0; i < SAMPLES; i++)
            realised += height[i] * height[i] / (SAMPLES * SEEDS);
        ref_frame_destroy(&frame);
    }
    ASSERT_NEAR(realised, total, 4 * sqrt(2 * squares / SEEDS));
    free(variance);
}

static const struct {
    double from, x, y;
} headings[] = {{270, 1, 0}, {0, 0, -1}, {135, -M_SQRT1_2, M_SQRT1_2}};

/* -mean(dh/dt grad h) points where the waves go, and mean(h grad h) at one time is zero. */
TEST_LOOP(a_sea_travels_away_from_its_bearing, 0, OB_COUNT(headings))
{
    ob_sea_params params = sea_on_tile(N, tile);
    params.amplitudes = OB_AMPLITUDES_FIXED;
    params.systems[0].from = headings[_i].from;
    const plane later = field_at(&params, OB_HEIGHT, 0.125);
    const double x = -mean_product(later, field_at(&params, OB_SLOPE_X, 0));
    const double y = -mean_product(later, field_at(&params, OB_SLOPE_Y, 0));
    ASSERT_NEAR(x / hypot(x, y), headings[_i].x, 1e-6);
    ASSERT_NEAR(y / hypot(x, y), headings[_i].y, 1e-6);
}

TEST(crests_are_compressed)
{
    ob_sea_params params = two_sided_sea();
    params.choppiness = 0.5;
    double complex h[N * HALF];
    height_spectrum(&params, 0, h);
    double expected = 0;
    for (int i = 0; i < N * HALF; i++)
        expected -= 0.5 * half_wavenumber(i) * half_power(i, h[i]);
    ASSERT_RELATIVE(
        mean_product(field_at(&params, OB_HEIGHT, 0), field_at(&params, OB_JACOBIAN, 0)), expected,
        0.01);
}

TEST(a_loop_repeats_without_a_jump)
{
    ob_sea_params params = two_sided_sea();
    const double hs = represented_hs(&params), tick = 1 / OB_TICKS_PER_SECOND;
    params.loop_period = 20;
    ck_assert(represented_hs(&params) == hs);
    const plane start = field_at(&params, OB_HEIGHT, 0),
                end = field_at(&params, OB_HEIGHT, 20 - tick);
    const plane before = field_at(&params, OB_HEIGHT, -3);
    const plane after = field_at(&params, OB_HEIGHT, 2e8 - 3);
    for (int i = 0; i < SAMPLES; i++) {
        ASSERT_NEAR(end.at[i], start.at[i], 3 * tick);
        ASSERT_NEAR(after.at[i], before.at[i], 2e-14);
    }
    ck_assert(mean_product(start, before) < 0.5 * mean_product(start, start));
}
