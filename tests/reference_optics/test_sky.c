#include "reference/optics/sky.h"
#include "reference/sea/quadrature.h"
#include "reference_optics/directions.h"

#define GREEN_AIR 0.108
#define HAZE 0.05 /* at turbidity 2 */

static double (*const phases[])(double) = {ref_phase_rayleigh, ref_phase_mie};

static double ring(double cosine, const void *context)
{
    return 2 * M_PI * phases[*(const int *)context](cosine);
}

START_TEST(each_phase_function_integrates_to_one)
{
    ASSERT_NEAR(ref_integrate(ring, &_i, -1, 1, 100), 1, 1e-13);
}
END_TEST

static double green_scattering(ref_vec3 ray, ref_vec3 sun)
{
    const double cosine = ref_dot(ray, sun);
    return GREEN_AIR * ref_phase_rayleigh(cosine) + HAZE * ref_phase_mie(cosine);
}

static double marched_green(ref_vec3 ray, ref_vec3 sun, int steps)
{
    const double depth = GREEN_AIR + HAZE;
    double sum = 0;
    for (int k = 0; k < steps; k++) {
        const double height = (k + 0.5) / steps;
        sum += exp(-depth * (1 - height) / sun.z) * exp(-depth * height / ray.z);
    }
    return green_scattering(ray, sun) * sum / (steps * ray.z);
}

START_TEST(a_ray_march_converges_at_second_order)
{
    const ref_vec3 low = direction(83 * DEGREE, 0), high = direction(30 * DEGREE, 1);
    const ref_vec3 ray = _i ? low : high, sun = _i ? high : low;
    const double closed = ref_sky_radiance(ray, sun, 2).y;
    const double coarse = marched_green(ray, sun, 32) - closed;
    const double fine = marched_green(ray, sun, 64) - closed;
    ASSERT_NEAR(log2(coarse / fine), 2, 1e-3);
}
END_TEST

START_TEST(the_sky_is_smooth_at_the_height_of_the_sun)
{
    const ref_vec3 sun = direction(1.2, 0), ray = direction(1.2, 2);
    const double level = ref_sky_radiance(ray, sun, 2).y;
    ASSERT_NEAR(level, marched_green(ray, sun, 1), 1e-15);
    ASSERT_NEAR(ref_sky_radiance(direction(1.2 + 1e-13, 2), sun, 2).y, level, 1e-13);
}
END_TEST

START_TEST(a_thin_sky_scatters_without_loss)
{
    const ref_vec3 sun = direction(0.3, 0), ray = direction(0.5, 2);
    const double thin = 0.046 * ref_phase_rayleigh(ref_dot(ray, sun)) / ray.z;
    const double loss = 1 - ref_sky_radiance(ray, sun, 0).x / thin;
    /* To first order in the optical depth, half of each slant path. */
    ASSERT_NEAR(loss, 0.046 * (1 / ray.z + 1 / sun.z) / 2, 0.046 * 0.046);
}
END_TEST

START_TEST(the_horizon_is_finite_and_a_low_sun_is_red)
{
    const ref_vec3 sun = direction(M_PI / 2, 0);
    ck_assert(isfinite(ref_length(ref_sky_radiance(sun, sun, 10))));
    ASSERT_NEAR(ref_sky_transmission(REF_UP, 2).y, exp(-GREEN_AIR - HAZE), 1e-15);
    const ref_rgb dusk = ref_sky_transmission(sun, 2);
    ck_assert(dusk.x > dusk.y && dusk.y > dusk.z && dusk.z > 0);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_loop_test(tests, each_phase_function_integrates_to_one, 0, 2);
    tcase_add_loop_test(tests, a_ray_march_converges_at_second_order, 0, 2);
    tcase_add_test(tests, the_sky_is_smooth_at_the_height_of_the_sun);
    tcase_add_test(tests, a_thin_sky_scatters_without_loss);
    tcase_add_test(tests, the_horizon_is_finite_and_a_low_sun_is_red);
}
