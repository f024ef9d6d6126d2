/* Peeling at the full number of lanes: against Dijkstra, and itself at other resolutions. */
#include "surf/fixture.h"

#include <stdio.h>

enum { LANES = 857, FRONTS = LANES * OB_SURF_SLOTS };

static ob_error error;

static void relax(double *times, const double *state, int to, double time)
{
    if (state[to] == OB_SURF_UNBROKEN)
        times[to] = fmin(times[to], time);
}

/* Times are minus the clocks, so that the earliest is the least. */
static void dijkstra(ob_surf *surf, double *times)
{
    const double *state = fixture_read(surf, OB_SURF_FRONT_STATE),
                 *own = fixture_read(surf, OB_SURF_FRONT_OWN);
    const double *next = fixture_read(surf, OB_SURF_FRONT_NEXT),
                 *cost = fixture_read(surf, OB_SURF_FRONT_COST);
    bool is_done[FRONTS] = {0};
    for (int i = 0; i < FRONTS; i++)
        times[i] = -own[i];
    for (int round = 0; round < FRONTS; round++) {
        int first = -1;
        for (int i = 0; i < FRONTS; i++)
            if (!is_done[i] && (first < 0 || times[i] < times[first]))
                first = i;
        is_done[first] = true;
        const int slot = first % OB_SURF_SLOTS, lane_start = first - slot;
        if (next[first] >= 0)
            relax(times, state, lane_start + OB_SURF_SLOTS + (int)next[first],
                  times[first] + cost[first]);
        for (int i = lane_start - OB_SURF_SLOTS; i >= 0 && i < lane_start; i++)
            if (next[i] == slot)
                relax(times, state, i, times[first] + cost[i]);
    }
}

START_TEST(arrival_times_are_dijkstras_and_phases_never_fall)
{
    surf_prescribed *prescribed = fixture_prescribe(
        (surf_prescription){surf_bores, 64, 32, 24, 16, OB_SHORE_EAST, LANES, 10, 0});
    static double times[FRONTS];
    double worst = 0;
    int awaiting = 0, cut_off = 0;
    for (int step = 0; step < 20; step++) {
        fixture_run(prescribed, 0.1);
        dijkstra(prescribed->surf, times);
        const double *elapsed = fixture_read(prescribed->surf, OB_SURF_FRONT_ELAPSED);
        const double *height = fixture_read(prescribed->surf, OB_SURF_FRONT_HEIGHT);
        const double *phase = fixture_read(prescribed->surf, OB_SURF_FRONT_PHASE);
        const double *last_phase = fixture_read(prescribed->surf, OB_SURF_FRONT_LAST_PHASE);
        int wrong = 0;
        for (int i = 0; i < FRONTS; i++) {
            wrong += !(fabs(elapsed[i] + times[i]) < 2e-6 && phase[i] >= last_phase[i]);
            worst = fmax(worst, fabs(elapsed[i] + times[i]));
            awaiting += elapsed[i] < 0 && elapsed[i] > OB_SURF_NEVER;
            cut_off += height[i] > 0 && elapsed[i] == OB_SURF_NEVER;
        }
        ck_assert_int_eq(wrong, 0);
    }
    printf("largest difference from Dijkstra: %.2g s, with %d arrivals ahead\n", worst, awaiting);
    ck_assert(awaiting > 1000 && cut_off > 1000);
}
END_TEST

/* Of the first breaker that peels off the reef, from y = 174 m to 180 m, where it has no nucleus:
 * the slope of the least-squares line through the times at which its lanes start to break. */
static double beach_peeling_speed(int lanes, int rate)
{
    fixture_coast coast = fixture_open_coast(OB_SHORE_BEACH, 8);
    coast.params.lanes = lanes;
    coast.params.rate = rate;
    ASSERT_OK(ob_shore_advance(coast.shore, 14, &error));
    ASSERT_OK(ob_surf_create(fixture_device(), coast.shore, &coast.params, &coast.surf, &error));
    double count = 0, ys = 0, ts = 0, yys = 0, yts = 0;
    for (int step = 14 * rate + 1; step <= 20 * rate; step++) {
        const double time = (double)step / rate;
        ASSERT_OK(ob_surf_advance(coast.surf, time, &error));
        const double *state = fixture_read(coast.surf, OB_SURF_FRONT_STATE);
        const double *own = fixture_read(coast.surf, OB_SURF_FRONT_OWN);
        const double *elapsed = fixture_read(coast.surf, OB_SURF_FRONT_ELAPSED);
        for (int i = 0; i < lanes * OB_SURF_SLOTS; i++) {
            const int lane = i / OB_SURF_SLOTS;
            const double y = (lane + 0.5) * 220 / lanes, start = time - elapsed[i];
            if (state[i] != OB_SURF_UNBROKEN || elapsed[i] < 0 || y < 174 || y > 180)
                continue;
            ck_assert_double_eq(own[i], OB_SURF_NEVER);
            count++;
            ys += y;
            ts += start;
            yys += y * y;
            yts += y * start;
        }
    }
    fixture_close_coast(&coast);
    ASSERT_NEAR(count, 6.0 / 220 * lanes, 1);
    return (count * yys - ys * ys) / (count * yts - ys * ts);
}

START_TEST(the_peeling_speed_depends_on_neither_lanes_nor_rate)
{
    const double usual = beach_peeling_speed(LANES, 30);
    const double more_lanes = beach_peeling_speed(2 * LANES, 30),
                 faster = beach_peeling_speed(LANES, 60);
    printf("peeling speed: %.4f m/s, %.4f with twice the lanes, %.4f at twice the rate\n", usual,
           more_lanes, faster);
    ck_assert(usual > 0.6 && usual < 8);
    ASSERT_NEAR(more_lanes, usual, 0.02 * usual);
    ASSERT_NEAR(faster, usual, 0.02 * usual);
}
END_TEST

void test_register(TCase *tests)
{
    setbuf(stdout, NULL);
    tcase_add_test(tests, arrival_times_are_dijkstras_and_phases_never_fall);
    tcase_add_test(tests, the_peeling_speed_depends_on_neither_lanes_nor_rate);
}
