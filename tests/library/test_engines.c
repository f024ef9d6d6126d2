/* What engines do with a sea: change it, load their own h0, and query it without waiting. */
#include "library/calls.h"

#include <CL/cl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define SECONDS 12.25
#define CHANGE(...) OCEANBENCH_PARAMS(.settings = SETTINGS(__VA_ARGS__))
#define ONLY(key, value)                                                                           \
    OCEANBENCH_PARAMS(.settings = (const oceanbench_setting[]){{key, value}, {NULL, NULL}})

enum { FIELDS = OCEANBENCH_JACOBIAN + 1, POINTS = 300 };

static oceanbench_error error;
static oceanbench_sea *sea;
static oceanbench_reference *reference;
static unsigned halves_allowed;
static double h0[CASCADES][N][N][2];

static void create_both(const oceanbench_params *params)
{
    ASSERT_DONE(oceanbench_sea_create(params, &sea, &error));
    ASSERT_DONE(oceanbench_reference_create(params, &reference, &error));
}

static void destroy_both(void)
{
    oceanbench_sea_destroy(&sea);
    oceanbench_reference_destroy(&reference);
}

static bool frame_matches(oceanbench_reference *other)
{
    const oceanbench_info *info = oceanbench_sea_info(sea);
    const int fields = __builtin_popcount(info->fields);
    static float frame[CASCADES * FIELDS][N * N], actual[CASCADES][N * N];
    static double expected[SAMPLES];
    ASSERT_DONE(oceanbench_sea_evaluate(sea, SECONDS, &error));
    ASSERT_DONE(oceanbench_sea_read_frame(sea, frame, CASCADES * fields * sizeof *frame, &error));
    bool pass = true;
    int slot = 0;
    for (oceanbench_field field = 0; field <= OCEANBENCH_JACOBIAN; field++) {
        if (!(info->fields >> field & 1))
            continue;
        for (int i = 0; i < CASCADES; i++)
            memcpy(actual[i], frame[i * fields + slot], sizeof actual[i]);
        slot++;
        oceanbench_verdict verdict;
        ASSERT_DONE(
            oceanbench_reference_read(other, SECONDS, field, expected, sizeof expected, &error));
        const oceanbench_comparison *comparison =
            OCEANBENCH_COMPARISON(.actual = actual, .expected = expected, .samples = SAMPLES,
                                  .field = field, .cascades = CASCADES, .halves = halves_allowed);
        ASSERT_DONE(oceanbench_compare(comparison, &verdict, &error));
        pass &= verdict.pass;
    }
    return pass;
}

static bool is_sea_of(const oceanbench_params *params)
{
    oceanbench_reference *whole = NULL;
    ASSERT_DONE(oceanbench_reference_create(params, &whole, &error));
    const bool matches = frame_matches(whole);
    oceanbench_reference_destroy(&whole);
    return matches;
}

static void count_warning(void *count, const char *message)
{
    (void)message;
    ++*(int *)count;
}

TEST(an_update_keeps_the_other_keys)
{
    create_both(CHANGE({"seed", "7"}, {"depth", "30"}, {"peak-wavelength", "50"}));
    int warnings = 0;
    oceanbench_params *update = CHANGE({"tp", "7"}, {"hs", "1.5"});
    update->warn = count_warning;
    update->warn_context = &warnings;
    ASSERT_DONE(oceanbench_sea_update(sea, update, &error));
    ASSERT_DONE(oceanbench_reference_update(reference, update, &error));
    ck_assert_int_eq(warnings, 0); /* of the default wind, which has become idle */
    ck_assert(frame_matches(reference));
    ck_assert(is_sea_of(CHANGE({"seed", "7"}, {"depth", "30"}, {"tp", "7"}, {"hs", "1.5"})));
    ck_assert(!is_sea_of(update));

    ASSERT_REFUSED(oceanbench_sea_update(sea, ONLY("n", "64"), &error), "n = 64");
    ASSERT_REFUSED(oceanbench_reference_update(reference, ONLY("n", "64"), &error), "n = 64");
    ASSERT_REFUSED(oceanbench_sea_update(sea, ONLY("tiles", "400,90,20,4"), &error), "3 cascades");
    ASSERT_REFUSED(oceanbench_sea_update(sea, ONLY("wnid", "1"), &error), "did you mean wind");
    ASSERT_REFUSED(oceanbench_sea_update(sea, OCEANBENCH_PARAMS(.scenario = "calm"), &error),
                   "leave scenario NULL");
    ck_assert(frame_matches(reference));
    destroy_both();
}

