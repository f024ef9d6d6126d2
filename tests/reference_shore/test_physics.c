#include "reference_shore/fixture.h"

static ob_error error;

/* Away from level 0, h + z is no longer exact, and the balance has rounding to cancel. */
START_TEST(a_raised_lake_rests_on_rough_ground)
{
    coast *lake = coast_flat(24, 20, 0.25, 0, 0);
    uint64_t state = 3;
    for (int index = 0; index < 24 * 20; index++) {
        lake->bed[index] = 1.5 * test_uniform(&state) - 0.8;
        lake->depth[index] = fmax(0, 0.37 - lake->bed[index]);
    }
    lake->params.limiter = _i;
    ref_shore *shore = run_until(&lake->params, 10);
    const double *u = field_of(shore, 0, OB_SHORE_VELOCITY_X);
    const double *v = field_of(shore, 0, OB_SHORE_VELOCITY_Y);
    for (int index = 0; index < 24 * 20; index++)
        ASSERT_NEAR(hypot(u[index], v[index]), 0, 1e-12);
    ref_shore_destroy(&shore);
}
END_TEST

START_TEST(a_basin_loses_only_what_infiltrates)
{
    ob_shore_case basin = preset_case(OB_SHORE_BASIN, 4);
    basin.params.order = _i;
    ref_shore *shore = run_until(&basin.params, 10);
    const ob_shore_ledger ledger = ref_shore_ledger(shore, 0);
    ck_assert_double_gt(ledger.infiltrated, 1e-4);
    ASSERT_NEAR(ledger.in + ledger.out + ledger.clamped, 0, 1e-14);
    ASSERT_NEAR((ledger.volume + ledger.infiltrated) / ledger.initial, 1, 1e-12);
    ref_shore_destroy(&shore);
    ob_shore_case_destroy(&basin);
}
END_TEST

START_TEST(an_overlong_step_books_what_it_clamps)
{
    coast *column = coast_flat(5, 5, 0.5, 0, 0);
    column->depth[12] = 1;
    column->params.order = _i;
    ref_shore *shore = run_until(&column->params, 0);
    ASSERT_OK(ref_shore_step(shore, 4 * ref_shore_allowed_step(shore), &error));
    const ob_shore_ledger ledger = ref_shore_ledger(shore, 0);
    ck_assert_double_gt(ledger.clamped, 0.01);
    ASSERT_NEAR(ledger.volume, 0.25 + ledger.clamped, 1e-15);
    ck_assert_double_ge(field_of(shore, 0, OB_SHORE_DEPTH)[12], 0);
    ref_shore_destroy(&shore);
}
END_TEST

START_TEST(swapping_the_axes_swaps_the_result)
{
    enum { NX = 18, NY = 11 };
    ref_shore *runs[2];
    for (int swap = 0; swap < 2; swap++) {
        coast *bay = coast_flat(swap ? NY : NX, swap ? NX : NY, 0.4, 0, 0);
        ob_shore_grid *grid = &bay->params.grids[0];
        *(swap ? &grid->dx : &grid->dy) = 0.7;
        grid->manning = 0.02;
        grid->infiltration = 0.002;
        for (int k = 0; k < NX * NY; k++) {
            const int i = k % NX, j = k / NX, index = swap ? i * NY + j : k;
            bay->bed[index] = -0.8 + 0.06 * i + 0.1 * sin(j);
            bay->depth[index] = fmax(0, (i + j < 9 ? 0.4 : 0) - bay->bed[index]);
        }
        bay->params.boundaries[swap ? OB_SHORE_SOUTH : OB_SHORE_WEST].kind = OB_SHORE_GROUPS;
        bay->params.boundaries[swap ? OB_SHORE_EAST : OB_SHORE_NORTH].kind = OB_SHORE_OPEN;
        runs[swap] = run_until(&bay->params, 4);
    }
    const double *qx = field_of(runs[0], 0, OB_SHORE_DISCHARGE_X);
    const double *qy = field_of(runs[1], 0, OB_SHORE_DISCHARGE_Y);
    for (int k = 0; k < NX * NY; k++)
        ASSERT_NEAR(qx[k], qy[k % NX * NY + k / NX], 1e-12);
    ck_assert_double_gt(fabs(qx[5]), 1e-3);
    ref_shore_destroy(&runs[0]);
    ref_shore_destroy(&runs[1]);
}
END_TEST

