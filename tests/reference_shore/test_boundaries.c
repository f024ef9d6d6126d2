#include "reference/shore/groups.h"
#include "reference_shore/fixture.h"

static ob_error error;

enum { FLUME = 100, SAMPLES = 81 };

static double pulse(double time)
{
    return time > 0 && time < 4 ? 1e-3 * pow(sin(M_PI * time / 4), 2) : 0;
}

/* The pulse crosses 20 m of flume, returns from the wall, and leaves where it came in. */
START_TEST(a_series_enters_any_side_and_its_echo_leaves)
{
    const bool along_y = _i >= OB_SHORE_SOUTH,
               from_end = _i == OB_SHORE_EAST || _i == OB_SHORE_NORTH;
    double times[SAMPLES], levels[SAMPLES];
    for (int k = 0; k < SAMPLES; k++) {
        times[k] = 0.05 * k;
        levels[k] = pulse(times[k]);
    }
    coast *flume = coast_flat(along_y ? 1 : FLUME, along_y ? FLUME : 1, 0.2, -1, 1);
    flume->params.boundaries[_i] =
        (ob_shore_boundary){OB_SHORE_SERIES, {SAMPLES, 1, times, levels}};
    ref_shore *shore = run_until(&flume->params, 0);
    const double speed = sqrt(9.81), place = from_end ? 14.9 : 4.9; /* 5 m from the side */
    for (int tenth = 1; tenth <= 200; tenth++) {
        const double time = tenth / 10.0;
        ASSERT_OK(ref_shore_advance(shore, time, &error));
        ASSERT_NEAR(ref_shore_gauge(shore, 0, place, place),
                    pulse(time - 5 / speed) + pulse(time - 35 / speed), 2e-5);
    }
    const ob_shore_ledger ledger = ref_shore_ledger(shore, 0);
    ASSERT_NEAR(ledger.in / (0.2 * speed * 2e-3), 1, 0.01);
    ASSERT_NEAR(ledger.out / ledger.in, 1, 1e-3);
    /* A long wave carries g c eta^2 a metre of crest, and sin^4 has a mean of 3/8. */
    ASSERT_NEAR(ledger.energy_in / (0.2 * 9.81 * speed * 1e-6 * 4 * 3 / 8), 1, 0.01);
    ASSERT_NEAR(ledger.energy_out / ledger.energy_in, 0.995, 0.005);
    ref_shore_destroy(&shore);
}
END_TEST

/* The first step's inflow through each cell is c times its incident level. */
START_TEST(each_cell_takes_its_own_column_only_while_the_series_lasts)
{
    const double times[] = {1, 3}, levels[] = {0, 4e-4, -2e-4, 4e-4, 8e-4, -2e-4};
    coast *bay = coast_flat(3, 2, 1e4, -1, 1);
    bay->params.order = 1;
    bay->params.max_step = 0.25;
    bay->params.boundaries[OB_SHORE_NORTH] =
        (ob_shore_boundary){OB_SHORE_SERIES, {2, 3, times, levels}};
    ref_shore *shore = run_until(&bay->params, 6);
    const double *level = field_of(shore, 0, OB_SHORE_LEVEL);
    for (int i = 0; i < 3; i++) {
        const double mean = (levels[i] + levels[3 + i]) / 2; /* over nine steps, from 1 to 3 s */
        ASSERT_NEAR(level[3 + i] * 1e4 / sqrt(9.81), 9 * 0.25 * mean, 1e-5);
    }
    ref_shore_destroy(&shore);
}
END_TEST

