/* The GLSL against the reference: every kind of sea on shaders that are built once, then the foam
 * and the functions that draw the surface. */
#include "core/memory.h"
#include "reference/sea/foam.h"
#include "reference/sea/reference.h"
#include "scenario/scenario.h"
#include "shaders/fixture.h"

#include <stdlib.h>

enum { CELLS = FOAM_N * FOAM_N };

#define TILES "tiles = 300,50\nband-edge = 4\n"

static const char *const seas[] = {
    "cascades = 2",
    "cascades = 2\nbands = overlap\ndepth = 9\nchoppiness = 1.3\nseed = 18364758544493064720\nfrom "
    "= 250",
    TILES "spectrum = phillips\ndamping = 0.5\nfrom = 200\namplitudes = fixed",
    TILES "spectrum = phillips\nsides = 1\nfrom = 33\nwind = 3",
    TILES "spectrum = tma\ndepth = 6\nspreading = mitsuyasu\nfrom = 100",
    TILES "spreading = hasselmann\nfetch = 80000\nloop-period = 200",
    TILES "spreading = donelan\ngamma = 7\nfrom = 10\ngravity = 3.7",
    TILES "spreading = cos2s\nspread = 150\nhs = 1\ntp = 9\nfrom = 45\nchoppiness = 0",
    "tiles = 4,0.5\nwind = 1.5\nspreading = isotropic\nsurface-tension = 0.074\ndepth = 0.05",
    TILES "[system sea]\nspectrum = pm\n[system swell]\nhs = 2\ntp = 8\nfrom = 140\n"
          "spreading = cos2s\nspread = 2",
    "tiles = 96,18\nwind = 0.3",
    TILES "wind = 0",
};

/* Odd counts of ticks: soon after the start, nearly 30 days on, and as long before. */
static const int64_t moments[] = {1294539, INT64_C(2717908280741), INT64_C(-2717908280741)};

static ob_sea_params sea_from(const char *text)
{
    ob_error error;
    ob_scenario *scenario = NULL;
    ASSERT_OK(ob_scenario_load(&(ob_scenario_request){.source = "the test", .text = text}, NULL,
                               &scenario, &error));
    ob_sea_params sea = scenario->sea;
    sea.n = SHADER_N;
    ob_scenario_destroy(&scenario);
    return sea;
}

/* Two jagged tables on uneven knots: one with directions and a tail, and one with a spreading law.
 */
static ob_sea_params tabulated_sea(void)
{
    enum { FREQUENCIES = 40, DIRECTIONS = 9 };
    static double frequency[FREQUENCIES], direction[DIRECTIONS], plain[FREQUENCIES];
    static double directional[FREQUENCIES * DIRECTIONS];
    static const ob_spectrum_table tables[] = {
        {FREQUENCIES, DIRECTIONS, frequency, direction, directional, true},
        {FREQUENCIES, 0, frequency, NULL, plain, false}};
    uint64_t random = 12;
    for (int f = 0; f < FREQUENCIES; f++) {
        frequency[f] = 0.04 + 0.008 * (f + 0.8 * test_uniform(&random));
        plain[f] = f > 0 && f < FREQUENCIES - 1 ? test_uniform(&random) : 0;
        for (int d = 0; d < DIRECTIONS; d++) {
            direction[d] = 39 * (d + 0.8 * test_uniform(&random));
            directional[f * DIRECTIONS + d] = f > 0 ? test_uniform(&random) / 360 : 0;
        }
    }
    ob_sea_params sea = sea_from(TILES "depth = 12\nspreading = donelan");
    sea.system_count = 2;
    sea.systems[1] = sea.systems[0];
    sea.systems[0].table = &tables[0];
    sea.systems[1].table = &tables[1];
    return sea;
}

static double complex h0[OB_MAX_CASCADES][SHADER_SAMPLES];

static void draw_h0(const ob_sea_params *sea)
{
    static double variance[SHADER_SAMPLES];
    ob_error error;
    for (int cascade = 0; cascade < sea->cascades; cascade++)
        ASSERT_OK(ref_modes(sea, cascade, variance, h0[cascade], &error));
}

