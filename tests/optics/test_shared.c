/* The values that both sides take from one place, against the manual and the model's pages. */
#include "models/optics/beach.h"
#include "models/optics/sea.h"
#include "reference/optics/lobes.h"
#include "reference/optics/sea_state.h"
#include "support/test.h"

#include <string.h>

static ob_picture_params resolved(const render_look *look)
{
    ob_picture_params params;
    ob_error error;
    ASSERT_OK(render_look_resolve(look, &params, &error));
    return params;
}

START_TEST(each_view_is_the_documented_one)
{
    static const struct {
        const char *name;
        double values[9]; /* the camera, heading, pitch, fov, the sun and the exposure */
    } views[] = {{"sea", {-160, 38, 6, 250, -9, 42, 264, 24, 1.5}},
                 {"underwater", {0, 0, -3.5, 250, 32, 85, 264, 45, 1.6}},
                 {"beach", {3.5, 24, 1.1, 168, -6, 45, 95, 38, 1.8}}};
    ck_assert_str_eq(render_view_names[_i], views[_i].name);
    const ob_picture_params p = resolved(&(render_look)RENDER_LOOK_DEFAULT(_i, "7x5"));
    const double *eye = p.camera.position;
    const double values[] = {eye[0],           eye[1],          eye[2],
                             p.camera.heading, p.camera.pitch,  p.camera.fov,
                             p.sun_azimuth,    p.sun_elevation, p.exposure};
    for (int i = 0; i < 9; i++)
        ASSERT_NEAR(values[i], views[_i].values[i], 0);
    ck_assert(p.width == 7 && p.height == 5 && p.samples == 2);
    ck_assert(p.turbidity == 1.5 && p.roughness == 0.04);
    ck_assert_str_eq(ob_lobe_names[p.lobe], "blinn-phong");
}
END_TEST

START_TEST(each_option_reaches_its_own_parameter)
{
    static const ob_setting given[] = {{"camera", "1,2,3"}, {"heading", "4"},
                                       {"pitch", "5"},      {"fov", "6"},
                                       {"sun", "7,8"},      {"turbidity", "9"},
                                       {"exposure", "10"},  {"roughness", "0.5"},
                                       {"samples", "3"},    {0}};
    render_look look = RENDER_LOOK_DEFAULT(VIEW_SEA, "1x1");
    ob_error error;
    for (const ob_setting *next = given; next->name; next++)
        ASSERT_OK(ob_option_parse(ob_option_find(render_look_options, next->name), next->value,
                                  &look, &error));
    const ob_picture_params p = resolved(&look);
    const double *eye = p.camera.position;
    const double values[] = {eye[0],         eye[1],       eye[2],        p.camera.heading,
                             p.camera.pitch, p.camera.fov, p.sun_azimuth, p.sun_elevation,
                             p.turbidity,    p.exposure};
    for (int i = 0; i < 10; i++)
        ASSERT_NEAR(values[i], i + 1, 0);
    ck_assert(p.roughness == 0.5 && p.samples == 3);
}
END_TEST

/* With a2 = 1/4, 60 degrees from the peak: (1/4)/(pi (13/16)^2), and (1/2)^6/(pi/4). */
START_TEST(each_lobes_name_means_its_formula)
{
    const ref_vec3 facet = {sqrt(0.75), 0, 0.5};
    const double expected =
        strcmp(ob_lobe_names[_i], "ggx") == 0 ? 64 / (169 * M_PI) : 1 / (16 * M_PI);
    ASSERT_NEAR(ref_lobe_density(_i, 0.25, REF_UP, facet), expected, 1e-14);
}
END_TEST

START_TEST(a_views_camera_is_fitted_as_documented)
{
    static const struct {
        render_view view;
        double hs, depth, height;
    } fits[] = {{VIEW_SEA, 2, 10, 6},
                {VIEW_SEA, 8.1, 10, 14},
                {VIEW_UNDERWATER, 2, 10, -3.5},
                {VIEW_UNDERWATER, 4.6, 10, -5},
                {VIEW_UNDERWATER, 2, 5, -3}};
    const render_look look = RENDER_LOOK_DEFAULT(fits[_i].view, "1x1");
    ob_picture_params params = resolved(&look);
    render_look_fit(&look, fits[_i].hs, fits[_i].depth, &params);
    ASSERT_NEAR(params.camera.position[2], fits[_i].height, 1e-15);
}
END_TEST

START_TEST(the_foam_and_the_ripples_are_the_documented_ones)
{
    const render_foam foam = RENDER_FOAM_DEFAULT;
    ck_assert(foam.law.threshold == 0.83 && foam.law.step_hz == 8 && foam.samples.values[0] == 512);
    ck_assert(foam.law.width == 0.3 && foam.law.rate == 4 && foam.law.lifetime == 2);
    const ob_sea_params sea = render_ripples(&(render_coast){RENDER_COAST_DEFAULT(3)});
    ck_assert(sea.n == 256 && sea.cascades == 3 && sea.seed == 1);
    ck_assert(sea.tiles[0] == 96 && sea.tiles[1] == 18 && sea.tiles[2] == 3.375);
    ck_assert(sea.systems[0].wind == 4 && sea.systems[0].from == 110);
    ck_assert_int_eq(sea.systems[0].spreading, OB_DONELAN);
}
END_TEST

/* One wave of amplitude a has an rms of a/sqrt(2). */
START_TEST(the_references_seascape_follows_the_page)
{
    ob_sea_params sea = ob_sea_params_default();
    sea.n = 32;
    sea.cascades = 1;
    sea.tiles[0] = 160;
    sea.waves = OB_WAVES_GERSTNER;
    sea.wave_count = 1;
    ref_sea_state state;
    ob_error error;
    ASSERT_OK(ref_sea_state_init(&state, &sea, &error));
    double amplitude = 0;
    for (int i = 0; i < sea.n * sea.n; i++)
        amplitude += 2 * cabs(state.h0[0][i]);
    ck_assert_double_gt(amplitude, 0);
    ASSERT_NEAR(state.sea.seascape.hs, 2 * M_SQRT2 * amplitude, 1e-12);
    const ob_foam_params law = ob_foam_params_default();
    ASSERT_OK(
        ref_sea_state_add_foam(&state, &law, 16, &(ob_camera){.position = {14, -16, 1}}, &error));
    ASSERT_NEAR(state.sea.seascape.foam_east, -70, 1e-12);
    ASSERT_NEAR(state.sea.seascape.foam_north, -100, 1e-12);
    ref_sea_state_release(&state);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, each_view_is_the_documented_one, 0, 3);
    tcase_add_test(tests, each_option_reaches_its_own_parameter);
    tcase_add_loop_test(tests, each_lobes_name_means_its_formula, 0, 2);
    tcase_add_loop_test(tests, a_views_camera_is_fitted_as_documented, 0, 5);
    tcase_add_test(tests, the_foam_and_the_ripples_are_the_documented_ones);
    tcase_add_test(tests, the_references_seascape_follows_the_page);
}
