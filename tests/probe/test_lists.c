/* The lists of waves that the device side draws and selects, against the reference's. */
#include "core/memory.h"
#include "reference/sea/probe.h"
#include "sea/probe/lists.h"
#include "sea/probe/scatter.h"
#include "sea/probe/selection.h"
#include "support/test.h"

static ob_error error;

/* Frees both. */
static void assert_same(ob_components *own, ref_components *expected)
{
    ck_assert_uint_eq(own->count, expected->count);
    const double size = sqrt(ref_components_variance(expected));
    for (size_t i = 0; i < own->count; i++) {
        const ob_component *a = &own->items[i], *b = &expected->items[i];
        ASSERT_NEAR(a->amplitude, b->amplitude, 1e-12 * size);
        ASSERT_NEAR(hypot(a->kx - b->kx, a->ky - b->ky), 0, 1e-10 * hypot(b->kx, b->ky));
        ASSERT_NEAR(a->phase, b->phase, 1e-14);
        ASSERT_NEAR(a->omega, b->omega, 1e-14 * b->omega);
        ASSERT_NEAR(a->steepness, b->steepness, 1e-14 * b->steepness);
        ck_assert(a->cascade == b->cascade && a->n == b->n && a->m == b->m);
    }
    ob_components_free(own);
    ref_components_free(expected);
}

static ob_sea_params random_sea(int index)
{
    uint64_t state = (uint64_t)index + 1;
    ob_sea_params params = ob_sea_params_default();
    params.seed = state << 33 | state;
    params.depth = index % 2 ? INFINITY : 2 + 50 * test_uniform(&state);
    params.loop_period = index % 5 ? 0 : 64;
    params.wave_count = 1 + (int)(40 * test_uniform(&state));
    params.systems[0].spectrum = index % 4;
    params.systems[0].spreading = index / 2;
    params.systems[0].wind = 4 + 20 * test_uniform(&state);
    params.systems[0].from = 720 * test_uniform(&state) - 360;
    return params;
}

TEST_LOOP(drawn_waves_are_the_references, 0, 12)
{
    ob_sea_params params = random_sea(_i);
    ob_components own = {0};
    ref_components expected = {0};
    for (params.waves = OB_WAVES_GERSTNER; params.waves <= OB_WAVES_SINES; params.waves++) {
        ASSERT_OK(ob_components_draw(&params, &own, &error));
        ASSERT_OK(ref_components_draw(&params, &expected, &error));
        assert_same(&own, &expected);
    }
    ASSERT_OK(ob_components_record(&params, 150, &own, &error));
    ASSERT_OK(ref_components_record(&params, 150, &expected, &error));
    assert_same(&own, &expected);
}

TEST(a_lists_period_is_found_without_moving_exact_frequencies)
{
    enum { COUNT = 200 };
    const struct {
        double period, first, unit, stretch;
    } cases[] = {
        {200 * M_PI, 1, 0.01, 0}, /* close to 628.319 s */
        {2000 * M_PI, 300, 0.001, 0},
        {600, 30, 1e-6, 0},
        {11000, 15000, 1e-15, 2e-7}, /* every other one moved, as for SeaState */
    };
    for (int i = 0; i < OB_COUNT(cases); i++) {
        ob_listed_wave waves[COUNT] = {0};
        for (int j = 0; j < COUNT; j++) {
            const double omega = 2 * M_PI * (cases[i].first + j) / cases[i].period;
            waves[j].omega = round(omega / cases[i].unit) * cases[i].unit *
                             (1 + (j > COUNT / 2 && j % 2 ? cases[i].stretch : 0));
        }
        double period = 0;
        ASSERT_OK(ob_listed_period(waves, COUNT, &period, &error));
        ASSERT_NEAR(period / cases[i].period, 1, 1e-14);
        ASSERT_OK(ob_listed_snap(waves, COUNT, period, &error));
    }
}

TEST(cheap_models_keep_the_references_waves)
{
    static const ob_cheap_model models[] = {{OB_KEEP_STRONGEST, 7},
                                            {OB_KEEP_STRONGEST, 1000},
                                            {OB_KEEP_VARIANCE, 0.9},
                                            {OB_KEEP_WAVELENGTHS, 18},
                                            {OB_KEEP_CASCADES, 2}};
    ob_sea_params params = ob_sea_params_default();
    params.waves = OB_WAVES_SINES;
    ob_components list = {0}, own = {0};
    ref_components expected = {0};
    ASSERT_OK(ob_components_draw(&params, &list, &error));
    for (int i = 0; i < OB_COUNT(models); i++) {
        ASSERT_OK(ob_select_cheap(&list, models[i], &own, &error));
        ASSERT_OK(ref_cheap_components(&(ref_components){list.count, list.items}, models[i],
                                       &expected, &error));
        assert_same(&own, &expected);
    }
    ob_components_free(&list);
}

TEST(scatter_counts_the_frequencies_that_a_record_resolves)
{
    ob_component waves[4] = {{.omega = 1}, {.omega = 1.01}, {.omega = 2}, {.omega = 2.01}};
    const ob_components list = {4, waves, (double[]){3, 3, 3, 3}};
    const struct {
        bool is_fixed;
        double duration, scatter;
    } cases[] = {{false, 1e4, 0.25}, {false, 20, sqrt(0.125)}, {true, 1e4, 0}, {true, 20, 0.25}};
    for (int i = 0; i < OB_COUNT(cases); i++) {
        double scatter = NAN;
        ASSERT_OK(ob_hs_scatter(&list, cases[i].is_fixed, cases[i].duration, &scatter, &error));
        ASSERT_NEAR(scatter, cases[i].scatter, 1e-15);
    }
}