static void run_frame(const shaders *running, const ocean_frame_block *frame)
{
    ob_error error;
    shaders_write(running, "frame", frame);
    ASSERT_OK(ob_runner_run(running->runner, OB_FRAME_PASSES, (ob_moment){0}, &error));
    ASSERT_OK(ob_runner_run(running->runner, OB_FOAM_PASSES, (ob_moment){0}, &error));
}

static void compare_fields(const shaders *running, const ob_sea_params *sea, const char *name)
{
    ob_error error;
    ref_frame *frame = NULL;
    ASSERT_OK(ref_frame_create(SHADER_N, &frame, &error));
    shaders_set_sea(running, sea);
    draw_h0(sea);
    const ob_tolerance limit = ob_tolerance_end_to_end(OB_FORMAT_FP32, 0, 0);
    for (int moment = 0; moment < OB_COUNT(moments); moment++) {
        run_frame(running, &(ocean_frame_block){.ticks = moments[moment]});
        ob_norms norms[OB_MAX_CASCADES][OB_LINEAR_FIELD_COUNT];
        double overall[OB_LINEAR_FIELD_COUNT] = {0};
        for (int cascade = 0; cascade < sea->cascades; cascade++) {
            ref_frame_evolve(frame, sea, cascade, h0[cascade], moments[moment]);
            for (int field = 0; field < OB_LINEAR_FIELD_COUNT; field++) {
                norms[cascade][field] = ob_measure(&(ob_comparison){
                    shaders_output(running, field, cascade), true, ref_frame_field(frame, field),
                    SHADER_SAMPLES, .storage = OB_FORMAT_FP32});
                overall[field] = hypot(overall[field], norms[cascade][field].rms);
            }
        }
        for (int i = 0; i < sea->cascades * OB_LINEAR_FIELD_COUNT; i++) {
            const int cascade = i / OB_LINEAR_FIELD_COUNT, field = i % OB_LINEAR_FIELD_COUNT;
            const ob_verdict verdict = ob_judge(&norms[cascade][field], &limit, overall[field]);
            ck_assert_msg(verdict.pass, "%s: %s of cascade %d at time %d is off by %g", name,
                          ob_fields[field].name, cascade, moment, verdict.rel_l2);
        }
    }
    ref_frame_destroy(&frame);
}

static ref_surface *surface_of(const ob_sea_params *sea)
{
    ob_error error;
    ref_surface *surface = NULL;
    draw_h0(sea);
    ASSERT_OK(ref_surface_create(sea, (const double complex *[]){h0[0], h0[1]}, OB_BILINEAR,
                                 &surface, &error));
    return surface;
}

static ob_sea_params breaking_sea(void)
{
    return sea_from(TILES "hs = 4\ntp = 6\nchoppiness = 2\nfrom = 230");
}

static double rms_gap(const float *actual, int stride, const double *expected)
{
    double squares = 0;
    for (int i = 0; i < CELLS; i++)
        squares += pow(actual[i * stride] - expected[i], 2);
    return sqrt(squares / CELLS);
}

/* A GPU's sampler rounds its weights to eight bits. */
static double filter_error(const shaders *running)
{
    return ob_vulkan_describe(running->vulkan)->is_gpu ? 2e-3 : 2e-5;
}

static void compare_sampling(const shaders *running, int up)
{
    const ob_sea_params sea = breaking_sea();
    const float places[] = {-21.375F, 40.125F, 1.6875F, 2.3125F};
    const ob_window window = {places[0],          places[1], FOAM_N * places[2],
                              FOAM_N * places[3], FOAM_N,    FOAM_N};
    shaders_set_sea(running, &sea);
    shaders_write(running, "places", places);
    run_frame(running, &(ocean_frame_block){.ticks = moments[0]});
    const float *samples = shaders_read(running, "samples", 0);

    const int north = up == OB_UP_Y ? 2 : 1, vertical = 3 - north;
    const struct {
        ob_surface_field field;
        int place;
    } parts[] = {{OB_SURFACE_DISP_X, 0},           {OB_SURFACE_DISP_Y, north},
                 {OB_SURFACE_HEIGHT, vertical},    {OB_SURFACE_NORMAL_X, 4},
                 {OB_SURFACE_NORMAL_Y, 4 + north}, {OB_SURFACE_NORMAL_Z, 4 + vertical},
                 {OB_SURFACE_JACOBIAN, 7}};
    ref_surface *surface = surface_of(&sea);
    ref_surface_evolve(surface, moments[0]);
    for (int part = 0; part < OB_COUNT(parts); part++) {
        double expected[CELLS];
        ref_surface_field(surface, &window, parts[part].field, expected);
        for (int i = 0; part < 2 && i < CELLS; i++)
            expected[i] +=
                places[part] + places[2 + part] * (float)(part ? i / FOAM_N : i % FOAM_N);
        ASSERT_NEAR(rms_gap(samples + parts[part].place, 8, expected), 0, filter_error(running));
    }
    ref_surface_destroy(&surface);
}

