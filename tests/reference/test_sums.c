#include "reference/sea/philox.h"
#include "seas.h"

static ob_sea_params sum_params(ob_waves waves, int count)
{
    ob_sea_params params = small_params(64);
    params.waves = waves;
    params.wave_count = count;
    return params;
}

static ref_components drawn(const ob_sea_params *params)
{
    ob_error error;
    ref_components list;
    ASSERT_OK(ref_components_draw(params, &list, &error));
    return list;
}

static double mean_square_slope(const ref_components *list)
{
    double sum = 0;
    for (size_t i = 0; i < list->count; i++)
        sum += pow(list->items[i].amplitude * ref_wave_number(&list->items[i]), 2) / 2;
    return sum;
}

TEST_LOOP(the_sum_on_the_lattice_equals_the_fft, 0, 6)
{
    enum { N = 16 };
    ob_sea_params params = small_params(N);
    params.waves = _i % 3;
    params.wave_count = 100;
    params.depth = 9;
    params.choppiness = 0.7;
    params.loop_period = _i < 3 ? 0 : 20;
    test_sea sea = sea_drawn(&params);
    ob_error error;
    ref_frame *frame = NULL;
    ASSERT_OK(ref_frame_create(N, &frame, &error));
    double at_origin = 0, largest = 0;
    for (int cascade = 0; cascade < params.cascades; cascade++) {
        double sums[N * N][OB_FIELD_COUNT], worst = 0;
        ref_components own = {0};
        ASSERT_OK(ref_components_create(sea.list.count, &own, &error));
        own.count = 0;
        for (size_t i = 0; i < sea.list.count; i++)
            if (sea.list.items[i].cascade == cascade)
                own.items[own.count++] = sea.list.items[i];
        const double step = params.tiles[cascade] / N;
        for (int y = 0; y < N; y++)
            for (int x = 0; x < N; x++)
                ref_components_at(&params, &own, x * step, y * step, ticks_of(33.5),
                                  sums[y * N + x]);
        ref_components_free(&own);
        ref_frame_evolve(frame, &params, cascade, sea.h0[cascade], ticks_of(33.5));
        for (int field = 0; field < OB_FIELD_COUNT; field++) {
            const double *samples = ref_frame_field(frame, field);
            for (int i = 0; i < N * N; i++)
                worst = hypot(worst, sums[i][field] - samples[i]);
        }
        ASSERT_NEAR(worst, 0, 1e-12);
        at_origin += sums[0][OB_HEIGHT];
        largest = fmax(largest, fabs(sums[0][OB_HEIGHT]));
    }
    ck_assert_double_gt(largest, 0.01);
    ASSERT_NEAR(sum_at(&sea, 0, 0, 33.5).field[OB_HEIGHT], at_origin, 1e-13);
    ref_frame_destroy(&frame);
    sea_free(&sea);
}

TEST(a_gerstner_wave_has_circular_orbits_and_a_lowered_mean)
{
    const ob_sea_params params = sea_on_tile(16, 40);
    const double a = 2, k = M_PI / 20;
    test_sea sea = sea_of_one_wave(&params, 1, 0, a);
    double level = 0;
    for (int i = 0; i < 10; i++) {
        const exact_sum sum = sum_at(&sea, 4 * i, 0, 0.75);
        ASSERT_NEAR(hypot(sum.field[OB_HEIGHT], sum.field[OB_DISP_X]), a, 1e-14);
        level += sum.field[OB_HEIGHT] * sum.field[OB_JACOBIAN] / 10;
    }
    ASSERT_NEAR(level, -k * a * a / 2, 1e-14);
    ASSERT_NEAR(sum_at(&sea, 3 * sqrt(9.81 / k), 0, 3).field[OB_HEIGHT], a, 1e-14);
    sea.list.items[0].amplitude = 1 / k;
    ASSERT_NEAR(sum_at(&sea, 0, 0, 0).field[OB_JACOBIAN], 0, 1e-15);
    sea_free(&sea);
}

