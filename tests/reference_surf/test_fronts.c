/* Whole steps on prescribed bores. */
#include "core/memory.h"
#include "reference/scalar.h"
#include "reference_surf/fixture.h"

#define HEIGHT 0.6

static double rise_at(double distance)
{
    return 1 - ref_smoothstep(-0.9, 0.9, distance);
}

static water_column lake(ref_pair at, double time)
{
    (void)time;
    return (water_column){.bed = 0.1 * at.x + 2 * exp(-ref_square(at.x + 5))};
}

START_TEST(still_water_has_no_fronts_and_no_foam)
{
    const ob_surf_params params = patch_of(80, 1, 0.25, 1);
    ref_surf surf = surf_on(&params);
    run_surf(&surf, lake, 0, 0.1);
    for (int cell = 0; cell < 80; cell++) {
        ck_assert_double_le(surf.now[OB_SURF_DROP][cell], 0);
        ck_assert_double_eq(surf.now[OB_SURF_FOAM_FRESH][cell], 0);
    }
    ck_assert_double_eq(surf.now[OB_SURF_FRONT_STATE][0], OB_SURF_EMPTY);
    ref_surf_release(&surf);
}
END_TEST

/* Four steps down, 6 m apart, of which the second grows to be the highest. */
static water_column stairs(ref_pair at, double time)
{
    const double x = at.x - time;
    return (water_column){.bed = -3,
                          .level = 0.3 * rise_at(x + 9) + (0.2 + time) * rise_at(x + 3) +
                                   0.5 * rise_at(x - 3) + 0.4 * rise_at(x - 9)};
}

START_TEST(the_strongest_fronts_take_the_slots_and_keep_them)
{
    const ob_surf_params params = patch_of(120, 1, 0.25, 1);
    ref_surf surf = surf_on(&params);
    run_surf(&surf, stairs, 0, 0.7);
    const double starts[] = {3, 9, -9}, heights[] = {0.5, 0.4, 0.3}, bases[] = {0.4, 0, 1.8};
    for (int slot = 0; slot < OB_SURF_SLOTS; slot++) {
        ASSERT_NEAR(surf.now[OB_SURF_FRONT_POSITION][slot], starts[slot] + 0.7, 0.02);
        ASSERT_NEAR(surf.now[OB_SURF_FRONT_HEIGHT][slot], heights[slot], 1e-9);
        ASSERT_NEAR(surf.now[OB_SURF_FRONT_DEPTH][slot], 3 + bases[slot], 1e-9);
        ck_assert_double_eq(surf.now[OB_SURF_FRONT_PHASE][slot], 0);
    }
    ref_surf_release(&surf);
}
END_TEST

/* A bore over 1 m of water, too low to break but on a reef at its southern end. */
static water_column reef(ref_pair at, double time)
{
    return (water_column){.bed = at.y < -4 ? -0.5 : -1, .level = HEIGHT * rise_at(at.x + 2 - time)};
}

static double peeling_speed(int lanes, int rate)
{
    ob_surf_params params = patch_of(32, 12, 0.375, 1);
    params.lanes = lanes;
    params.rate = rate;
    ref_surf surf = surf_on(&params);
    run_surf(&surf, reef, 0, 1.5);
    /* The nearer front has broken, and the further one has yet to. */
    const double *elapsed = surf.now[OB_SURF_FRONT_ELAPSED];
    const double near = elapsed[lanes / 3 * OB_SURF_SLOTS],
                 far = elapsed[lanes * 5 / 6 * OB_SURF_SLOTS];
    ck_assert(near > 0 && far < 0);
    ref_surf_release(&surf);
    return 6 / (near - far);
}

START_TEST(the_peel_has_its_speed_whatever_the_lanes_and_rate)
{
    ASSERT_NEAR(peeling_speed(12 << _i % 2, 30 << _i / 2), 0.65 * sqrt(9.81 * (1 + HEIGHT)), 1e-7);
}
END_TEST

static water_column growing(ref_pair at, double time)
{
    return (water_column){.bed = -1, .level = (0.7 + 0.25 * time) * rise_at(at.x)};
}

static water_column plunging(ref_pair at, double time)
{
    return growing(at, fmin(time, 0.4));
}

static ref_surf plunged(int rate, double time)
{
    ob_surf_params params = patch_of(41, 1, 0.25, 1);
    params.rate = rate;
    ref_surf surf = surf_on(&params);
    run_surf(&surf, plunging, 0, time);
    return surf;
}