/* The ends of the slope disturb the flow, but not at its middle by this time. */
START_TEST(flow_down_a_slope_reaches_the_normal_speed)
{
    const double slope = 0.01, manning = 0.05, depth = 0.1;
    coast *river = coast_flat(100, 1, 2, 0, depth);
    for (int i = 0; i < 100; i++)
        river->bed[i] = -slope * 2 * i;
    river->params.grids[0].manning = manning;
    river->params.max_step = 0.01;
    ref_shore *shore = run_until(&river->params, 25);
    const double normal = pow(depth, 2.0 / 3) * sqrt(slope) / manning;
    /* Friction acts after the slope's pull, which leaves an error of g slope dt/2. */
    ASSERT_NEAR(field_of(shore, 0, OB_SHORE_VELOCITY_X)[50], normal, 9.81 * slope * 0.01);
    ref_shore_destroy(&shore);
}
END_TEST

/* Lanes so wide that they do not feel each other, between free sides that must slow alike. */
TEST(each_lane_of_a_current_slows_by_its_own_friction)
{
    const double manning[] = {0, 0, 0.02, 0.02, 0.05, 0.05};
    coast *river = coast_flat(2, 3, 1, -0.5, 0.5);
    river->params.grids[0].dy = 1e5;
    river->params.grids[0].manning = 1;
    river->params.grids[0].manning_map = manning;
    river->params.boundaries[OB_SHORE_WEST].kind = OB_SHORE_FREE;
    river->params.boundaries[OB_SHORE_EAST].kind = OB_SHORE_FREE;
    for (int k = 0; k < 6; k++)
        river->qx[k] = 0.5;
    ref_shore *shore = run_until(&river->params, 20);
    for (int k = 0; k < 6; k++)
        ASSERT_NEAR(field_of(shore, 0, OB_SHORE_VELOCITY_X)[k],
                    1 / (1 + 20 * 9.81 * manning[k] * manning[k] / pow(0.5, 4.0 / 3)), 1e-4);
    ref_shore_destroy(&shore);
}
END_TEST

TEST(the_maps_of_a_seiche_are_its_envelopes)
{
    enum { CELLS = 40 };
    const double height = 1e-3, raised = 0.25, speed = sqrt(9.81 * 1.25),
                 period = 2 * CELLS / speed;
    coast *lake = coast_flat(CELLS, 1, 1, -1, 1 + raised);
    for (int i = 0; i < CELLS; i++)
        lake->depth[i] += height * cos(M_PI * (i + 0.5) / CELLS);
    lake->params.keeps_maps = true;
    lake->params.hs_from = period / 4;
    ref_shore *shore = run_until(&lake->params, 1.25 * period);
    for (int i = 0; i < CELLS; i++) {
        const double angle = M_PI * (i + 0.5) / CELLS;
        ASSERT_NEAR(field_of(shore, 0, OB_SHORE_MEAN_ELEVATION)[i], raised, 0.01 * height);
        ASSERT_NEAR(field_of(shore, 0, OB_SHORE_HS)[i], sqrt(8) * height * fabs(cos(angle)),
                    0.02 * height);
        ASSERT_NEAR(field_of(shore, 0, OB_SHORE_MAX_SPEED)[i], height * 9.81 / speed * sin(angle),
                    0.02 * height);
    }
    const ob_shore_ledger ledger = ref_shore_ledger(shore, 0);
    const double raising = CELLS * 9.81 * raised * raised / 2,
                 wave = CELLS * 9.81 * height * height / 4;
    ASSERT_NEAR((ledger.initial_energy - raising) / wave, 1, 1e-6);
    ASSERT_NEAR((ledger.energy - raising) / wave, 1, 0.005);
    ref_shore_destroy(&shore);
}
END_TEST

