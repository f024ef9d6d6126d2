/* Linking and arrival, on fronts that are set by hand. */
#include "reference/scalar.h"
#include "reference_surf/fixture.h"

enum { LANES = 857, FRONTS = LANES * OB_SURF_SLOTS };

static ref_surf crests_over(int lanes, double spacing)
{
    const ob_surf_params params = patch_of(1, lanes, 1, spacing);
    return surf_on(&params);
}

static int place(ref_surf *surf, int lane, int slot, double position, double depth, double speed)
{
    const int front = lane * OB_SURF_SLOTS + slot;
    surf->now[OB_SURF_FRONT_STATE][front] = OB_SURF_UNBROKEN;
    surf->now[OB_SURF_FRONT_POSITION][front] = position;
    surf->now[OB_SURF_FRONT_DEPTH][front] = depth;
    surf->now[OB_SURF_FRONT_SPEED][front] = speed;
    return front;
}

static const double *peel(ref_surf *surf)
{
    ref_surf_stage(surf, OB_SURF_STAGE_LINK, &(ref_surf_water){0}, 1);
    ref_surf_stage(surf, OB_SURF_STAGE_ARRIVE, &(ref_surf_water){0}, 1);
    return surf->now[OB_SURF_FRONT_ELAPSED];
}

static void relax(const ref_surf *surf, double *elapsed, int from, int to, double cost)
{
    if (surf->now[OB_SURF_FRONT_STATE][to] != OB_SURF_BREAKING)
        elapsed[to] = fmax(elapsed[to], elapsed[from] - cost);
}

static void dijkstra(const ref_surf *surf, double *elapsed)
{
    const double *next = surf->now[OB_SURF_FRONT_NEXT], *cost = surf->now[OB_SURF_FRONT_COST];
    bool settled[FRONTS] = {false};
    for (int front = 0; front < FRONTS; front++)
        elapsed[front] = surf->now[OB_SURF_FRONT_OWN][front];
    for (int round = 0; round < FRONTS; round++) {
        int first = -1;
        for (int front = 0; front < FRONTS; front++)
            if (!settled[front] && (first < 0 || elapsed[front] > elapsed[first]))
                first = front;
        settled[first] = true;
        const int slot = first % OB_SURF_SLOTS, lane_start = first - slot;
        if (next[first] >= 0)
            relax(surf, elapsed, first, lane_start + OB_SURF_SLOTS + (int)next[first], cost[first]);
        for (int before = lane_start - OB_SURF_SLOTS; before >= 0 && before < lane_start; before++)
            if (next[before] == slot)
                relax(surf, elapsed, first, before, cost[before]);
    }
}

START_TEST(arrival_times_equal_dijkstras)
{
    ref_surf surf = crests_over(LANES, 0.25);
    uint64_t state = 1 + (uint64_t)_i;
    for (int lane = 0; lane < LANES; lane++) {
        const int shuffle = (int)(3 * test_uniform(&state));
        for (int crest = 0; crest < OB_SURF_SLOTS; crest++) {
            const double position = 4 * crest + 2.2 * test_uniform(&state);
            const double depth = 4 * test_uniform(&state), kind = test_uniform(&state);
            const int front = place(&surf, lane, (crest + shuffle) % OB_SURF_SLOTS, position, depth,
                                    ref_mix(0.6, 8, test_uniform(&state)));
            if (kind < 0.04)
                surf.now[OB_SURF_FRONT_OWN][front] = 5 * test_uniform(&state);
            if (kind < 0.02)
                surf.now[OB_SURF_FRONT_STATE][front] = OB_SURF_BREAKING;
        }
    }
    const double *swept = peel(&surf);
    double searched[FRONTS];
    dijkstra(&surf, searched);
    int reached = 0, different = 0;
    for (int front = 0; front < FRONTS; front++) {
        different += swept[front] != searched[front];
        reached += swept[front] > OB_SURF_NEVER;
    }
    ck_assert_int_eq(different, 0);
    ck_assert(reached > FRONTS / 4 && reached < FRONTS);
    ref_surf_release(&surf);
}
END_TEST

/* From a nucleus to a lane of a straight crest 20 m long, with the speed 1 + gain y. */
static double travel_time(int lanes, int nucleus, int target, double gain)
{
    const double spacing = 20.0 / (lanes - 1);
    ref_surf surf = crests_over(lanes, spacing);
    for (int lane = 0; lane < lanes; lane++)
        place(&surf, lane, 0, 0, 1, 1 + gain * lane * spacing);
    surf.now[OB_SURF_FRONT_OWN][nucleus * OB_SURF_SLOTS] = 0;
    const double time = -peel(&surf)[target * OB_SURF_SLOTS];
    ref_surf_release(&surf);
    return time;
}

START_TEST(a_constant_speed_gives_a_cone)
{
    for (int lane = 0; lane < 81; lane += 5)
        ASSERT_NEAR(travel_time(81, 30, lane, 0), 0.25 * fabs(lane - 30.0), 1e-13);
}
END_TEST

START_TEST(a_linear_speed_gives_a_logarithm_at_second_order)
{
    const double exact = log1p(0.3 * 20) / 0.3;
    ASSERT_NEAR(log2((travel_time(41, 0, 40, 0.3) - exact) / (travel_time(81, 0, 80, 0.3) - exact)),
                2, 0.01);
}
END_TEST

START_TEST(shallows_jumps_and_rivals_cut_fronts_off)
{
    ref_surf surf = crests_over(3, 2);
    const int shallow = place(&surf, 0, 0, 0, 0.05, 2), far = place(&surf, 0, 1, 2, 1, 2);
    const int nucleus = place(&surf, 1, 1, 0, 1, 2);
    const int rival = place(&surf, 2, 0, -1.6, 1, 4), linked = place(&surf, 2, 2, 1.5, 1, 4);
    surf.now[OB_SURF_FRONT_OWN][nucleus] = 0;
    const double *elapsed = peel(&surf);
    ASSERT_NEAR(elapsed[linked], -2.5 * 0.375, 1e-15);
    ck_assert_double_eq(elapsed[shallow], OB_SURF_NEVER);
    ck_assert_double_eq(elapsed[far], OB_SURF_NEVER);
    ck_assert_double_eq(elapsed[rival], OB_SURF_NEVER);
    ref_surf_release(&surf);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, arrival_times_equal_dijkstras, 0, 4);
    tcase_add_test(tests, a_constant_speed_gives_a_cone);
    tcase_add_test(tests, a_linear_speed_gives_a_logarithm_at_second_order);
    tcase_add_test(tests, shallows_jumps_and_rivals_cut_fronts_off);
}
