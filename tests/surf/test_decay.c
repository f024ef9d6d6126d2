/* Foam stages, bubbles and drying sand in fp32 over hundreds of steps, in which rounding could
 * build up. */
#include "surf/fixture.h"

#include <stdio.h>

enum { CELLS = 8, BUBBLES = OB_SURF_SLOTS * OB_SURF_BUBBLES, DRY = CELLS - 1 };

static ob_error error;
static const int rates[] = {30, 240};

/* Eight cells of 1 m in a row, of which the last is land. */
static surf_prescribed *row_of(surf_formula *water, int rate, const double *const *fields)
{
    surf_prescribed *prescribed = fixture_prescribe(
        (surf_prescription){water, CELLS, 1, CELLS, 1, OB_SHORE_WEST, 1, rate, 0});
    ASSERT_OK(ob_surf_restore(prescribed->surf, 0, fields, &error));
    return prescribed;
}

static surf_water pond(double d, double a, double time)
{
    (void)a, (void)time;
    return (surf_water){d < DRY ? -0.5 : 0.5, 0, 0, 0};
}

static void expect(surf_prescribed *prescribed, ob_surf_field field, int index, double exact,
                   double tolerance)
{
    const double value = fixture_read(prescribed->surf, field)[index];
    printf("%3d Hz  %-14s %.8f, exactly %.8f\n", prescribed->plan.rate,
           ob_surf_fields[field].info.name, value, exact);
    ASSERT_NEAR(value, exact, tolerance);
}

START_TEST(foam_passes_through_its_stages_and_sand_dries_at_two_rates)
{
    static const double ones[CELLS] = {1, 1, 1, 1, 1, 1, 1, 1}, on_land[CELLS] = {[DRY] = 1};
    surf_prescribed *prescribed =
        row_of(pond, rates[_i],
               (const double *[OB_SURF_FIELD_COUNT]){[OB_SURF_FOAM_FRESH] = ones,
                                                     [OB_SURF_SAND_MOISTURE] = on_land,
                                                     [OB_SURF_SAND_FILM] = on_land});
    fixture_hold(prescribed, 3);
    expect(prescribed, OB_SURF_FOAM_FRESH, 0, 0.0820850, 1e-6);
    expect(prescribed, OB_SURF_FOAM_FILM, 0, 0.3902816, 1e-6);
    expect(prescribed, OB_SURF_FOAM_REMNANT, DRY, 0.0795945, 1e-6);
    expect(prescribed, OB_SURF_SAND_MOISTURE, DRY, exp2(-3 / 58.9175), 1e-6);
    expect(prescribed, OB_SURF_SAND_FILM, DRY, exp2(-3 / 1.247665), 1e-6);
    expect(prescribed, OB_SURF_SAND_MOISTURE, 0, 1 - exp(-6), 1e-6);
    expect(prescribed, OB_SURF_SAND_FILM, 0, 1, 0);
}
END_TEST

START_TEST(a_bubble_rises_exactly_and_bursts_at_the_surface)
{
    static const double radius[BUBBLES] = {1e-3, 5e-3}, x[BUBBLES] = {2, 2},
                        height[BUBBLES] = {0, 0.4};
    surf_prescribed *prescribed =
        row_of(pond, rates[_i],
               (const double *[OB_SURF_FIELD_COUNT]){[OB_SURF_BUBBLE_RADIUS] = radius,
                                                     [OB_SURF_BUBBLE_X] = x,
                                                     [OB_SURF_BUBBLE_HEIGHT] = height});
    /* Explicit Euler would be 0.013 m/s out after 0.1 s at 30 Hz. */
    static const double times[] = {0.1, 0.3, 1};
    for (int i = 0; i < OB_COUNT(times); i++) {
        fixture_hold(prescribed, times[i] - (i ? times[i - 1] : 0));
        const double lag = -expm1(-times[i] / 0.09);
        expect(prescribed, OB_SURF_BUBBLE_SPEED, 0, 0.170489 * lag, 1e-6);
        expect(prescribed, OB_SURF_BUBBLE_HEIGHT, 0, 0.170489 * (times[i] - 0.09 * lag), 1e-6);
        ck_assert_int_eq(fixture_read(prescribed->surf, OB_SURF_BUBBLE_RADIUS)[1] > 0,
                         times[i] < 0.35);
    }
}
END_TEST

void test_register(TCase *tests)
{
    setbuf(stdout, NULL);
    tcase_add_loop_test(tests, foam_passes_through_its_stages_and_sand_dries_at_two_rates, 0, 2);
    tcase_add_loop_test(tests, a_bubble_rises_exactly_and_bursts_at_the_surface, 0, 2);
}