/* A channel that is closed at its head amplifies the tide by 1/cos(kL). */
TEST_LOOP(a_tide_stands_in_a_closed_channel, 0, OB_SHORE_SIDE_COUNT)
{
    enum { CELLS = 20 };
    const bool along_y = _i >= OB_SHORE_SOUTH,
               from_end = _i == OB_SHORE_EAST || _i == OB_SHORE_NORTH;
    const double height = 1e-3, k = 1.0 / CELLS, period = 2 * M_PI / (k * sqrt(9.81));
    double times[SAMPLES], levels[SAMPLES];
    for (int n = 0; n < SAMPLES; n++) {
        times[n] = period * n / (SAMPLES - 1);
        levels[n] = height * cos(2 * M_PI * times[n] / period);
    }
    coast *channel = coast_flat(along_y ? 1 : CELLS, along_y ? CELLS : 1, 1, -1, 1);
    for (int i = 0; i < CELLS; i++)
        channel->depth[i] +=
            height * cos(k * (from_end ? i + 0.5 : CELLS - 0.5 - i)) / cos(k * CELLS);
    channel->params.boundaries[_i] =
        (ob_shore_boundary){OB_SHORE_TIDE, {SAMPLES, 1, times, levels}};
    ref_shore *shore = run_until(&channel->params, period / 4);
    const ob_shore_ledger ebb = ref_shore_ledger(shore, 0);
    ASSERT_NEAR((ebb.initial_energy + ebb.energy_in - ebb.energy_out) / ebb.energy, 1, 0.03);
    ASSERT_OK(ref_shore_advance(shore, period / 2, &error));
    const double *depth = field_of(shore, 0, OB_SHORE_DEPTH);
    for (int i = 0; i < CELLS; i++)
        ASSERT_NEAR(depth[i] - 1, 1 - channel->depth[i], 0.05 * height);
    ref_shore_destroy(&shore);
}
END_TEST

TEST(a_tide_floods_dry_ground_at_the_critical_rate_and_keeps_its_end_levels)
{
    const double times[] = {2, 3}, levels[] = {1.4, 1.2};
    coast *flats = coast_flat(30, 1, 1, 1, 0);
    flats->params.grids[0].manning = 0.1;
    flats->params.max_step = 0.1;
    flats->params.boundaries[OB_SHORE_WEST] =
        (ob_shore_boundary){OB_SHORE_TIDE, {2, 1, times, levels}};
    ref_shore *shore = run_until(&flats->params, 0.01);
    ASSERT_NEAR(ref_shore_ledger(shore, 0).in / (0.01 * 0.4 * sqrt(9.81 * 0.4)), 1, 1e-3);
    ASSERT_OK(ref_shore_advance(shore, 300, &error));
    ASSERT_NEAR(ref_shore_gauge(shore, 0, 29, 0), 1.2, 0.005);
    ref_shore_destroy(&shore);
}
END_TEST

START_TEST(the_groups_set_the_level_at_their_side)
{
    coast *flume = coast_flat(60, 1, 0.5, -20, 20);
    flume->params.grids[0].y0 = 30;
    flume->params.grids[0].dy = 1e5; /* so wide that its sides take nothing */
    flume->params.boundaries[OB_SHORE_EAST].kind = OB_SHORE_GROUPS;
    flume->params.boundaries[OB_SHORE_WEST].kind = OB_SHORE_OPEN;
    flume->params.boundaries[OB_SHORE_SOUTH].kind = OB_SHORE_FREE;
    flume->params.boundaries[OB_SHORE_NORTH].kind = OB_SHORE_FREE;
    ref_shore *shore = run_until(&flume->params, 0);
    double highest = 0;
    for (int second = 5; second < 25; second++) {
        ASSERT_OK(ref_shore_advance(shore, second, &error));
        const double level = ref_groups_sum(1, 48, 30, second - 0.25 / sqrt(9.81 * 20)).level;
        ASSERT_NEAR(ref_shore_gauge(shore, 0, 29.5, 30), level, 4e-3);
        highest = fmax(highest, fabs(level));
    }
    ck_assert_double_gt(highest, 0.05);
    ref_shore_destroy(&shore);
}
END_TEST

START_TEST(open_sides_across_a_shoreline_keep_still_water_still)
{
    ob_shore_case lake = preset_case(OB_SHORE_LAKE, 32);
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        lake.params.boundaries[side].kind = OB_SHORE_OPEN;
    ref_shore *start = run_until(&lake.params, 0), *end = run_until(&lake.params, 10);
    ASSERT_NEAR(state_difference(start, end, OB_SHORE_PARENT, 24 * 48), 0, 1e-13);
    ref_shore_destroy(&start);
    ref_shore_destroy(&end);
    ob_shore_case_destroy(&lake);
}
END_TEST

