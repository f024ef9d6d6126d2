#include "reference/optics/march.h"
#include "reference/optics/open_sea.h"
#include "reference_optics/directions.h"

enum { N = 64, WIDTH = 16, HEIGHT = 12, PIXELS = WIDTH * HEIGHT };

#define TILE 20.0
#define WAVENUMBER (2 * M_PI / TILE)

/* One trochoid along x, in deep water under an even cover of foam. */
static ref_open_sea swell(double amplitude, const double *cover)
{
    static double fields[OB_LINEAR_FIELD_COUNT][N * N];
    for (int k = 0; k < N * N; k++) {
        const double c = amplitude * cos(2 * M_PI * k / N), s = amplitude * sin(2 * M_PI * k / N);
        fields[OB_HEIGHT][k] = c;
        fields[OB_DISP_X][k] = -s;
        fields[OB_SLOPE_X][k] = -WAVENUMBER * s;
        fields[OB_DISP_XX][k] = -WAVENUMBER * c;
    }
    ref_open_sea sea = {
        .waves = {.n = N, .cascade_count = 1, .tiles = {TILE}},
        .depth = INFINITY,
        .seascape = {.hs = 2 * M_SQRT2 * amplitude, .foam_n = 1, .foam_side = TILE},
        .foam_cover = cover,
    };
    for (int field = 0; field < OB_LINEAR_FIELD_COUNT; field++)
        sea.waves.fields[0][field] = fields[field];
    return sea;
}

static const double no_foam = 0, all_foam = 1;

START_TEST(rays_find_a_trochoid_and_its_normal_from_either_side)
{
    const double amplitude = 0.3;
    const int side = _i ? -1 : 1;
    const ref_open_sea sea = swell(amplitude, &no_foam);
    ob_error error;
    ref_waves waves;
    ASSERT_OK(ref_waves_init(&waves, &sea.waves, &error));
    for (int k = 0; k < 40; k++) {
        const double rest = 0.5 * k - 10, c = cos(WAVENUMBER * rest), s = sin(WAVENUMBER * rest);
        const ref_vec3 eye = {0, 3, 4 * side}, target = {rest - amplitude * s, 0, amplitude * c};
        const ref_sea_ray ray = {&waves, eye, ref_unit(ref_sub(target, eye))};
        const double range = ref_march(&ray, side, 1, 100);
        /* One step of the inverse leaves a^3 k^2/2 in height. */
        ASSERT_NEAR(range, ref_length(ref_sub(target, eye)), 5e-3);
        const ref_facet facet =
            ref_waves_facet(&waves, ref_march_sound(&ray, range).rest, ray.direction, 0.01);
        const double steepness = amplitude * WAVENUMBER;
        ASSERT_NEAR(facet.rest.x, rest, 5e-3);
        ASSERT_SAME_TRIPLE(facet.normal, ref_unit((ref_vec3){steepness * s, 0, 1 - steepness * c}),
                           5e-4);
        ck_assert_double_infinite(ref_march(&ray, side, 1, range - 0.01));
    }
    ref_waves_release(&waves);
}
END_TEST

static ob_picture_params view_from(double height, double pitch)
{
    return (ob_picture_params){
        .width = WIDTH,
        .height = HEIGHT,
        .samples = 1,
        .camera = {{0, 0, height}, .pitch = pitch, .fov = 60},
        .sun_elevation = 20,
        .turbidity = 2,
        .roughness = 0.08,
        .exposure = 1,
    };
}

static void draw(const ref_open_sea *sea, const ob_picture_params *params, ref_pixel *pixels)
{
    ob_error error;
    ASSERT_OK(ref_open_sea_draw(sea, params, pixels, &error));
}

START_TEST(a_flat_sea_ends_at_the_horizon)
{
    const ref_open_sea sea = swell(0, &no_foam);
    const ob_picture_params params = view_from(5, 0);
    ref_pixel pixels[PIXELS];
    draw(&sea, &params, pixels);
    const ref_camera camera = ref_setting_of(&params).camera;
    for (int row = 0; row < HEIGHT; row++) {
        const double descent = -ref_camera_ray(&camera, 3.5, row + 0.5).z;
        if (row < HEIGHT / 2)
            ck_assert_double_infinite(pixels[row * WIDTH + 3].nearest);
        else
            ASSERT_NEAR(pixels[row * WIDTH + 3].nearest, 5 / descent, 1e-10);
    }
}
END_TEST

START_TEST(from_below_the_sky_fills_snells_window)
{
    const ref_open_sea sea = swell(0, &no_foam);
    const ob_picture_params params = view_from(-1, 41.4);
    ref_pixel pixels[PIXELS];
    draw(&sea, &params, pixels);
    /* The window's edge crosses the centre, and red comes only from the sky. */
    const ref_pixel *centre = &pixels[HEIGHT / 2 * WIDTH + WIDTH / 2];
    ck_assert_double_gt(centre[-2 * WIDTH].levels[0], 4 * centre[WIDTH].levels[0]);
}
END_TEST

START_TEST(foam_and_a_shallow_bed_lighten_the_water)
{
    const ob_picture_params params = view_from(30, -80);
    ref_pixel deep[PIXELS], shallow[PIXELS], white[PIXELS];
    ref_open_sea sea = swell(0.3, &no_foam);
    draw(&sea, &params, deep);
    sea.depth = 1;
    draw(&sea, &params, shallow);
    sea.foam_cover = &all_foam;
    draw(&sea, &params, white);
    for (int k = 0; k < PIXELS; k++)
        ck_assert(deep[k].levels[0] < shallow[k].levels[0] &&
                  shallow[k].levels[0] < white[k].levels[0]);
}
END_TEST

START_TEST(any_view_stays_within_the_scale)
{
    uint64_t state = 1 + (uint64_t)_i;
    ref_open_sea sea = swell(4 * test_uniform(&state), &no_foam);
    sea.depth = _i % 2 ? INFINITY : 6;
    ob_picture_params params = view_from(_i % 4 < 2 ? 5 : -5, 180 * test_uniform(&state) - 90);
    params.samples = 2;
    params.camera.fov = 150;
    params.lobe = _i / 4;
    params.sun_elevation = 45 * (_i % 3);
    ref_pixel pixels[PIXELS];
    draw(&sea, &params, pixels);
    for (int k = 0; k < 3 * PIXELS; k++)
        ck_assert(pixels[k / 3].levels[k % 3] >= 0 && pixels[k / 3].levels[k % 3] < 255);
}
END_TEST

START_TEST(the_tone_map_rises_towards_white)
{
    double previous = ref_tone(0, 1);
    ck_assert_double_eq(previous, 0);
    for (int k = -80; k <= 80; k++) {
        const double tone = ref_tone(exp(0.1 * k), 1);
        ck_assert(tone > previous && tone < 1);
        previous = tone;
    }
    ASSERT_NEAR(previous, 1, 1e-4);
    ck_assert_double_eq(ref_tone(0.25, 4), ref_tone(1, 1));
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, rays_find_a_trochoid_and_its_normal_from_either_side, 0, 2);
    tcase_add_test(tests, a_flat_sea_ends_at_the_horizon);
    tcase_add_test(tests, from_below_the_sky_fills_snells_window);
    tcase_add_test(tests, foam_and_a_shallow_bed_lighten_the_water);
    tcase_add_loop_test(tests, any_view_stays_within_the_scale, 0, 8);
    tcase_add_test(tests, the_tone_map_rises_towards_white);
}
