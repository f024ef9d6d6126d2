/* Whole steps in flows whose material maps are known. */
#include "reference/surf/maps.h"
#include "reference_surf/fixture.h"

enum { SIDE = 25, PROBED = 13 * SIDE + 14 };

static ref_pair drift;
static ref_gradient gradient;

static ref_pair times(ref_gradient g, ref_pair at)
{
    return (ref_pair){g.xx * at.x + g.xy * at.y, g.yx * at.x + g.yy * at.y};
}

static water_column linear_flow(ref_pair at, double time)
{
    (void)time;
    const ref_pair varying = times(gradient, at);
    return (water_column){-1, 0, {drift.x + varying.x, drift.y + varying.y}};
}

static ref_surf carried_for(double time, int rate)
{
    ob_surf_params params = patch_of(SIDE, SIDE, 0.5, 0.4);
    params.rate = rate;
    ref_surf surf = surf_on(&params);
    run_surf(&surf, linear_flow, 0, time);
    return surf;
}

static ref_pair mapped(const ref_surf *surf)
{
    const ref_pair at = centre_of(surf, PROBED);
    return (ref_pair){at.x + surf->now[OB_SURF_MAP_A_X][PROBED],
                      at.y + surf->now[OB_SURF_MAP_A_Y][PROBED]};
}

START_TEST(a_uniform_flow_shifts_each_map_since_its_reset)
{
    drift = (ref_pair){1.3, -0.7};
    gradient = (ref_gradient){0};
    ref_surf surf = carried_for(4.5, 10);
    for (int cell = 0; cell < SIDE * SIDE; cell += 13) {
        ASSERT_NEAR(surf.now[OB_SURF_MAP_A_X][cell], -1.3 * 0.5, 1e-13);
        ASSERT_NEAR(surf.now[OB_SURF_MAP_B_Y][cell], 0.7 * 2.5, 1e-13);
        ASSERT_NEAR(surf.now[OB_SURF_MAP_WEIGHT][cell], (1 - M_SQRT1_2) / 2, 1e-15);
    }
    ref_surf_release(&surf);
}
END_TEST

/* exp(-G) x, by its series. */
static ref_pair exact_map(ref_pair x)
{
    ref_pair term = x;
    for (int n = 1; n < 25; n++) {
        term = times(gradient, (ref_pair){-term.x / n, -term.y / n});
        x = (ref_pair){x.x + term.x, x.y + term.y};
    }
    return x;
}

START_TEST(a_linear_flow_gives_the_exponential_at_second_order)
{
    drift = (ref_pair){0};
    gradient = (ref_gradient){0.3, -0.5, 0.4, -0.1};
    double errors[2];
    for (int k = 0; k < 2; k++) {
        ref_surf surf = carried_for(1, 15 << k);
        const ref_pair exact = exact_map(centre_of(&surf, PROBED)), found = mapped(&surf);
        errors[k] = hypot(found.x - exact.x, found.y - exact.y);
        const ref_gradient m = ref_lattice_gradient(
            &(ref_lattice){SIDE, SIDE, 0.5, 0.4, 0, 0},
            (ref_vectors){surf.now[OB_SURF_MAP_A_X], surf.now[OB_SURF_MAP_A_Y]}, PROBED);
        ASSERT_NEAR((1 + m.xx) * (1 + m.yy) - m.xy * m.yx, exp(-0.2), 1e-4);
        ASSERT_NEAR(surf.now[OB_SURF_DIVERGENCE][PROBED], 0.2, 1e-14);
        ASSERT_NEAR(surf.now[OB_SURF_STRAIN_1][PROBED], 0.4, 1e-14);
        ASSERT_NEAR(surf.now[OB_SURF_STRAIN_2][PROBED], -0.1, 1e-14);
        ref_surf_release(&surf);
    }
    ASSERT_NEAR(log2(errors[0] / errors[1]), 2, 0.02);
}
END_TEST

START_TEST(a_pattern_does_not_spin_in_a_vortex)
{
    drift = (ref_pair){0};
    gradient = (ref_gradient){0, -0.8, 0.8, 0};
    ref_surf surf = carried_for(1, 30);
    const ref_pair at = centre_of(&surf, PROBED), spun = mapped(&surf);
    const ref_pair read = ref_map_unturn(spun, (ref_pair){0}, surf.now[OB_SURF_MAP_A_TURN][PROBED]);
    ck_assert_double_gt(hypot(spun.x - at.x, spun.y - at.y), 0.8);
    ASSERT_NEAR(hypot(read.x - at.x, read.y - at.y), 0, 2e-4);
    ref_surf_release(&surf);
}
END_TEST

/* A current over a shelf that falls dry after a second. */
static water_column ebb(ref_pair at, double time)
{
    (void)at;
    return (water_column){0, time <= 1 ? 0.5 : 0, {2, 0}};
}

START_TEST(foam_drifts_with_the_water_and_stays_on_drying_sand)
{
    enum { CELLS = 80, START = 20 };
    ob_surf_params params = patch_of(CELLS, 1, 0.25, 1);
    params.rate = _i ? 240 : 30;
    ref_surf surf = surf_on(&params);
    surf.now[OB_SURF_FOAM_FRESH][START] = 1;
    run_surf(&surf, ebb, 0, 3);
    double amount = 0, moment = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        amount += surf.now[OB_SURF_FOAM_REMNANT][cell];
        moment += surf.now[OB_SURF_FOAM_REMNANT][cell] * (cell - START) * 0.25;
    }
    ASSERT_NEAR(amount, 0.0795945, 5e-8);
    ASSERT_NEAR(moment / amount, 2, 1e-12);
    ASSERT_NEAR(surf.now[OB_SURF_SAND_MOISTURE][START], -expm1(-2) * exp(-2 / 85.0), 1e-13);
    ASSERT_NEAR(surf.now[OB_SURF_SAND_FILM][START], exp(-2 / 1.8), 1e-13);
    ref_surf_release(&surf);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, a_uniform_flow_shifts_each_map_since_its_reset);
    tcase_add_test(tests, a_linear_flow_gives_the_exponential_at_second_order);
    tcase_add_test(tests, a_pattern_does_not_spin_in_a_vortex);
    tcase_add_loop_test(tests, foam_drifts_with_the_water_and_stays_on_drying_sand, 0, 2);
}