static double total(const ref_surf *surf, ob_surf_field field)
{
    double sum = 0;
    for (size_t k = 0; k < ob_surf_extent_size(&surf->params, ob_surf_fields[field].extent); k++)
        sum += surf->now[field][k];
    return sum;
}

START_TEST(a_breaker_and_its_bubbles_agree_at_30_and_240_hz)
{
    ref_surf slow = plunged(30, 2.2), fast = plunged(240, 2.2);
    /* The ratio passes 0.78 at 0.32 s, between two steps. */
    ASSERT_NEAR(slow.now[OB_SURF_FRONT_ELAPSED][0], 2.2 - 0.32, 1e-9);
    ck_assert_double_gt(total(&slow, OB_SURF_BUBBLE_RADIUS), 2e-3);
    const ob_surf_field exact[] = {OB_SURF_FRONT_PHASE, OB_SURF_BUBBLE_X, OB_SURF_BUBBLE_HEIGHT,
                                   OB_SURF_BUBBLE_SPEED, OB_SURF_FOAM_SOURCE};
    for (int k = 0; k < OB_COUNT(exact); k++)
        ASSERT_NEAR(total(&slow, exact[k]), total(&fast, exact[k]), 1e-8);
    /* A source that is held over each step starts half a step early. */
    ASSERT_NEAR(total(&slow, OB_SURF_FOAM_FRESH) / total(&fast, OB_SURF_FOAM_FRESH), 1, 0.02);
    ref_surf_release(&slow);
    ref_surf_release(&fast);
}
END_TEST

START_TEST(whitewater_starts_where_the_lip_lands_and_bubbles_burst)
{
    ref_surf surf = plunged(30, 1.3);
    ck_assert_double_eq(total(&surf, OB_SURF_FOAM_FRESH), 0);
    run_surf(&surf, plunging, 1.3, 1.6);
    const int landing = 25; /* 1.25 m ahead, and 1.55 H is 1.24 m */
    ASSERT_NEAR(surf.now[OB_SURF_FOAM_SOURCE][landing], surf.params.whitewater, 1e-2);
    run_surf(&surf, plunging, 1.6, 10);
    ck_assert_double_eq(total(&surf, OB_SURF_BUBBLE_RADIUS), 0);
    ref_surf_release(&surf);
}
END_TEST

static ob_shore_side sea;

static water_column oblique(ref_pair at, double time)
{
    const bool exchanged = sea >= OB_SHORE_SOUTH;
    const double sign = sea == OB_SHORE_EAST || sea == OB_SHORE_NORTH ? -1 : 1;
    const double x = sign * (exchanged ? at.y : at.x), y = exchanged ? at.x : at.y;
    const double level = (0.8 + 0.03 * y) * rise_at(x + 2 + 0.3 * y - 1.1 * time);
    const ref_pair flow = {sign * level, 0.2 * level};
    return (water_column){0.2 * x - 0.6, level, exchanged ? (ref_pair){flow.y, flow.x} : flow};
}

static ref_surf from_side(ob_shore_side side)
{
    ob_surf_params params =
        side >= OB_SHORE_SOUTH ? patch_of(8, 40, 0.5, 0.3) : patch_of(40, 8, 0.3, 0.5);
    params.sea = sea = side;
    params.lanes = 5;
    ref_surf surf = surf_on(&params);
    run_surf(&surf, oblique, 0, 2);
    return surf;
}

START_TEST(the_sea_may_lie_on_any_side)
{
    ref_surf west = from_side(OB_SHORE_WEST), other = from_side(_i);
    const ob_surf_field fields[] = {OB_SURF_DROP,       OB_SURF_FRONT_SPEED,
                                    OB_SURF_FRONT_COST, OB_SURF_FRONT_PHASE,
                                    OB_SURF_FOAM_FILM,  OB_SURF_BUBBLE_HEIGHT};
    for (int k = 0; k < OB_COUNT(fields); k++)
        ASSERT_NEAR(total(&other, fields[k]) / total(&west, fields[k]), 1, 1e-10);
    ref_surf_release(&west);
    ref_surf_release(&other);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, still_water_has_no_fronts_and_no_foam);
    tcase_add_test(tests, the_strongest_fronts_take_the_slots_and_keep_them);
    tcase_add_loop_test(tests, the_peel_has_its_speed_whatever_the_lanes_and_rate, 0, 4);
    tcase_add_test(tests, a_breaker_and_its_bubbles_agree_at_30_and_240_hz);
    tcase_add_test(tests, whitewater_starts_where_the_lip_lands_and_bubbles_burst);
    tcase_add_loop_test(tests, the_sea_may_lie_on_any_side, OB_SHORE_EAST, OB_SHORE_SIDE_COUNT);
}