enum { MIDDLE = 8 };

/* So long that its middle does not feel its ends. */
static coast *pond(double bed, double depth)
{
    coast *flat = coast_flat(2 * MIDDLE + 1, 1, 1e4, bed, depth);
    for (int i = 0; i <= 2 * MIDDLE; i++) {
        flat->wetness[i] = 0.25;
        flat->qx[i] = 0.3 * depth;
    }
    flat->params.grids[0].infiltration = 0.002;
    return flat;
}

START_TEST(a_pond_drains_without_speeding_up)
{
    coast *flat = pond(0.5, 0.03);
    flat->params.fixed_wetness = true;
    ref_shore *shore = run_until(&flat->params, 12);
    ASSERT_NEAR(field_of(shore, 0, OB_SHORE_DEPTH)[MIDDLE], 0.03 - 0.002 * 0.75 * 12, 1e-15);
    ASSERT_NEAR(field_of(shore, 0, OB_SHORE_VELOCITY_X)[MIDDLE], 0.3, 1e-14);
    ASSERT_OK(ref_shore_advance(shore, 30, &error));
    ck_assert_double_eq(field_of(shore, 0, OB_SHORE_DEPTH)[MIDDLE], 0);
    const ob_shore_ledger ledger = ref_shore_ledger(shore, 0);
    ASSERT_NEAR(ledger.infiltrated / ledger.initial, 1, 1e-14);
    ASSERT_NEAR(ref_shore_runup(shore, 0), 0.53, 1e-15);
    ref_shore_destroy(&shore);
}
END_TEST

START_TEST(sand_soaks_under_water_and_dries_in_air)
{
    ref_shore *drowned = run_until(&pond(-1, 1)->params, 0.5);
    ASSERT_NEAR(field_of(drowned, 0, OB_SHORE_WETNESS)[MIDDLE], 1 - 0.75 / M_E, 1e-14);
    ck_assert_double_eq(ref_shore_ledger(drowned, 0).infiltrated, 0);
    ck_assert_double_eq(ref_shore_runup(drowned, 0), 0);
    ref_shore *dry = run_until(&pond(1, 0)->params, 58.918);
    ASSERT_NEAR(field_of(dry, 0, OB_SHORE_WETNESS)[MIDDLE], 0.125, 1e-6);
    ref_shore_destroy(&drowned);
    ref_shore_destroy(&dry);
}
END_TEST

START_TEST(a_gauge_ignores_dry_neighbours)
{
    coast *edge = coast_flat(4, 1, 2, -1, 1);
    edge->depth[1] = 1.2;
    edge->bed[2] = 1;
    edge->bed[3] = 3;
    edge->depth[2] = edge->depth[3] = 0;
    ref_shore *shore = run_until(&edge->params, 0);
    ASSERT_NEAR(ref_shore_gauge(shore, 0, 0.5, 0), 0.05, 1e-15);
    ASSERT_NEAR(ref_shore_gauge(shore, 0, 3.5, 0), 0.2, 1e-15);
    ASSERT_NEAR(ref_shore_gauge(shore, 0, 5, 0), 2, 1e-15);
    ASSERT_NEAR(ref_shore_gauge(shore, 0, 9, 9), 3, 1e-15);
    ref_shore_destroy(&shore);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, swapping_the_axes_swaps_the_result);
    tcase_add_test(tests, flow_down_a_slope_reaches_the_normal_speed);
    tcase_add_test(tests, a_pond_drains_without_speeding_up);
    tcase_add_test(tests, sand_soaks_under_water_and_dries_in_air);
    tcase_add_test(tests, a_gauge_ignores_dry_neighbours);
    tcase_add_loop_test(tests, a_raised_lake_rests_on_rough_ground, OB_SHORE_MINMOD,
                        OB_SHORE_MC + 1);
    tcase_add_loop_test(tests, a_basin_loses_only_what_infiltrates, 1, 3);
    tcase_add_loop_test(tests, an_overlong_step_books_what_it_clamps, 1, 3);
}