/* At second order the rim has the parent's result where the parent itself used its first stage. */
START_TEST(a_child_of_ratio_one_reproduces_its_parent)
{
    enum { SIDE = 32, INNER = 12, LEFT = 7, BOTTOM = 11 };
    ob_shore_case wave = preset_case(OB_SHORE_SMOOTH_WAVE, 4);
    const ob_shore_grid *parent = &wave.params.grids[OB_SHORE_PARENT];
    coast *inner = coast_flat(INNER, INNER, parent->dx, 0, 0);
    int covered[INNER * INNER];
    for (int k = 0; k < INNER * INNER; k++) {
        covered[k] = (BOTTOM + k / INNER) * SIDE + LEFT + k % INNER;
        inner->bed[k] = parent->bed[covered[k]];
        inner->depth[k] = parent->depth[covered[k]];
    }
    wave.params.grids[OB_SHORE_CHILD] = inner->params.grids[0];
    wave.params.grids[OB_SHORE_CHILD].x0 = parent->x0 + LEFT * parent->dx;
    wave.params.grids[OB_SHORE_CHILD].y0 = parent->y0 + BOTTOM * parent->dy;
    wave.params.grid_count = 2;
    wave.params.order = _i == 0 ? 1 : 2;
    wave.params.child_steps = _i == 2 ? 3 : 1;
    ref_shore *shore = run_until(&wave.params, 1);
    for (int field = OB_SHORE_DEPTH; field <= OB_SHORE_DISCHARGE_Y; field++) {
        const double *outer = field_of(shore, OB_SHORE_PARENT, field);
        const double *child = field_of(shore, OB_SHORE_CHILD, field);
        for (int k = 0; k < INNER * INNER; k++)
            ASSERT_NEAR(child[k], outer[covered[k]], _i == 0 ? 1e-14 : 2e-4);
    }
    ref_shore_destroy(&shore);
    ob_shore_case_destroy(&wave);
}
END_TEST

START_TEST(a_pool_that_only_the_child_resolves_stays_still)
{
    static const double land[] = {0.2, 0.3, 0.2, 0.4};
    coast *pool = coast_flat(8, 8, 0.1, -0.3, 0.3);
    pool->params.grids[OB_SHORE_CHILD] = pool->params.grids[0];
    pool->params.grids[OB_SHORE_PARENT] = (ob_shore_grid){2, 2, 1, 1, .bed = land};
    pool->params.grid_count = 2;
    ref_shore *start = run_until(&pool->params, 0), *end = run_until(&pool->params, 1);
    ASSERT_NEAR(state_difference(start, end, OB_SHORE_CHILD, 64), 0, 1e-14);
    ref_shore_destroy(&start);
    ref_shore_destroy(&end);
}
END_TEST

START_TEST(the_beach_balances_its_ledgers_and_skipping_changes_nothing)
{
    ob_shore_case beach = preset_case(OB_SHORE_BEACH, 24);
    ref_shore *skipping = run_until(&beach.params, 25);
    beach.params.skip_dry = false;
    ref_shore *thorough = run_until(&beach.params, 25);
    for (int id = 0; id < OB_SHORE_MAX_GRIDS; id++) {
        const ob_shore_grid *grid = &beach.params.grids[id];
        ck_assert_double_eq(state_difference(skipping, thorough, id, grid->nx * grid->ny), 0);
        const ob_shore_ledger book = ref_shore_ledger(skipping, id);
        ck_assert(book.in > 1 && book.out > 1 && ref_shore_runup(skipping, id) > 0.02);
        ASSERT_NEAR(book.initial + book.in - book.out - book.infiltrated + book.clamped,
                    book.volume, 1e-12 * book.initial);
        ck_assert_double_lt(book.energy, book.initial_energy + book.energy_in - book.energy_out);
    }
    ref_shore_destroy(&skipping);
    ref_shore_destroy(&thorough);
    ob_shore_case_destroy(&beach);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, each_cell_takes_its_own_column_only_while_the_series_lasts);
    tcase_add_test(tests, the_groups_set_the_level_at_their_side);
    tcase_add_test(tests, open_sides_across_a_shoreline_keep_still_water_still);
    tcase_add_test(tests, a_pool_that_only_the_child_resolves_stays_still);
    tcase_add_test(tests, the_beach_balances_its_ledgers_and_skipping_changes_nothing);
    tcase_add_loop_test(tests, a_series_enters_any_side_and_its_echo_leaves, 0,
                        OB_SHORE_SIDE_COUNT);
    tcase_add_loop_test(tests, a_child_of_ratio_one_reproduces_its_parent, 0, 3);
}
