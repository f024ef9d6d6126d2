#include "reference/sea/hull.h"
#include "seas.h"

typedef struct {
    double field[OB_HULL_FIELD_COUNT];
} motion;

/* At the last of some frames that end at `end`. The hull is moored at (2, 3). */
static motion hull_after(const test_sea *sea, const ob_hull_params *params, double end, int frames,
                         double hz)
{
    ob_error error;
    ref_hull *hull = NULL;
    ASSERT_OK(ref_hull_create(&sea->params, &sea->list, params, 2, 3, &hull, &error));
    motion last = {{0}};
    for (int i = frames - 1; i >= 0; i--)
        ref_hull_advance(hull, ticks_of(end - i / hz), last.field);
    ref_hull_destroy(&hull);
    ck_assert_ptr_null(hull);
    return last;
}

/* 25 m long, running east, with no displacement. */
static test_sea plain_wave(double amplitude)
{
    ob_sea_params params = sea_on_tile(16, 100);
    params.choppiness = 0;
    return sea_of_one_wave(&params, 4, 0, amplitude);
}

static const double wave_k = 2 * M_PI / 25;

static double tangent(double degrees)
{
    return tan(degrees * M_PI / 180);
}

/* A frozen sine thousands of kilometres long is a plane near its node. */
TEST(a_hull_lies_flat_on_a_plane)
{
    ob_component plane = {
        .kx = 3e-7, .ky = 4e-7, .amplitude = 2e5, .phase = -M_PI_2, .cascade = OB_NO_CASCADE};
    const test_sea sea = {.params = ob_sea_params_default(), .list = {1, &plane}};
    ob_hull_params params = ob_hull_params_default();
    params.heading = 30;
    const motion found = hull_after(&sea, &params, 1, 3, 7);
    ASSERT_NEAR(found.field[OB_HULL_HEAVE], 0.06 * 2 + 0.08 * 3, 1e-9);
    ASSERT_NEAR(tangent(found.field[OB_HULL_PITCH]), 0.06 * 0.5 + 0.08 * sqrt(0.75), 1e-9);
    ASSERT_NEAR(tangent(found.field[OB_HULL_ROLL]), -0.06 * sqrt(0.75) + 0.08 * 0.5, 1e-9);
}

TEST_LOOP(an_undamped_hull_has_the_five_point_gains, 0, 2)
{
    const bool along_keel = _i;
    test_sea sea = plain_wave(0.5);
    const ob_hull_params params = {8, 3,  along_keel ? 90 : 180,
                                   0, 10, OB_HULL_FIVE_POINT}; /* east is ahead or to port */
    const double span = along_keel ? 8 : 3, f = 2 * wave_k - sqrt(9.81 * wave_k) * 1.5;
    const motion found = hull_after(&sea, &params, 1.5, 4, 10);
    ASSERT_NEAR(found.field[OB_HULL_HEAVE], 0.5 * cos(f) * (3 + 2 * cos(wave_k * span / 2)) / 5,
                1e-14);
    ASSERT_NEAR(tangent(found.field[along_keel ? OB_HULL_PITCH : OB_HULL_ROLL]),
                -sin(f) * sin(wave_k * span / 2) / span, 1e-14);
    ASSERT_NEAR(found.field[along_keel ? OB_HULL_ROLL : OB_HULL_PITCH], 0, 1e-13);
    sea_free(&sea);
}

