#include "reference/optics/absorption.h"
#include "reference/optics/camera.h"
#include "reference/optics/interface.h"
#include "reference/optics/shading.h"
#include "reference_optics/directions.h"

START_TEST(fresnel_has_its_known_values)
{
    const double inward = 1 / REF_WATER_INDEX;
    ASSERT_NEAR(ref_fresnel_schlick(1), 0.020373, 5e-7);
    ASSERT_NEAR(ref_fresnel_exact(1, inward), ref_fresnel_schlick(1), 1e-16);
    ASSERT_NEAR(ref_fresnel_schlick(0), 1, 1e-15);
    ASSERT_NEAR(ref_fresnel_exact(0, inward), 1, 1e-15);
    ASSERT_NEAR(ref_fresnel_exact(cos(60 * DEGREE), inward), 0.05969, 5e-6);
    ASSERT_NEAR(ref_fresnel_exact(cos(80 * DEGREE), inward), 0.34792, 5e-6);
    ASSERT_NEAR(ref_fresnel_schlick(cos(60 * DEGREE)), 0.05099, 5e-6);
    ASSERT_NEAR(ref_fresnel_schlick(cos(80 * DEGREE)), 0.39785, 5e-6);
}
END_TEST

START_TEST(refraction_obeys_snell_and_can_be_reversed)
{
    uint64_t state = 1;
    for (int k = 0; k < 200; k++) {
        const ref_vec3 normal = random_direction(&state, 0.4);
        const ref_vec3 ray = ref_scale(random_direction(&state, 1.1), -1);
        const ref_vec3 inside = ref_refract(ray, normal, 1 / REF_WATER_INDEX);
        ASSERT_NEAR(ref_length(inside), 1, 1e-14);
        ASSERT_SAME_TRIPLE(ref_scale(ref_cross(inside, normal), 1.333), ref_cross(ray, normal),
                           1e-14);
        const ref_vec3 back =
            ref_refract(ref_scale(inside, -1), ref_scale(normal, -1), REF_WATER_INDEX);
        ASSERT_SAME_TRIPLE(back, ref_scale(ray, -1), 1e-13);
        ASSERT_NEAR(ref_fresnel_exact(-ref_dot(inside, normal), REF_WATER_INDEX),
                    ref_fresnel_exact(-ref_dot(ray, normal), 1 / REF_WATER_INDEX), 1e-13);
        ASSERT_SAME_TRIPLE(ref_unit(ref_sub(ref_reflect(ray, normal), ray)), normal, 1e-14);
    }
}
END_TEST

START_TEST(beyond_the_critical_angle_all_is_reflected)
{
    ck_assert_double_lt(ref_fresnel_exact(cos(48.6 * DEGREE), REF_WATER_INDEX), 1);
    ck_assert_double_eq(ref_fresnel_exact(cos(48.7 * DEGREE), REF_WATER_INDEX), 1);
}
END_TEST

START_TEST(absorption_is_exponential_and_ends_in_murk)
{
    const ref_rgb one_metre = {0.683861, 0.869358, 0.918512};
    const ref_rgb scene = {3, 2, 1}, murk = {0.02, 0.12, 0.16};
    ASSERT_SAME_TRIPLE(ref_transmission(0), ref_grey(1), 0);
    ASSERT_SAME_TRIPLE(ref_transmission(1), one_metre, 1e-6);
    ASSERT_SAME_TRIPLE(ref_transmission(3.7),
                       ref_times(ref_transmission(1.2), ref_transmission(2.5)), 1e-15);
    ASSERT_NEAR(ref_transmission(0.15).x, 0.9446, 5e-5);
    ASSERT_NEAR(ref_transmission(1.5).x, 0.5655, 5e-5);
    ASSERT_SAME_TRIPLE(ref_through_water(scene, murk, 0), scene, 1e-15);
    ASSERT_SAME_TRIPLE(ref_through_water(scene, murk, 500), murk, 1e-15);
}
END_TEST

START_TEST(view_depth_understates_the_path_in_a_corner)
{
    const ref_camera camera = ref_camera_of(&(ob_camera){{1, 2, 3}, 40, -10, 60}, 160, 90);
    const ref_vec3 point = ref_along(camera.eye, ref_camera_ray(&camera, 160, 0), 10);
    const ref_projection seen = ref_camera_project(&camera, point);
    ASSERT_NEAR(seen.column, 160, 1e-12);
    ASSERT_NEAR(seen.row, 0, 1e-12);
    ASSERT_NEAR(1 - seen.depth / 10, 0.35, 0.005);
}
END_TEST