/* The window is far from the origin, and at the end it moves. */
static void compare_foam(const shaders *running)
{
    enum { STEPS = 24, STEP_TICKS = 1 << 17, EAST = -1003, NORTH = 517, MOVE = 5 };
    const double cell = ocean_default_state(SHADER_N).foam_cell,
                 step = STEP_TICKS / OB_TICKS_PER_SECOND;
    const ob_sea_params sea = breaking_sea();
    const ob_foam_params law = ob_foam_params_default();
    const ob_window window = {EAST * cell,   NORTH * cell, FOAM_N * cell,
                              FOAM_N * cell, FOAM_N,       FOAM_N};
    ref_surface *surface = surface_of(&sea);
    shaders_set_sea(running, &sea);
    shaders_write(running, "places",
                  (float[]){(float)(EAST * cell), (float)(NORTH * cell), (float)cell, (float)cell});
    double cover[CELLS] = {0}, source[CELLS] = {0}, jacobian[CELLS], total = 0;
    ocean_frame_block frame = {.foam_corner = {EAST, NORTH}, .last_foam_corner = {EAST, NORTH}};
    for (int i = 0; i <= STEPS; i++) {
        frame.ticks = moments[1] + i * STEP_TICKS;
        frame.step = i > 0 ? (float)step : 0;
        run_frame(running, &frame);
        ref_surface_evolve(surface, frame.ticks);
        ref_surface_field(surface, &window, OB_SURFACE_JACOBIAN, jacobian);
        for (int c = 0; c < CELLS; c++) {
            const double now = ref_foam_source(&law, jacobian[c]);
            cover[c] = ref_foam_step(&law, cover[c], (source[c] + now) / 2, frame.step);
            source[c] = now;
            total += i == STEPS ? cover[c] : 0;
        }
    }
    ck_assert_double_gt(total / CELLS, 0.05);
    ASSERT_NEAR(rms_gap(shaders_read(running, "samples", 0) + 3, 8, cover), 0, 2e-5);

    /* Over a step too short to change the cover, the cells that leave give way to empty ones. */
    frame.foam_corner[0] += MOVE;
    frame.step = 1e-9F;
    run_frame(running, &frame);
    for (int c = 0; c < CELLS; c++)
        cover[c] = c % FOAM_N < MOVE ? 0 : cover[c];
    ASSERT_NEAR(rms_gap(shaders_read(running, "samples", 0) + 3, 8, cover), 0, 2e-5);
    ref_surface_destroy(&surface);
}

START_TEST(one_build_computes_every_sea_and_its_foam)
{
    const ob_sea_params tabulated = tabulated_sea();
    shaders running = shaders_start(&tabulated, OB_UP_Z);
    compare_fields(&running, &tabulated, "tables");
    for (int i = 0; i < OB_COUNT(seas); i++) {
        const ob_sea_params sea = sea_from(seas[i]);
        compare_fields(&running, &sea, seas[i]);
    }
    compare_sampling(&running, OB_UP_Z);
    compare_foam(&running);
    shaders_stop(&running);
}

START_TEST(the_surface_is_right_with_y_up)
{
    const ob_sea_params sea = breaking_sea();
    shaders running = shaders_start(&sea, OB_UP_Y);
    compare_sampling(&running, OB_UP_Y);
    shaders_stop(&running);
}

void test_register(TCase *tests)
{
    tcase_add_test(tests, one_build_computes_every_sea_and_its_foam);
    tcase_add_test(tests, the_surface_is_right_with_y_up);
}