TEST_LOOP(damping_is_a_first_order_lag_at_any_frame_rate, 0, 5)
{
    const double rates[] = {0.1, 1, 10, 30, 240}, a = 1e-3, omega = sqrt(9.81 * wave_k);
    test_sea sea = plain_wave(a);
    ob_hull_params params = ob_hull_params_default();
    params.heading = 90;
    const motion found = hull_after(&sea, &params, 5, 2 + (int)(3 * rates[_i]), rates[_i]);
    const double complex lagged = a * cexp(I * (2 * wave_k - omega * 5)) / (1 - I * omega * 0.3);
    const double step = fmin(0.1, 1 / rates[_i]), bound = a * pow(omega * step, 2) / 12;
    ASSERT_NEAR(found.field[OB_HULL_HEAVE], creal(lagged) * (3 + 2 * cos(4 * wave_k)) / 5, bound);
    ASSERT_NEAR(tangent(found.field[OB_HULL_PITCH]), -cimag(lagged) * sin(4 * wave_k) / 4,
                bound / 4);
    sea_free(&sea);
}

TEST(a_small_hull_reads_the_height_at_its_mooring)
{
    const ob_sea_params params = sea_on_tile(16, 100);
    test_sea sea = sea_of_one_wave(&params, 3, 2, 0.4);
    const motion found =
        hull_after(&sea, &(ob_hull_params){1e-3, 1e-3, 0, 0, 10, OB_HULL_FIVE_POINT}, 0, 1, 1);
    const double gauge = probe_at(&sea, (ob_probe){.x = 2, .y = 3}, 0).field[OB_PROBE_HEIGHT];
    ASSERT_NEAR(found.field[OB_HULL_HEAVE], gauge, 1e-5);
    ck_assert_double_gt(fabs(gauge - sum_at(&sea, 2, 3, 0).field[OB_HEIGHT]), 1e-2);
    sea_free(&sea);
}

TEST_LOOP(short_waves_move_only_a_small_hull, 0, 5)
{
    const struct {
        double length, beam;
        int cascade;
        bool felt;
    } cases[] = {{100, 20, 1, true},
                 {8, 3, 2, false},
                 {3, 1, 2, true},
                 {8, 3, OB_NO_CASCADE, false},
                 {8, 2, OB_NO_CASCADE, true}};
    ob_component wave = {.kx = M_PI, .amplitude = 0.01, .cascade = cases[_i].cascade};
    const test_sea sea = {.params = ob_sea_params_default(), .list = {1, &wave}};
    const ob_hull_params params = {cases[_i].length, cases[_i].beam, 0, 0, 10, OB_HULL_FIVE_POINT};
    ck_assert_int_eq(hull_after(&sea, &params, 0, 1, 1).field[OB_HULL_HEAVE] != 0, cases[_i].felt);
}

/* Against the plane fitted to a grid of heights, for boats and for ships of many wavelengths. */
TEST_LOOP(the_waterplane_hull_lies_on_the_best_plane, 0, 3)
{
    enum { CELLS = 400 };
    const double length = (double[]){1.5, 20, 310}[_i], beam = length / 5, heading = 0.9;
    const ob_hull_params params = {length, beam, heading * 180 / M_PI, 0, 10, OB_HULL_WATERPLANE};
    test_sea sea = plain_wave(0.5);
    const double f = 2 * wave_k - sqrt(9.81 * wave_k) * 1.5;
    double mean = 0, along = 0, across = 0;
    for (int i = 0; i < CELLS; i++)
        for (int j = 0; j < CELLS; j++) {
            const double forward = (i + 0.5) / CELLS - 0.5, port = (j + 0.5) / CELLS - 0.5;
            const double east = forward * length * sin(heading) - port * beam * cos(heading);
            const double share = 0.5 * cos(f + wave_k * east) / (CELLS * CELLS);
            mean += share;
            along += 12 * share * forward / length;
            across += 12 * share * port / beam;
        }
    const motion found = hull_after(&sea, &params, 1.5, 4, 10);
    ASSERT_RELATIVE(found.field[OB_HULL_HEAVE], mean, 2e-3);
    ASSERT_RELATIVE(tangent(found.field[OB_HULL_PITCH]), along, 2e-3);
    ASSERT_RELATIVE(tangent(found.field[OB_HULL_ROLL]), across, 2e-3);
    sea_free(&sea);
}
END_TEST
