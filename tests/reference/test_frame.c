/* Every stage of a frame against plain sums over travelling waves. */
#include "fixtures.h"

#include <string.h>

enum { N = 16, HALF = N / 2 + 1 };
static const double tile = 40, depth = 3, choppiness = 0.8, seconds = -7.25;

static ob_sea_params shallow_sea(int n)
{
    ob_sea_params params = sea_on_tile(n, tile);
    params.depth = depth;
    params.choppiness = choppiness;
    params.bands = OB_BANDS_OVERLAP;
    params.systems[0].wind = 5;
    params.systems[0].from = 200;
    params.systems[0].spreading = OB_DONELAN;
    return params;
}

/* Adds the Gerstner wave a cos(k.x - omega t + phi), where h0 = (a/2) exp(i phi). */
static void add_wave(double complex h0, int n, int m, double x, double y, double *fields)
{
    const double kx = 2 * M_PI * n / tile, ky = 2 * M_PI * m / tile, k = hypot(kx, ky);
    const double f = kx * x + ky * y - sqrt(9.81 * k * tanh(k * depth)) * seconds + carg(h0);
    const double a = 2 * cabs(h0), orbit = choppiness * a / tanh(k * depth);
    fields[OB_HEIGHT] += a * cos(f);
    fields[OB_DISP_X] -= orbit * kx / k * sin(f);
    fields[OB_DISP_Y] -= orbit * ky / k * sin(f);
    fields[OB_SLOPE_X] -= a * kx * sin(f);
    fields[OB_SLOPE_Y] -= a * ky * sin(f);
    fields[OB_DISP_XX] -= orbit * kx * kx / k * cos(f);
    fields[OB_DISP_YY] -= orbit * ky * ky / k * cos(f);
    fields[OB_DISP_XY] -= orbit * kx * ky / k * cos(f);
}

static double direct_sum(const double complex *h0, ob_field field, int i, int j)
{
    double f[OB_FIELD_COUNT] = {0};
    for (int mode = 0; mode < N * N; mode++)
        if (h0[mode] != 0)
            add_wave(h0[mode], mode % N - N / 2, mode / N - N / 2, i * tile / N, j * tile / N, f);
    f[OB_JACOBIAN] = (1 + f[OB_DISP_XX]) * (1 + f[OB_DISP_YY]) - f[OB_DISP_XY] * f[OB_DISP_XY];
    return f[field];
}

/* The inverse of a plain sum along one axis, at this mode. */
static double complex coefficient(const double complex *line, int stride, int mode)
{
    double complex sum = 0;
    for (int i = 0; i < N; i++)
        sum += line[i * stride] * cexp(-2 * M_PI * I * (mode * i % N) / N);
    return sum / N;
}

static void assert_equal_halves(const double complex *actual, const double complex *expected)
{
    for (int i = 0; i < N * HALF; i++)
        ASSERT_NEAR(cabs(actual[i] - expected[i]), 0, 2e-15);
}

TEST_LOOP(each_stage_is_the_direct_sum, 0, OB_FIELD_COUNT)
{
    const ob_field field = (ob_field)_i;
    const ob_sea_params params = shallow_sea(N);
    double complex *h0 = amplitudes_of(&params, 0);
    ref_frame *frame = frame_at(&params, h0, seconds);
    const double *samples = ref_frame_field(frame, field);
    double complex expected[N * N], after_y[N * HALF], spectrum[N * HALF];
    for (int i = 0; i < N * N; i++) {
        expected[i] = direct_sum(h0, field, i % N, i / N);
        ASSERT_NEAR(samples[i], creal(expected[i]), 1e-14);
    }
    ck_assert(fabs(samples[1] - samples[0]) > 1e-4);
    if (field != OB_JACOBIAN) {
        for (int i = 0; i < N * HALF; i++)
            after_y[i] = coefficient(expected + i / HALF * N, 1, i % HALF);
        for (int i = 0; i < N * HALF; i++)
            spectrum[i] = coefficient(after_y + i % HALF, HALF, i / HALF);
        assert_equal_halves(ref_frame_after_y(frame, field), after_y);
        assert_equal_halves(ref_frame_spectrum(frame, field), spectrum);
    }
    ref_frame_destroy(&frame);
    ck_assert_ptr_null(frame);
    free(h0);
}

