#include "fixture.h"

#include <stdio.h>

typedef struct {
    float cover[SAMPLES];
} foam_map;

static ob_surface *create_foam(const fixture *sea, ob_foam_params params, ob_foam_progress progress)
{
    ob_error error;
    ob_surface *surface = NULL;
    const ob_surface_config config = {.window = {0, 0, 500, 500, SIDE, SIDE},
                                      .fields = OB_SURFACE_BIT(OB_SURFACE_FOAM),
                                      .foam = params,
                                      .progress = progress};
    ASSERT_OK(ob_surface_create(sea->sea, &config, &surface, &error));
    return surface;
}

static foam_map foam_at(ob_surface *surface, double seconds)
{
    ob_error error;
    foam_map map;
    ASSERT_OK(ob_surface_advance(surface, fixture_ticks(seconds), &error));
    ASSERT_OK(ob_surface_read(surface, OB_SURFACE_FOAM, map.cover, &error));
    for (int i = 0; i < SAMPLES; i++)
        if (!(map.cover[i] >= 0 && map.cover[i] <= 1))
            ck_abort_msg("a cover of %g", map.cover[i]);
    return map;
}

static foam_map spun_up(const fixture *sea, ob_foam_params params)
{
    ob_surface *surface = create_foam(sea, params, (ob_foam_progress){0});
    const foam_map map = foam_at(surface, 10);
    ob_surface_destroy(&surface);
    return map;
}

START_TEST(the_frame_rate_changes_the_foam_by_under_two_per_cent)
{
    fixture sea = fixture_open(fixture_params(), NULL);
    ob_foam_params params = ob_foam_params_default();
    params.step_hz = 240;
    const foam_map fine = spun_up(&sea, params);
    for (int hertz = 30; hertz <= 60; hertz *= 2) {
        params.step_hz = hertz;
        const foam_map coarse = spun_up(&sea, params);
        double gap = 0, size = 0;
        for (int i = 0; i < SAMPLES; i++) {
            gap += pow(coarse.cover[i] - fine.cover[i], 2);
            size += pow(fine.cover[i], 2);
        }
        printf("%d Hz against 240 Hz: %.2f %% rms\n", hertz, 100 * sqrt(gap / size));
        ck_assert_double_gt(gap, 0);
        ck_assert_double_lt(sqrt(gap / size), 0.02);
    }
    fixture_close(&sea);
}
END_TEST

/* A threshold far above any J makes q the full rate everywhere. */
START_TEST(a_steady_source_gives_the_closed_form_at_any_step)
{
    fixture sea = fixture_open(fixture_params(), NULL);
    static const ob_foam_params cases[] = {
        {10, 0.3, 0.5, 0.25, 1}, {10, 0.3, 0.5, 0.25, 50}, {10, 0.3, 1000, 5, 1}};
    const ob_foam_params *params = &cases[_i];
    const foam_map map = spun_up(&sea, *params);
    const double r = params->rate + 1 / params->lifetime;
    const double expected = params->rate / r * -expm1(-r * 4 * params->lifetime);
    ASSERT_NEAR(map.cover[0], expected, 2e-7);
    ASSERT_NEAR(map.cover[SAMPLES - 1], expected, 2e-7);
    fixture_close(&sea);
}
END_TEST

static const ob_foam_params brief = {1, 0.3, 4, 0.5, 32};

START_TEST(history_is_kept_forwards_and_dropped_otherwise)
{
    fixture sea = fixture_open(fixture_params(), NULL);
    const foam_map fresh = spun_up(&sea, brief);
    ob_surface *surface = create_foam(&sea, brief, (ob_foam_progress){0});
    foam_at(surface, 9);
    const foam_map continued = foam_at(surface, 10), repeated = foam_at(surface, 10);
    ck_assert_mem_ne(&continued, &fresh, sizeof fresh);
    ck_assert_mem_eq(&continued, &repeated, sizeof fresh);
    static const double from[] = {10.5, 7};
    for (int i = 0; i < 2; i++) {
        foam_at(surface, from[i]);
        const foam_map restarted = foam_at(surface, 10);
        ck_assert_mem_eq(&restarted, &fresh, sizeof fresh);
    }
    ob_surface_destroy(&surface);
    fixture_close(&sea);
}
END_TEST

static ob_status stop_once(void *context, long done, long total, ob_error *error)
{
    ck_assert_int_le(done, total);
    ck_assert_int_eq(total, 64);
    return ++*(int *)context == 1 ? OB_FAIL(error, OB_WRITE_FAILED, "stopped") : OB_OK;
}

START_TEST(an_abandoned_spin_up_starts_again)
{
    fixture sea = fixture_open(fixture_params(), NULL);
    const foam_map fresh = spun_up(&sea, brief);
    int calls = 0;
    ob_surface *surface = create_foam(&sea, brief, (ob_foam_progress){stop_once, &calls});
    ob_error error;
    ck_assert_int_eq(ob_surface_advance(surface, fixture_ticks(9.5), &error), OB_WRITE_FAILED);
    const foam_map again = foam_at(surface, 10);
    ck_assert_mem_eq(&again, &fresh, sizeof fresh);
    ob_surface_destroy(&surface);
    fixture_close(&sea);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, the_frame_rate_changes_the_foam_by_under_two_per_cent);
    tcase_add_loop_test(tests, a_steady_source_gives_the_closed_form_at_any_step, 0, 3);
    tcase_add_test(tests, history_is_kept_forwards_and_dropped_otherwise);
    tcase_add_test(tests, an_abandoned_spin_up_starts_again);
}
