#include "reference/sea/foam.h"
#include "reference/sea/schedule.h"
#include "seas.h"

#include <string.h>

enum { SIDE = 16, SAMPLES = SIDE * SIDE };

typedef struct {
    double cover[SAMPLES];
} patch;

/* The foam at the last of `frames` frames. */
static patch foam_after(const test_sea *sea, const ob_foam_params *params, double start, int frames,
                        double hz)
{
    ob_error error;
    ref_surface *surface = surface_at(sea, OB_CATMULL_ROM, 0);
    ref_foam *foam = NULL;
    ASSERT_OK(ref_foam_create(params, &(ob_window){3, 5, 100, 100, SIDE, SIDE}, &foam, &error));
    patch last = {{0}};
    for (int i = 0; i < frames; i++)
        memcpy(last.cover, ref_foam_advance(foam, surface, ticks_of(start + i / hz)), sizeof last);
    ref_foam_destroy(&foam);
    ck_assert_ptr_null(foam);
    ref_surface_destroy(&surface);
    return last;
}

TEST(the_source_ramps_below_the_threshold)
{
    const ob_foam_params params = ob_foam_params_default();
    ASSERT_NEAR(ref_foam_source(&params, 0.9), 0, 0);
    ASSERT_NEAR(ref_foam_source(&params, 0.625), 1, 1e-14);
    ASSERT_NEAR(ref_foam_source(&params, -2), 4, 0);
    ck_assert(isnan(ref_foam_source(&params, NAN)));
}

TEST(a_steady_source_ignores_the_step_size)
{
    const ob_foam_params params = ob_foam_params_default();
    for (int steps = 1; steps <= 256; steps *= 4) {
        double rising = 0, fading = 1;
        for (int i = 0; i < steps; i++) {
            rising = ref_foam_step(&params, rising, 1.5, 1.0 / steps);
            fading = ref_foam_step(&params, fading, 0, 1.0 / steps);
        }
        ASSERT_NEAR(rising, 0.75 * (1 - exp(-2)), 1e-14);
        ASSERT_NEAR(fading, exp(-0.5), 1e-14);
    }
}

/* On a flat sea J is 1, so a threshold of 1.15 makes q = 2 /s. */
TEST(foam_spins_up_and_then_keeps_its_history)
{
    const ob_sea_params params = sea_on_tile(16, 10);
    test_sea sea = sea_of_one_wave(&params, 1, 0, 0);
    const ob_foam_params foam = {1.15, 0.3, 4, 0.25, 8};
    ASSERT_NEAR(foam_after(&sea, &foam, -3, 1, 1).cover[9], (1 - exp(-6)) / 3, 1e-14);
    ASSERT_NEAR(foam_after(&sea, &foam, -3, 2, 2).cover[9], (1 - exp(-9)) / 3, 1e-14);
    ASSERT_NEAR(foam_after(&sea, &foam, -3, 2, 0.5).cover[9], (1 - exp(-6)) / 3, 1e-14);
    ASSERT_NEAR(foam_after(&sea, &foam, -3, 2, -2).cover[9], (1 - exp(-6)) / 3, 1e-14);
    sea_free(&sea);
}

TEST(steps_divide_a_span_evenly)
{
    ref_schedule schedule = ref_schedule_of(60, 1);
    ck_assert(ref_schedule_aim(&schedule, -7));
    ck_assert_int_eq(schedule.now, -7 - 1048576);
    double seconds = 0, total = 0;
    int64_t steps = 0;
    while (ref_schedule_step(&schedule, &seconds)) {
        total += seconds;
        steps++;
        ck_assert_int_eq(schedule.now, -7 - 1048576 + steps * 1048576 / 60);
    }
    ck_assert_int_eq(steps, 60);
    ASSERT_NEAR(total, 1, 0);
    ck_assert(!ref_schedule_aim(&schedule, -7));
    ck_assert(!ref_schedule_step(&schedule, &seconds));
}

/* Each run takes one step a frame, so the sub-steps are not what makes them agree. */
TEST(foam_does_not_depend_on_the_frame_rate)
{
    ob_sea_params params = small_params(16);
    params.choppiness = 1.5;
    test_sea sea = sea_drawn(&params);
    const int rates[] = {240, 60, 30};
    patch finest = {{0}};
    for (int i = 0; i < OB_COUNT(rates); i++) {
        ob_foam_params foam = ob_foam_params_default();
        foam.lifetime = 0.5;
        foam.step_hz = rates[i];
        const patch last = foam_after(&sea, &foam, 0, rates[i] / 2 + 1, rates[i]);
        if (i == 0)
            finest = last;
        double size = 0, error = 0;
        for (int j = 0; j < SAMPLES; j++) {
            ck_assert(last.cover[j] >= 0 && last.cover[j] <= 1);
            size = hypot(size, finest.cover[j]);
            error = hypot(error, last.cover[j] - finest.cover[j]);
        }
        ck_assert_double_gt(size, 0.1);
        ck_assert_double_lt(error, 0.02 * size);
    }
    sea_free(&sea);
}