START_TEST(air_under_the_lip_is_not_water)
{
    const ref_layers tunnel = {.column = 3, .sheet = 0.15, .residual = 1, .mask = 1};
    ASSERT_NEAR(ref_layers_vertical(&tunnel), 0.37, 1e-15);
    uint64_t state = 2;
    for (int k = 0; k < 500; k++) {
        ref_layers layers;
        layers.column = 3 * test_uniform(&state);
        layers.sheet = test_uniform(&state) - 0.2;
        layers.residual = 3 * test_uniform(&state) - 0.5;
        layers.contact = 1.4 * test_uniform(&state) - 0.2;
        layers.mask = test_uniform(&state);
        const double vertical = ref_layers_vertical(&layers);
        ck_assert_double_le(vertical, layers.column);
        layers.contact += 0.1;
        ck_assert_double_ge(ref_layers_vertical(&layers), vertical);
        layers.mask = 0;
        ck_assert_double_eq(ref_layers_vertical(&layers), layers.column);
    }
}
END_TEST

START_TEST(the_two_paths_have_their_ranges)
{
    ASSERT_NEAR(ref_path_artistic(1, -1), 0.741, 5e-4);
    ASSERT_NEAR(ref_path_artistic(0.35, 0), 1, 1e-15);
    ASSERT_NEAR(ref_path_refracted(1, 1), 1, 1e-15);
    ASSERT_NEAR(ref_path_refracted(1, 0), 1.512, 5e-4);
}
END_TEST

START_TEST(the_lip_glows_only_against_the_sun)
{
    const ref_layers lip = {.sheet = 1, .mask = 0.5};
    const ref_vec3 sun = direction(90 * DEGREE, 0), view = direction(90 * DEGREE, 120 * DEGREE);
    ASSERT_SAME_TRIPLE(ref_backlight(&lip, ref_grey(32), view, sun), ref_transmission(1), 1e-14);
    ASSERT_SAME_TRIPLE(ref_backlight(&lip, ref_grey(32), sun, sun), ref_grey(0), 0);
}
END_TEST

START_TEST(foam_is_lit_by_sun_and_sky)
{
    const ref_daylight light = {.sunlight = ref_grey(4 * M_PI), .skylight = ref_grey(M_PI)};
    ASSERT_SAME_TRIPLE(ref_lit_foam(&light, 0.5), ref_grey(0.8 * 3), 1e-14);
    ASSERT_SAME_TRIPLE(ref_lit_foam(&light, -0.5), ref_grey(0.8), 1e-14);
}
END_TEST

START_TEST(crests_glow_against_the_sun)
{
    const ref_daylight light = {.sun = {1, 0, 0}};
    ASSERT_NEAR(ref_water_body(&light, light.sun, 0.5).y, 0.03 + 0.5 * 0.2, 1e-15);
    ASSERT_NEAR(ref_water_body(&light, light.sun, -0.5).y, 0.03, 1e-15);
    ASSERT_NEAR(ref_water_body(&light, ref_scale(light.sun, -1), 0.5).y, 0.03, 1e-15);
}
END_TEST

START_TEST(water_mixes_sky_and_depths_and_adds_the_highlight)
{
    const ref_setting setting = ref_setting_of(
        &(ob_picture_params){.sun_elevation = 90, .turbidity = 2, .roughness = 0.06});
    const ref_facet wide = {.normal = REF_UP, .variance = 0.0064, .width = 10};
    const double head_on = ref_fresnel_schlick(1);
    const double expected = (1 - head_on) * 0.3 +
                            head_on * ref_clear_sky(&setting.light, REF_UP).y +
                            0.15 * 3 * exp(-0.158) * head_on / (4 * M_PI * 0.01);
    ASSERT_NEAR(ref_shade_water(&setting, ref_scale(REF_UP, -1), &wide, ref_grey(0.3)).y, expected,
                1e-12);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, fresnel_has_its_known_values);
    tcase_add_test(tests, refraction_obeys_snell_and_can_be_reversed);
    tcase_add_test(tests, beyond_the_critical_angle_all_is_reflected);
    tcase_add_test(tests, absorption_is_exponential_and_ends_in_murk);
    tcase_add_test(tests, view_depth_understates_the_path_in_a_corner);
    tcase_add_test(tests, air_under_the_lip_is_not_water);
    tcase_add_test(tests, the_two_paths_have_their_ranges);
    tcase_add_test(tests, the_lip_glows_only_against_the_sun);
    tcase_add_test(tests, foam_is_lit_by_sun_and_sky);
    tcase_add_test(tests, crests_glow_against_the_sun);
    tcase_add_test(tests, water_mixes_sky_and_depths_and_adds_the_highlight);
}
