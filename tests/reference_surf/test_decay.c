#include "reference/surf/decay.h"
#include "support/test.h"

typedef struct {
    ref_bubble bubble;
    ref_foam_stages foam;
    ref_sand sand;
} history;

/* A wave covers the point for a second, and three seconds follow. */
static history after_a_wave(int rate)
{
    history now = {.bubble.velocity = -1};
    for (int step = 0; step < 4 * rate; step++) {
        const double wave = step < rate;
        now.bubble = ref_bubble_advance(now.bubble, 2e-3, -0.3 * wave, 1.0 / rate);
        now.foam = ref_foam_stages_advance(now.foam, 1.5 * wave, 1.0 / rate);
        now.sand = ref_sand_advance(now.sand, 0.2 * wave, 1.0 / rate);
    }
    return now;
}

START_TEST(all_agree_at_30_and_240_hz)
{
    const history slow = after_a_wave(_i ? 30 : 1), fast = after_a_wave(240);
    ASSERT_NEAR(slow.bubble.height, fast.bubble.height, 1e-13);
    ASSERT_NEAR(slow.bubble.velocity, fast.bubble.velocity, 1e-13);
    ASSERT_NEAR(slow.foam.fresh, fast.foam.fresh, 1e-13);
    ASSERT_NEAR(slow.foam.film, fast.foam.film, 1e-13);
    ASSERT_NEAR(slow.foam.remnant, fast.foam.remnant, 1e-13);
    ASSERT_NEAR(slow.sand.pore, fast.sand.pore, 1e-13);
    ASSERT_NEAR(slow.sand.film, fast.sand.film, 1e-13);
    ASSERT_NEAR(fast.sand.pore, -expm1(-2) * exp(-3 / 85.0), 1e-13);
}
END_TEST

START_TEST(a_bubble_settles_to_its_terminal_speed)
{
    ASSERT_NEAR(ref_bubble_terminal_speed(1e-3), 0.170489, 5e-7);
    const ref_bubble late = ref_bubble_advance((ref_bubble){0}, 1e-3, 0.1, 10);
    ASSERT_NEAR(late.velocity, 0.270489, 5e-7);
    ASSERT_NEAR(late.height, late.velocity * (10 - 0.09), 1e-14);
}
END_TEST

/* As a share of the gap in velocity. */
static double eulers_worst_error(double dt)
{
    double gap = 1, worst = 0;
    for (int step = 1; step <= 200; step++) {
        gap *= 1 - dt / 0.09;
        const ref_bubble exact = ref_bubble_advance((ref_bubble){0, 1}, 0, 0, step * dt);
        worst = fmax(worst, fabs(gap - exact.velocity));
    }
    return worst;
}

START_TEST(eulers_steps_would_depend_on_the_rate)
{
    ASSERT_NEAR(ref_bubble_advance((ref_bubble){0, 1}, 0, 0, 1 / 30.0).velocity, 0.690, 5e-4);
    ASSERT_NEAR(eulers_worst_error(1 / 30.0), 0.080, 5e-4);
    ASSERT_NEAR(log2(eulers_worst_error(1 / 480.0) / eulers_worst_error(1 / 960.0)), 1, 0.02);
    ck_assert_double_gt(eulers_worst_error(0.19), 1e6);
}
END_TEST

START_TEST(foam_passes_through_its_stages)
{
    const ref_foam_stages aged = ref_foam_stages_advance((ref_foam_stages){1, 0, 0}, 0, 3);
    ASSERT_NEAR(aged.fresh, 0.0820850, 5e-8);
    ASSERT_NEAR(aged.film, 0.3902816, 5e-8);
    ASSERT_NEAR(aged.remnant, 0.0795945, 5e-8);
    const ref_foam_stages steady = ref_foam_stages_advance(aged, 2, 1000);
    ASSERT_NEAR(steady.fresh, 2 * 1.2, 1e-14);
    ASSERT_NEAR(steady.film, 2 * 0.7 * 4, 1e-14);
    ASSERT_NEAR(steady.remnant, 2 * 0.7 * 0.35 * 12, 1e-14);
}
END_TEST

static double total(ref_foam_stages foam)
{
    return foam.fresh + foam.film + foam.remnant;
}

START_TEST(foam_stays_positive_and_never_grows_unfed)
{
    uint64_t state = 1;
    ref_foam_stages foam = {0};
    for (int step = 0; step < 1000; step++) {
        const double source = step % 20 ? 0 : 5, dt = 3 * pow(test_uniform(&state), 4);
        const ref_foam_stages next = ref_foam_stages_advance(foam, source, dt);
        ck_assert_double_ge(fmin(next.fresh, fmin(next.film, next.remnant)), 0);
        ck_assert_double_le(total(next), total(foam) + source * dt + 1e-14);
        foam = next;
    }
}
END_TEST

START_TEST(sand_dries_at_two_rates)
{
    const ref_sand soaked = ref_sand_advance((ref_sand){0}, 0.0011, 100);
    ck_assert(soaked.pore == 1 && soaked.film == 1);
    ASSERT_NEAR(ref_sand_advance(soaked, 0.001, 58.918).pore, 0.5, 5e-6);
    ASSERT_NEAR(ref_sand_advance(soaked, 0, 1.2477).film, 0.5, 2e-5);
    ASSERT_NEAR(ref_sand_darkening(soaked.pore), 0.55, 1e-15);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, all_agree_at_30_and_240_hz, 0, 2);
    tcase_add_test(tests, a_bubble_settles_to_its_terminal_speed);
    tcase_add_test(tests, eulers_steps_would_depend_on_the_rate);
    tcase_add_test(tests, foam_passes_through_its_stages);
    tcase_add_test(tests, foam_stays_positive_and_never_grows_unfed);
    tcase_add_test(tests, sand_dries_at_two_rates);
}