TEST(chosen_fields_and_halves_outlast_an_update)
{
    oceanbench_params *params = CHANGE({"seed", "2"});
    params->fields = 1 << OCEANBENCH_DISP_X | 1 << OCEANBENCH_JACOBIAN;
    params->halves = OCEANBENCH_HALF_STORAGE | OCEANBENCH_HALF_INTERMEDIATE;
    create_both(params);
    ASSERT_DONE(oceanbench_sea_update(sea, ONLY("wind", "12"), &error));
    ASSERT_DONE(oceanbench_reference_update(reference, ONLY("wind", "12"), &error));
    ck_assert(!frame_matches(reference));
    halves_allowed = oceanbench_sea_info(sea)->halves;
    ck_assert(frame_matches(reference) && !is_sea_of(params));
    halves_allowed = 0;

    static float samples[SAMPLES];
    cl_mem buffer = NULL;
    size_t offset = 0;
    oceanbench_point point;
    ASSERT_DONE(oceanbench_sea_buffer(sea, 1, OCEANBENCH_JACOBIAN, &buffer, &offset, &error));
    ck_assert_uint_eq(offset, 3 * sizeof(cl_half) * N * N);
    ASSERT_REFUSED(oceanbench_sea_buffer(sea, 0, 0, &buffer, &offset, &error), "out height");
    ASSERT_REFUSED(oceanbench_sea_read(sea, 0, samples, sizeof samples, &error), "out height");
    ASSERT_REFUSED(oceanbench_sea_query(sea, 1, (double[2]){0}, &point, &error), "leaves out");
    destroy_both();
    params->precision = OCEANBENCH_FP64;
    ASSERT_REFUSED(oceanbench_sea_create(params, &sea, &error), "fp32 only");
    ASSERT_REFUSED(oceanbench_sea_create(OCEANBENCH_PARAMS(.fields = 512), &sea, &error), "0x200");
}

TEST(an_update_needs_no_spectrum_file)
{
    char path[] = "/tmp/ocean-spectrum-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    fputs("f,density,direction,spread\n0.1,2,200,20\n0.2,1,230,25\n0.4,0.1,260,30\n", file);
    fclose(file);
    ASSERT_DONE(oceanbench_sea_create(CHANGE({"spectrum-file", path}), &sea, &error));
    ASSERT_DONE(oceanbench_reference_create(CHANGE({"spectrum-file", path}, {"seed", "3"}),
                                            &reference, &error));
    unlink(path);
    ASSERT_DONE(oceanbench_sea_update(sea, ONLY("seed", "3"), &error));
    ASSERT_REFUSED(oceanbench_sea_update(sea, ONLY("tail", "f5"), &error), path);
    ck_assert(frame_matches(reference));
    destroy_both();
}

