/* Probes through the public header alone. */
#include "library/calls.h"

#include <math.h>

enum { TIMES = 3, POINTS = 2, MOST_COLUMNS = 16 };

#define OPTIONS(...) ((const oceanbench_setting[]){__VA_ARGS__, {NULL, NULL}})

static oceanbench_error error;
static const double points[POINTS][3] = {{0, 0, -5}, {30, 7, 4}}, times[TIMES] = {0, 81.5, 2.25};
static float values[MOST_COLUMNS][TIMES][POINTS];

static oceanbench_probe_request request_with(const oceanbench_setting *options)
{
    return *OCEANBENCH_PROBE_REQUEST(.options = options, .point_count = POINTS, .points = points[0],
                                     .time_count = TIMES, .times = times);
}

static int column_of(const oceanbench_probes *probes, const char *name)
{
    const oceanbench_probes_description *all = oceanbench_probes_describe(probes);
    for (int i = 0; i < all->column_count; i++)
        if (strcmp(all->columns[i].name, name) == 0)
            return i;
    return -1;
}

static oceanbench_status read_values(oceanbench_probes *probes)
{
    const int columns = oceanbench_probes_describe(probes)->column_count;
    return oceanbench_probes_read(probes, values, columns * sizeof values[0], &error);
}

TEST(a_regular_wave_is_stokess)
{
    const oceanbench_probe_request request =
        request_with(OPTIONS({"theory", "second-order"}, {"regular", "3,8"}));
    oceanbench_probes *probes = NULL;
    ASSERT_DONE(oceanbench_probes_create(NULL, &request, &probes, &error));
    ASSERT_DONE(read_values(probes));
    const double a = 1.5, omega = M_PI / 4, k = omega * omega / 9.81;
    const int second = column_of(probes, "height_second"), east = column_of(probes, "velocity_x");
    for (int time = 0; time < TIMES; time++) {
        const double phase = k * points[1][0] - omega * times[time];
        ASSERT_NEAR(values[second][time][1], k * a * a / 2 * cos(2 * phase), 1e-7);
        ASSERT_NEAR(values[east][time][0], a * omega * exp(-5 * k) * cos(omega * times[time]),
                    1e-6);
        ck_assert(values[east][time][1] == 0 && values[column_of(probes, "wet")][time][1] == 0);
    }
    ck_assert_str_eq(oceanbench_probes_describe(probes)->columns[east].units, "m s-1");
    oceanbench_probes_destroy(&probes);
    ck_assert_ptr_null(probes);
}

TEST(probes_take_a_seas_own_amplitudes_and_outlive_it)
{
    static double h0[CASCADES][N][N][2];
    h0[0][N / 2][N / 2 + 4][0] = 0.25;
    oceanbench_probe_request request = request_with(OPTIONS({"theory", "linear"}));
    oceanbench_probes *probes = NULL;
    ASSERT_DONE(oceanbench_sea_create(OCEANBENCH_PARAMS(.settings = SETTINGS({"seed", "1"})),
                                      &request.sea, &error));
    ASSERT_DONE(oceanbench_sea_write_h0(request.sea, h0[0][0][0], sizeof h0, &error));
    ASSERT_DONE(oceanbench_probes_create(NULL, &request, &probes, &error));
    oceanbench_sea_destroy(&request.sea);
    ASSERT_DONE(read_values(probes));
    const double k = 2 * M_PI * 4 / 512;
    ASSERT_NEAR(values[0][1][1], 0.5 * cos(k * 30 - sqrt(9.81 * k) * 81.5), 1e-6);
    oceanbench_probes_destroy(&probes);
}

static int cancel_once(void *calls, size_t done, size_t total)
{
    ck_assert(done <= total && total == TIMES);
    return (*(int *)calls)++ == 0;
}

TEST(a_cancelled_hull_can_be_read_again)
{
    int calls = 0;
    oceanbench_probe_request request = request_with(
        OPTIONS({"hull", "20,6"}, {"hull-model", "waterplane"}, {"hull-damping", "20"}));
    request.progress = cancel_once;
    request.progress_context = &calls;
    oceanbench_probes *probes = NULL;
    ASSERT_DONE(oceanbench_probes_create(
        OCEANBENCH_PARAMS(.settings = SETTINGS({"spreading", "none"})), &request, &probes, &error));
    ck_assert_int_eq(read_values(probes), OCEANBENCH_CANCELLED);
    ASSERT_DONE(read_values(probes));
    const float heave = values[0][0][0];
    ASSERT_DONE(read_values(probes));
    ck_assert(heave != 0 && values[0][0][0] == heave);
    ASSERT_NEAR(values[column_of(probes, "roll")][1][0], 0, 1e-9); /* in head seas */
    ASSERT_REFUSED(oceanbench_probes_read(probes, values, 4, &error), "bytes is 4");
    oceanbench_probes_destroy(&probes);
}

TEST(bad_requests_are_refused)
{
    const struct {
        oceanbench_setting option;
        const char *cause;
    } cases[] = {{{"theory", "stokes"}, "--theory: "},
                 {{"hs", "3"}, "settings"},
                 {{"follow", "false"}, "no value"},
                 {{"theory", "stream"}, "--regular"},
                 {{"components", "none.Comp"}, "none.Comp"}};
    oceanbench_probes *probes = NULL;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const oceanbench_probe_request request = request_with(OPTIONS(cases[i].option));
        ASSERT_REFUSED(oceanbench_probes_create(NULL, &request, &probes, &error), cases[i].cause);
        ck_assert_ptr_null(probes);
    }
    oceanbench_probe_request request = request_with(NULL);
    request.points = (const double[3 * POINTS]){[4] = NAN};
    ASSERT_REFUSED(oceanbench_probes_create(NULL, &request, &probes, &error), "point 1 has y");
    request = request_with(NULL);
    request.time_count = 0;
    ASSERT_REFUSED(oceanbench_probes_create(NULL, &request, &probes, &error), "0 times");
    ck_assert_str_eq(oceanbench_probe_option(0), "theory");
    ck_assert(!oceanbench_probe_option(-1) && !oceanbench_probe_option(1000));
}