TEST(the_default_gerstner_set_is_as_documented)
{
    ob_sea_params params = sum_params(OB_WAVES_GERSTNER, 0);
    params.systems[0].from = 30;
    params.seed = 0x123456789;
    ref_components list = drawn(&params);
    ck_assert_uint_eq(list.count, 8);
    for (uint32_t i = 0; i < 8; i++) {
        const ob_component *wave = &list.items[i];
        const ref_philox_block r = ref_philox((ref_philox_block){{i, 0, 0, 1}}, params.seed);
        const double wavelength = 60 * pow(0.7, i), tile = wavelength > 512 / 31.5 ? 512 : 96;
        const double from = (30 - 40 * (ldexp(r.word[2] + 0.5, -31) - 1)) * M_PI / 180;
        ck_assert_int_eq(wave->cascade, tile == 96);
        ck_assert_int_eq(wave->n, lround(-sin(from) * tile / wavelength));
        ck_assert_int_eq(wave->m, lround(-cos(from) * tile / wavelength));
        ASSERT_NEAR(wave->amplitude * ref_wave_number(wave), 0.06, 1e-16);
        ASSERT_NEAR(wave->phase, M_PI * ldexp(r.word[1] >> 8, -23), 1e-15);
        ASSERT_NEAR(wave->steepness, 1, 0);
    }
    ref_components_free(&list);
}

TEST(many_gerstner_waves_keep_the_slope_and_height)
{
    const ob_sea_params few = sum_params(OB_WAVES_GERSTNER, 8);
    const ob_sea_params many = sum_params(OB_WAVES_GERSTNER, OB_MAX_WAVES);
    ref_components eight = drawn(&few), thousands = drawn(&many);
    ASSERT_RELATIVE(mean_square_slope(&thousands), mean_square_slope(&eight), 1e-11);
    ASSERT_NEAR(sqrt(ref_components_variance(&thousands) / ref_components_variance(&eight)), 0.9,
                0.1);
    ref_components_free(&eight);
    ref_components_free(&thousands);
}

TEST_LOOP(waves_that_no_tile_holds_are_left_out, 0, 2)
{
    ob_sea_params params = sum_params(OB_WAVES_GERSTNER, 8);
    params.n = 16;
    params.cascades = 1;
    params.tiles[0] = _i ? 20 : 300; /* holds nothing above 40 m, or nothing below */
    test_sea sea = sea_drawn(&params);
    ck_assert_int_eq(sea.list.items[0].amplitude > 0, !_i);
    ck_assert_int_eq(sea.list.items[7].amplitude > 0, _i);
    const reading values = probe_at(&sea, (ob_probe){1, 2, -3, false}, 4);
    for (int field = 0; field < OB_PROBE_FIELD_COUNT; field++)
        ck_assert(isfinite(values.field[field]));
    sea_free(&sea);
}

TEST_LOOP(sines_hold_the_variance_of_their_bins, 0, 3)
{
    const int counts[] = {0, 1, 3000}, count = counts[_i] ? counts[_i] : 48;
    ob_sea_params params = sum_params(OB_WAVES_SINES, counts[_i]);
    params.systems[0].spectrum = OB_PIERSON_MOSKOWITZ;
    params.systems[0].peak_wavelength = 165;
    params.systems[0].normalise = OB_NORMALISE_NONE;
    ref_components list = drawn(&params);
    ck_assert_uint_eq(list.count, count);
    const double kp = 2 * M_PI / 165, lowest = 2 * M_PI / 512, ratio = 16 * 512 / 18.0;
    const double m0 = 0.0081 / (5 * kp * kp);
    for (int i = 0; i < count; i++) {
        const ob_component *wave = &list.items[i];
        const double k1 = lowest * pow(ratio, (double)i / count), k2 = k1 * pow(ratio, 1.0 / count);
        const double bin = m0 * (exp(-1.25 * pow(kp / k2, 2)) - exp(-1.25 * pow(kp / k1, 2)));
        ASSERT_NEAR(wave->amplitude * wave->amplitude / 2, bin, 1e-5 * m0 / count);
        ASSERT_NEAR(ref_wave_number(wave), sqrt(k1 * k2),
                    M_SQRT2 * M_PI / params.tiles[wave->cascade]);
        ck_assert(wave->n >= 0 && wave->n <= 31 && abs(wave->m) <= 31);
    }
    ref_components_free(&list);
}

TEST_LOOP(every_wind_and_depth_gives_finite_probes, 0, 12)
{
    uint64_t state = 11 + _i;
    ob_sea_params params = small_params(16);
    params.waves = _i % 3;
    params.systems[0].spectrum = _i % 4;
    params.systems[0].wind = _i < 3 ? 0 : 40 * test_uniform(&state);
    params.depth = log_uniform(&state, 0.1, 1e4);
    test_sea sea = sea_drawn(&params);
    for (int i = 0; i < 8; i++) {
        const ob_probe probe = {500 * test_uniform(&state), i, 5 - 30 * test_uniform(&state),
                                i % 2};
        const reading values = probe_at(&sea, probe, 1e3 * i);
        for (int field = 0; field < OB_PROBE_FIELD_COUNT; field++)
            ck_assert(isfinite(values.field[field]));
    }
    sea_free(&sea);
}
