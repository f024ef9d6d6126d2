/* The transforms of src/fft by themselves, against closed forms and a plain DFT. */
#include "core/memory.h"
#include "fft/transform.h"
#include "support/test.h"

#include <complex.h>
#include <stdlib.h>
#include <string.h>

enum { N = 16, SAMPLES = N * N };
enum { IMPULSE, FIRST, SECOND, COMBINED, SHIFTED, ARRAYS };
enum { ARRAY_BUFFER, TWIDDLES, SPARE, OTHER_SPARE, BUFFERS };
enum { SHIFT_X = 3, SHIFT_Y = 10 };

static const struct {
    ob_fft_params params;
    int local_bytes;
} cases[] = {
    {{N, false, false}, 0},
    {{N, false, true}, 0},
    {{N, false, true}, 64}, /* a line takes two passes */
    {{N, true, true}, 0},
};

static double complex turn(int x, int y, int sample)
{
    return cexp(2 * M_PI * I * ((x * (sample % N) + y * (sample / N)) % N) / N);
}

static void transform(ob_device *device, const ob_fft_params *params, double *values)
{
    ob_error error;
    const size_t count = 2 * ARRAYS * SAMPLES;
    size_t sizes[BUFFERS] = {count * ob_fft_limits_of(device, params->is_double).real_bytes};
    ASSERT_OK(ob_fft_size(device, params, &sizes[TWIDDLES], &sizes[SPARE], &error));
    sizes[OTHER_SPARE] = sizes[SPARE];
    ob_buffer made[BUFFERS];
    for (int i = 0; i < BUFFERS; i++)
        ASSERT_OK(ob_buffer_create(device, sizes[i], &made[i], &error));
    const ob_fft_buffers buffers = {
        &made[ARRAY_BUFFER], &made[TWIDDLES], {&made[SPARE], &made[OTHER_SPARE]}};
    ob_launch_list launches = {0};
    ASSERT_OK(ob_fft_plan(device, params, &buffers, &launches, &error));
    ASSERT_OK(
        ob_buffer_write_reals(device, buffers.arrays, 0, count, values, params->is_double, &error));
    ASSERT_OK(ob_launch_enqueue(device, &launches, 0, launches.count, 0, &error));
    const void *results = NULL;
    ASSERT_OK(ob_buffer_fetch(device, buffers.arrays,
                              (ob_buffer_region){.bytes = sizes[ARRAY_BUFFER]}, &results, &error));
    for (size_t i = 0; i < count; i++)
        values[i] = ob_real_at(results, i, params->is_double);
    ob_launch_clear(&launches);
    for (int i = 0; i < BUFFERS; i++)
        ob_buffer_destroy(device, &made[i]);
}

START_TEST(impulse_linearity_shift_and_the_plain_sum_hold)
{
    static double complex in[ARRAYS][SAMPLES], out[ARRAYS][SAMPLES];
    const double complex weight = 0.5 - 2 * I;
    uint64_t seed = 1;
    for (int i = 0; i < SAMPLES; i++) {
        in[IMPULSE][i] = i == SHIFT_Y * N + SHIFT_X;
        for (int array = FIRST; array <= SECOND; array++) {
            const double re = test_uniform(&seed) - 0.5, im = test_uniform(&seed) - 0.5;
            in[array][i] = re + I * im;
        }
        in[COMBINED][i] = in[FIRST][i] + weight * in[SECOND][i];
        in[SHIFTED][(i / N + SHIFT_Y) % N * N + (i + SHIFT_X) % N] = in[FIRST][i];
    }
    memcpy(out, in, sizeof in);

    ob_error error;
    ob_device *device = NULL;
    const ob_device_params choice = {.choice = getenv("OCEAN_DEVICE"),
                                     .max_local_bytes = cases[_i].local_bytes};
    ASSERT_OK(ob_device_open(&choice, &device, &error));
    ob_fft_params params = cases[_i].params;
    params.is_double &= device->info.has_fp64;
    transform(device, &params, (double *)out);
    ob_device_close(&device);

    /* A few roundings; the random arrays come out at a size near N. */
    const double tolerance = params.is_double ? 4e-15 : 1e-6;
    for (int i = 0; i < SAMPLES; i++) {
        double complex sum = 0;
        for (int j = 0; j < SAMPLES; j++)
            sum += in[FIRST][j] * turn(j % N, j / N, i);
        const double complex shift = turn(SHIFT_X, SHIFT_Y, i);
        ASSERT_NEAR(cabs(out[IMPULSE][i] - shift), 0, tolerance);
        ASSERT_NEAR(cabs(out[FIRST][i] - sum), 0, N * tolerance);
        ASSERT_NEAR(cabs(out[COMBINED][i] - out[FIRST][i] - weight * out[SECOND][i]), 0,
                    N * tolerance);
        ASSERT_NEAR(cabs(out[SHIFTED][i] - shift * out[FIRST][i]), 0, N * tolerance);
    }
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, impulse_linearity_shift_and_the_plain_sum_hold, 0, OB_COUNT(cases));
}
