/* Seeded random sea states, of every kind, verify. OCEAN_TEST_SEAS asks for more than the usual. */
#include "sea/fixture.h"

#include <stdio.h>
#include <stdlib.h>

enum { USUAL_SEAS = 60, FREQUENCIES = 120, DIRECTIONS = 24 };

static uint64_t state;

static bool chance(double probability)
{
    return test_uniform(&state) < probability;
}

static int pick(int count)
{
    return (int)(test_uniform(&state) * count);
}

static double between(double least, double most)
{
    return least * pow(most / least, test_uniform(&state));
}

/* As jagged as a raw periodogram, which is the hardest table for fp32. */
static const ob_spectrum_table *random_table(int slot)
{
    static double frequency[2][FREQUENCIES], direction[2][DIRECTIONS],
        density[2][FREQUENCIES * DIRECTIONS];
    static ob_spectrum_table tables[2];
    const int directions = chance(0.5) ? DIRECTIONS : 0, columns = directions ? directions : 1;
    const bool tail = chance(0.5);
    const double first = chance(0.2) ? 0 : 0.03, step = between(0.001, 0.01),
                 turn = 15 * test_uniform(&state);
    for (int d = 0; d < directions; d++)
        direction[slot][d] = turn + 15 * d;
    for (int f = 0; f < FREQUENCIES; f++) {
        frequency[slot][f] = first + step * f;
        const bool is_end = f == 0 || (f == FREQUENCIES - 1 && !tail);
        for (int d = 0; d < columns; d++)
            density[slot][f * columns + d] =
                is_end || chance(0.2) ? 0 : between(0.01, 1) / (directions ? 360 : 1);
    }
    tables[slot] = (ob_spectrum_table){FREQUENCIES,     directions,    frequency[slot],
                                       direction[slot], density[slot], tail};
    return &tables[slot];
}

static ob_wave_system random_system(int slot)
{
    ob_wave_system system = ob_wave_system_default();
    system.spectrum = pick(4);
    system.table = chance(0.25) ? random_table(slot) : NULL;
    system.wind = chance(0.8) ? between(2, 40) : between(0.05, 2);
    system.from = chance(0.3) ? 45 * pick(8) : 360 * test_uniform(&state);
    system.spreading = pick(6);
    system.gamma = between(1, 10);
    system.sides = 1 + pick(2);
    system.damping = chance(0.5) ? between(0.01, 1) : 0;
    system.spread = chance(0.5) ? between(0.5, 200) : NAN;
    system.tp = chance(0.3) ? between(3, 18) : NAN;
    system.peak_wavelength = isnan(system.tp) && chance(0.2) ? between(10, 400) : NAN;
    system.fetch = chance(0.2) ? between(1e3, 1e6) : NAN;
    system.hs = chance(0.3) ? between(0.1, 10) : NAN;
    system.normalise = isnan(system.hs) && chance(0.2) ? OB_NORMALISE_NONE : OB_NORMALISE_HS;
    return system;
}

static ob_sea_params random_sea(int seed)
{
    state = (uint64_t)seed;
    ob_sea_params params = fixture_params();
    params.n = chance(0.15) ? 128 : 32;
    params.cascades = 1 + pick(3);
    params.tiles[0] = chance(0.5) ? 512 : between(200, 2000);
    params.bands = pick(2);
    params.band_edge = chance(0.5) ? 6 : between(1, 8);
    params.depth = chance(0.4) ? INFINITY : between(0.1, 1e4);
    params.choppiness = between(0.1, 2);
    params.gravity = chance(0.8) ? 9.81 : between(1, 25);
    params.surface_tension = chance(0.3) ? 0.074 : 0;
    params.loop_period = chance(0.2) ? 200 : 0;
    params.seed = state * state;
    params.amplitudes = pick(2);
    params.system_count = chance(0.3) ? 2 : 1;
    for (int i = 0; i < params.system_count; i++)
        params.systems[i] = random_system(i);
    return params;
}

START_TEST(random_seas_verify)
{
    const char *asked = getenv("OCEAN_TEST_SEAS");
    const long seas = asked ? strtol(asked, NULL, 10) : USUAL_SEAS;
    if (_i == OB_FP64 && !fixture_device()->info.has_fp64)
        return;
    int failed = 0;
    for (int seed = 0; seed < seas; seed++) {
        const ob_sea_params params = random_sea(seed);
        const ob_plan plan = params.n == 32 && seed % 2 ? OB_PLAN_FUSED : OB_PLAN_STAGED;
        const model_variant *verified =
            fixture_verify(&params, (ob_sea_config){.run = {.plan = plan, .precision = _i}}, "100");
        if (model_variant_passes(verified))
            continue;
        char worst[640];
        check_rows_describe(&verified->rows, ALL_ROWS, worst, sizeof worst);
        fprintf(stderr, "seed %d, %s: %s\n", seed, ob_precision_names[_i], worst);
        failed++;
    }
    ck_assert_int_eq(failed, 0);
}
END_TEST

START_TEST(the_extreme_tiles_verify)
{
    ob_sea_params params = fixture_params();
    params.tiles[0] = 1e5;
    params.tiles[2] = 0.001;
    params.bands = _i;
    assert_verifies(&params, (ob_sea_config){.run.plan = OB_PLAN_FUSED}, "0,100");
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, random_seas_verify, OB_FP32, OB_FP64 + 1);
    tcase_add_loop_test(tests, the_extreme_tiles_verify, OB_BANDS_SPLIT, OB_BANDS_OVERLAP + 1);
}