TEST(given_amplitudes_hold_beyond_the_bands_and_through_an_update)
{
    static double back[CASCADES][N][N][2], variance[CASCADES][N][N];
    create_both(CHANGE({"band-edge", "1"}));
    ASSERT_DONE(oceanbench_sea_read_h0(sea, &back[0][0][0][0], sizeof back, &error));
    ASSERT_DONE(oceanbench_reference_read_h0(reference, &h0[0][0][0][0], sizeof h0, &error));
    for (int i = 0; i < SAMPLES; i++) {
        const int x = i % N, y = i / N % N;
        for (int part = 0; part < 2; part++) {
            double *own = &h0[i / N / N][y][x][part];
            ASSERT_NEAR(back[i / N / N][y][x][part], *own, 1e-6);
            *own = x && y && (x != N / 2 || y != N / 2) ? (float)(1e-3 * sin(i * (i + part + 0.5)))
                                                        : 0;
        }
    }
    ASSERT_DONE(oceanbench_sea_write_h0(sea, &h0[0][0][0][0], sizeof h0, &error));
    ck_assert(!frame_matches(reference));
    ASSERT_DONE(oceanbench_reference_write_h0(reference, &h0[0][0][0][0], sizeof h0, &error));
    ck_assert(frame_matches(reference));

    ASSERT_DONE(oceanbench_sea_update(sea, ONLY("depth", "12"), &error));
    ASSERT_DONE(oceanbench_reference_update(reference, ONLY("depth", "12"), &error));
    ASSERT_REFUSED(oceanbench_sea_update(sea, ONLY("wind", "5"), &error), "your own h0");
    ASSERT_REFUSED(oceanbench_sea_set_state(sea, CHANGE({"waves", "sines"}), &error), "new sea");
    const struct {
        double *place, value;
        const char *fault;
    } faults[] = {{&back[1][0][3][1], 1e-9, "h0[1][0][3] holds 1e-09; the first row"},
                  {&back[0][N / 2][N / 2][0], 1, "k = 0"},
                  {&back[2][5][6][0], NAN, "finite"}};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        memset(back, 0, sizeof back);
        *faults[i].place = faults[i].value;
        ASSERT_REFUSED(oceanbench_sea_write_h0(sea, &back[0][0][0][0], sizeof back, &error),
                       faults[i].fault);
    }
    ASSERT_REFUSED(oceanbench_sea_write_h0(sea, &h0[0][0][0][0], sizeof h0 / 2, &error), "bytes");
    ck_assert(frame_matches(reference));
    ASSERT_DONE(oceanbench_sea_read_h0(sea, &back[0][0][0][0], sizeof back, &error));
    for (int i = 0; i < 2 * SAMPLES; i++)
        ck_assert(((const double *)back)[i] == ((const double *)h0)[i]);
    ASSERT_DONE(oceanbench_sea_read_variance(sea, &variance[0][0][0], sizeof variance, &error));
    ASSERT_NEAR(variance[1][4][9], 2 * pow(hypot(h0[1][4][9][0], h0[1][4][9][1]), 2), 1e-12);

    ASSERT_DONE(oceanbench_sea_set_state(sea, CHANGE({"wind", "5"}), &error));
    ck_assert(is_sea_of(CHANGE({"wind", "5"})));
    destroy_both();
}

/* Gerstner's wave: the water goes round a circle at a omega, forwards under the crest. */
TEST(the_velocity_of_one_wave_is_its_orbit)
{
    const double a = 0.5, k = 2 * M_PI / 512 * sqrt(2), omega = sqrt(9.81 * k);
    create_both(CHANGE({"seed", "1"}));
    memset(h0, 0, sizeof h0);
    h0[0][N / 2 - 1][N / 2 + 1][0] = a / 2;
    ASSERT_DONE(oceanbench_sea_write_h0(sea, &h0[0][0][0][0], sizeof h0, &error));
    ASSERT_DONE(oceanbench_reference_write_h0(reference, &h0[0][0][0][0], sizeof h0, &error));
    oceanbench_query *query = NULL;
    ASSERT_DONE(oceanbench_query_create(sea, 1, OCEANBENCH_QUERY_VELOCITY, &query, &error));
    for (int step = 0; step < 4; step++) {
        const double seconds = 3.25 * step, phase = k * 64 / sqrt(2) - omega * seconds;
        const double along = -a * sin(phase) / sqrt(2), position[] = {96 + along, 32 - along};
        double velocities[2][3];
        oceanbench_point points[2];
        ASSERT_DONE(oceanbench_sea_evaluate(sea, seconds, &error));
        ASSERT_DONE(oceanbench_query_submit(query, 1, position, &error));
        ASSERT_DONE(oceanbench_query_read(query, 1, &points[0], velocities[0], &error));
        ASSERT_DONE(oceanbench_reference_query(reference, seconds, 1, position, &points[1],
                                               velocities[1], &error));
        for (int side = 0; side < 2; side++) {
            ASSERT_NEAR(points[side].height, a * cos(phase), 1e-6);
            ASSERT_NEAR(velocities[side][0], a * omega * cos(phase) / sqrt(2), 1e-6);
            ASSERT_NEAR(velocities[side][1], -a * omega * cos(phase) / sqrt(2), 1e-6);
            ASSERT_NEAR(velocities[side][2], a * omega * sin(phase), 1e-6);
        }
    }
    oceanbench_query_destroy(&query);
    destroy_both();
}

static void assert_batch(oceanbench_query *query, double seconds, size_t count,
                         const double *positions, bool has_velocity)
{
    static oceanbench_point points[2][POINTS];
    static double velocities[2][3 * POINTS];
    ASSERT_DONE(oceanbench_query_read(query, count, points[0], has_velocity ? velocities[0] : NULL,
                                      &error));
    ASSERT_DONE(oceanbench_reference_query(reference, seconds, count, positions, points[1],
                                           velocities[1], &error));
    for (size_t i = 0; i < count; i++) {
        ASSERT_NEAR(points[0][i].height, points[1][i].height, 1e-5);
        ASSERT_NEAR(points[0][i].min_stretch, points[1][i].min_stretch, 1e-4);
        for (int axis = 0; axis < 3; axis++) {
            ASSERT_NEAR(points[0][i].normal[axis], points[1][i].normal[axis], 1e-5);
            if (has_velocity)
                ASSERT_NEAR(velocities[0][3 * i + axis], velocities[1][3 * i + axis], 1e-5);
        }
    }
}

