/* Peeling on the device: against Dijkstra, closed forms, and itself at other resolutions. */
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

/* A standing step over a bed that gives the peel the speed 1.9 + 0.05 a m/s. It is steep enough to
 * break only at the shallow end. */
static surf_water step_on_a_ramp(double d, double a, double time)
{
    (void)time;
    const double depth = pow((1.9 + 0.05 * a) / 0.65, 2) / GRAVITY;
    return (surf_water){0.4 - depth, d < 4 ? 0.4 : 0, 0, 0};
}

/* Of the time from the first lane after a = 4 m to the one 12 m on. */
static double ramp_error(int lanes)
{
    surf_prescribed *prescribed = fixture_prescribe(
        (surf_prescription){step_on_a_ramp, 16, 5 * lanes, 8, 20, OB_SHORE_WEST, 5 * lanes, 30, 0});
    fixture_run(prescribed, 1.0 / 30);
    const double *elapsed = fixture_read(prescribed->surf, OB_SURF_FRONT_ELAPSED);
    const double from = 4 + 2.0 / lanes;
    return elapsed[(ptrdiff_t)lanes * OB_SURF_SLOTS] -
           elapsed[(ptrdiff_t)4 * lanes * OB_SURF_SLOTS] -
           log(1 + 0.05 * 12 / (1.9 + 0.05 * from)) / 0.05;
}

START_TEST(a_speed_that_grows_linearly_gives_the_logarithm_at_second_order)
{
    const double coarse = ramp_error(4), fine = ramp_error(8);
    ck_assert_double_lt(fabs(coarse), 1e-3);
    ASSERT_NEAR(log2(coarse / fine), 2, 0.1);
}
END_TEST

/* The same on a level bed, with a shoal under the step itself in the middle lane. */
static surf_water step_on_a_shoal(double d, double a, double time)
{
    (void)time;
    return (surf_water){fabs(a - 10.5) < 0.1 && fabs(d - 4) < 0.5 ? -0.3 : -1.1, d < 4 ? 0.4 : 0, 0,
                        0};
}

START_TEST(a_constant_speed_gives_a_cone_and_the_lip_falls_freely)
{
    surf_prescribed *prescribed = fixture_prescribe(
        (surf_prescription){step_on_a_shoal, 16, 21, 8, 21, OB_SHORE_WEST, 21, 100, 0});
    const double speed = 0.65 * sqrt(GRAVITY * 1.5), fall = sqrt(1.2 * 0.4 / GRAVITY);
    const double ages[] = {-0.6, -0.3, 0, 0.25, 0.35, 0.45, 0.48, 1, 1.5};
    const double phases[] = {0,
                             0.16,
                             0.32,
                             0.5,
                             0.5 + 0.27 * pow(0.1 / fall, 2),
                             0.5 + 0.27 * pow(0.2 / fall, 2),
                             0.77 + 0.23 * (0.23 - fall),
                             0.77 + 0.23 * (0.75 - fall),
                             1};
    for (int i = 0; i < OB_COUNT(ages); i++) {
        fixture_hold(prescribed, i ? ages[i] - ages[i - 1] : 0.01);
        const double *elapsed = fixture_read(prescribed->surf, OB_SURF_FRONT_ELAPSED);
        for (ptrdiff_t lane = 0; lane < 21; lane++)
            ASSERT_NEAR(elapsed[lane * OB_SURF_SLOTS],
                        ages[i] + 0.6 - fabs((double)lane - 10) / speed, 1e-5);
        ASSERT_NEAR(fixture_read(prescribed->surf, OB_SURF_FRONT_PHASE)[30], phases[i],
                    0.27 / 2048 + 1e-5);
    }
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
    tcase_add_test(tests, a_speed_that_grows_linearly_gives_the_logarithm_at_second_order);
    tcase_add_test(tests, a_constant_speed_gives_a_cone_and_the_lip_falls_freely);
    tcase_add_test(tests, the_peeling_speed_depends_on_neither_lanes_nor_rate);
}
