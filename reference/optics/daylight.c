#include "reference/optics/daylight.h"

#include "reference/optics/camera.h"
#include "reference/optics/patterns.h"
#include "reference/optics/sky.h"

#define SOLAR_IRRADIANCE 3.0
#define SUN_RADIUS 0.007 /* rad */
#define HAZE_RANGE 9000.0

ref_daylight ref_daylight_of(const ob_picture_params *params)
{
    ref_daylight light = {
        .sun = ref_direction(params->sun_azimuth, params->sun_elevation),
        .turbidity = params->turbidity,
    };
    light.sunlight = ref_scale(ref_sky_transmission(light.sun, light.turbidity), SOLAR_IRRADIANCE);
    light.blue = ref_scale((ref_rgb){0.2, 0.42, 0.74}, sqrt(light.sun.z + 0.03));
    light.skylight = ref_scale(ref_along(ref_clear_sky(&light, REF_UP), light.blue, 0.75), M_PI);
    return light;
}

ref_rgb ref_clear_sky(const ref_daylight *light, ref_vec3 ray)
{
    const ref_rgb opacity = ref_sub(ref_grey(1), ref_sky_transmission(ray, light->turbidity));
    return ref_along(ref_times(light->blue, opacity),
                     ref_sky_radiance(ray, light->sun, light->turbidity), SOLAR_IRRADIANCE);
}

static double cloud_cover(ref_vec3 ray, double spread)
{
    const double rise = fmax(ray.z, 0) + 0.06;
    const ref_vec3 place = {1.1 * ray.x / rise, 1.7 * ray.y / rise, 0};
    const double density = ref_pattern_mottle(place, 1.7 * spread / (rise * rise), 6, 10);
    return 0.8 * ref_smoothstep(0.03, 0.45, density) * ref_smoothstep(0, 0.15, ray.z);
}

ref_rgb ref_full_sky(const ref_daylight *light, ref_vec3 ray, double spread)
{
    const ref_rgb cloud = ref_along(ref_scale(light->blue, 0.7), light->sunlight,
                                    0.22 + 0.4 * ref_phase_mie(ref_dot(ray, light->sun)));
    const double off = ref_length(ref_sub(ray, light->sun));
    const double disc = 1 - ref_smoothstep(SUN_RADIUS - spread, SUN_RADIUS + spread, off);
    return ref_along(ref_blend(ref_clear_sky(light, ray), cloud, cloud_cover(ray, spread)),
                     light->sunlight, 4 * disc + 0.5 * exp(-off / 0.015));
}

ref_rgb ref_haze(const ref_daylight *light, ref_vec3 ray, ref_rgb radiance, double range)
{
    return ref_blend(ref_clear_sky(light, ray), radiance, exp(-range / HAZE_RANGE));
}

ref_rgb ref_matte(const ref_daylight *light, double cosine)
{
    return ref_scale(ref_along(light->skylight, light->sunlight, fmax(0, cosine)), 1 / M_PI);
}

ref_rgb ref_lit_foam(const ref_daylight *light, double cosine)
{
    return ref_scale(ref_matte(light, cosine), 0.8);
}