/* The queue is held up meanwhile, so a call that waited would never return. */
TEST(batches_are_queued_without_waiting_and_keep_their_own_frames)
{
    create_both(CHANGE({"depth", "20"}));
    double positions[2 * POINTS];
    for (int i = 0; i < 2 * POINTS; i++)
        positions[i] = 1000 * sin(i * i);
    const size_t counts[] = {7, POINTS, 130};
    oceanbench_query *queries[3] = {0};
    for (int i = 0; i < 3; i++)
        ASSERT_DONE(oceanbench_query_create(sea, POINTS, i == 1 ? 0 : OCEANBENCH_QUERY_VELOCITY,
                                            &queries[i], &error));
    int is_ready = 1;
    ASSERT_REFUSED(oceanbench_query_poll(queries[0], &is_ready, &error), "no batch yet");
    ASSERT_REFUSED(oceanbench_query_submit(queries[0], 1, positions, &error), "no frame yet");

    cl_command_queue queue = oceanbench_sea_info(sea)->queue;
    cl_context context = NULL;
    clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL);
    cl_event gate = clCreateUserEvent(context, NULL);
    ck_assert_int_eq(clEnqueueBarrierWithWaitList(queue, 1, &gate, NULL), CL_SUCCESS);
    for (int i = 0; i < 3; i++) {
        ASSERT_DONE(oceanbench_sea_evaluate(sea, i, &error));
        ASSERT_DONE(oceanbench_query_submit(queries[i], counts[i], positions, &error));
        ASSERT_DONE(oceanbench_query_poll(queries[i], &is_ready, &error));
        ck_assert(!is_ready);
    }
    clSetUserEventStatus(gate, CL_COMPLETE);
    clReleaseEvent(gate);
    ASSERT_DONE(oceanbench_sea_update(sea, ONLY("wind", "6"), &error));
    for (int i = 0; i < 3; i++) {
        ASSERT_DONE(oceanbench_query_poll(queries[i], &is_ready, &error));
        ck_assert(is_ready);
        assert_batch(queries[i], i, counts[i], positions, i != 1);
    }

    ASSERT_DONE(oceanbench_reference_update(reference, ONLY("wind", "6"), &error));
    ASSERT_DONE(oceanbench_sea_evaluate(sea, 2, &error));
    ASSERT_DONE(oceanbench_query_submit(queries[0], POINTS, positions, &error));
    assert_batch(queries[0], 2, POINTS, positions, true);

    oceanbench_point point;
    ASSERT_REFUSED(oceanbench_query_read(queries[0], 1, &point, NULL, &error), "has 300 points");
    ASSERT_REFUSED(oceanbench_query_read(queries[1], POINTS, &point, positions, &error),
                   "no velocities");
    ASSERT_REFUSED(oceanbench_query_submit(queries[0], POINTS + 1, positions, &error), "1 to 300");
    for (int i = 0; i < 3; i++)
        oceanbench_query_destroy(&queries[i]);
    ASSERT_REFUSED(oceanbench_query_create(sea, 1, 2, &queries[0], &error), "flags is 2");
    destroy_both();
}

TEST(a_surface_belongs_to_one_state)
{
    ASSERT_DONE(oceanbench_sea_create(CHANGE({"seed", "1"}), &sea, &error));
    oceanbench_surface *surface = NULL;
    float samples[8][N][N];
    ASSERT_DONE(oceanbench_surface_create(sea, NULL, &surface, &error));
    ck_assert_str_eq(oceanbench_surface_describe(surface)->columns[7].name, "min_stretch");
    ASSERT_REFUSED(oceanbench_surface_read(surface, 0, samples, sizeof *samples, &error), "bytes");
    ASSERT_DONE(oceanbench_sea_update(sea, ONLY("tiles", "256,48,9"), &error));
    ASSERT_REFUSED(oceanbench_surface_read(surface, 0, samples, sizeof samples, &error), "again");
    oceanbench_surface_destroy(&surface);
    oceanbench_sea_destroy(&sea);
}