/* Modes in each quadrant, and far enough out to need several blocks of columns. */
static const int lone_modes[][2] = {{3, -5}, {-2, 7}, {-45, -11}, {63, 20}, {0, 9}};

TEST_LOOP(one_mode_is_a_wave_that_travels_along_k_with_sharp_crests, 0, OB_COUNT(lone_modes))
{
    enum { SIZE = 128 };
    static double complex h0[SIZE * SIZE];
    const ob_sea_params params = shallow_sea(SIZE);
    const int n = lone_modes[_i][0], m = lone_modes[_i][1];
    const double a = 0.05, k = 2 * M_PI / tile * hypot(n, m),
                 omega = sqrt(9.81 * k * tanh(k * depth));
    memset(h0, 0, sizeof h0);
    h0[mode_index(&params, n, m)] = a / 2 * cexp(0.7 * I);
    ref_frame *frame = frame_at(&params, h0, 1.5);
    for (int pass = 0; pass < 2; pass++) {
        const double *samples = ref_frame_field(frame, pass ? OB_JACOBIAN : OB_HEIGHT);
        double squares = 0;
        for (int i = 0; i < SIZE * SIZE; i++) {
            const int steps = (n * (i % SIZE) + m * (i / SIZE)) % SIZE;
            const double h = a * cos(2 * M_PI * steps / SIZE - omega * 1.5 + 0.7);
            squares += pow(samples[i] - (pass ? 1 - choppiness / tanh(k * depth) * k * h : h), 2);
        }
        ASSERT_NEAR(sqrt(squares) / SIZE, 0, 2e-15);
    }
    ref_frame_destroy(&frame);
}

TEST(a_frame_forgets_its_past_and_takes_fields_in_any_order)
{
    const ob_sea_params rough = shallow_sea(N);
    ob_sea_params narrow = ob_sea_params_default();
    narrow.n = N;
    narrow.band_edge = 0.75;
    double complex *before = amplitudes_of(&rough, 0), *h0 = amplitudes_of(&narrow, 0);
    ref_frame *used = frame_at(&rough, before, 3);
    ref_frame_field(used, OB_JACOBIAN);
    ref_frame_evolve(used, &narrow, 0, h0, 0);
    uint64_t state = 6;
    for (int i = 0; i < 60; i++) {
        const ob_field field = i ? (ob_field)(OB_FIELD_COUNT * test_uniform(&state)) : OB_JACOBIAN;
        ref_frame *fresh = frame_at(&narrow, h0, 0);
        ck_assert_mem_eq(ref_frame_field(used, field), ref_frame_field(fresh, field),
                         sizeof(double[N][N]));
        ref_frame_after_y(used, OB_SLOPE_Y);
        ref_frame_destroy(&fresh);
    }
    ref_frame_destroy(&used);
    free(before);
    free(h0);
}

TEST(no_wind_leaves_every_field_exactly_at_rest)
{
    ob_sea_params params = shallow_sea(N);
    params.systems[0].wind = 0;
    double complex *h0 = amplitudes_of(&params, 0);
    ref_frame *frame = frame_at(&params, h0, 100);
    for (ob_field field = 0; field < OB_FIELD_COUNT; field++) {
        const double *samples = ref_frame_field(frame, field);
        for (int i = 0; i < N * N; i++)
            ck_assert(samples[i] == ob_fields[field].rest_value);
    }
    ref_frame_destroy(&frame);
    free(h0);
}

/* A faulty device may hand over either, and must get a finite answer to be compared with. */
TEST(dc_and_nyquist_modes_are_their_own_mirrors)
{
    const ob_sea_params params = shallow_sea(N);
    double complex h0[N * N] = {0};
    h0[mode_index(&params, 0, 0)] = 0.5;
    h0[mode_index(&params, -N / 2, 0)] = 0.125;
    ref_frame *frame = frame_at(&params, h0, 0);
    const double *height = ref_frame_field(frame, OB_HEIGHT);
    ck_assert(height[0] == 1.25 && height[1] == 0.75);
    ck_assert(isfinite(ref_frame_field(frame, OB_JACOBIAN)[0]));
    ref_frame_destroy(&frame);
}
