#include "reference/optics/sky.h"

static const ref_rgb air_depth = {0.046, 0.108, 0.265};

static double haze_depth(double turbidity)
{
    return 0.025 * turbidity;
}

/* A flat slab would be endless at the horizon. */
static double elevation_sine(ref_vec3 direction)
{
    return fmax(direction.z, 0.02);
}

double ref_phase_rayleigh(double cosine)
{
    return 3 * (1 + cosine * cosine) / (16 * M_PI);
}

double ref_phase_mie(double cosine)
{
    const double a = 0.76;
    return (1 - a * a) / (4 * M_PI * pow(1 + a * a - 2 * a * cosine, 1.5));
}

ref_rgb ref_sky_depth(double turbidity)
{
    return ref_add(air_depth, ref_grey(haze_depth(turbidity)));
}

/* The mean over the slab's height of the attenuation on the way in and on the way to the eye. */
static double mean_attenuation(double depth, double view_sine, double sun_sine)
{
    const double gap = fabs(depth / view_sine - depth / sun_sine);
    return exp(-depth / fmax(view_sine, sun_sine)) * (gap > 0 ? -expm1(-gap) / gap : 1);
}

ref_rgb ref_sky_radiance(ref_vec3 ray, ref_vec3 sun, double turbidity)
{
    const double cosine = ref_dot(ray, sun);
    const double view_sine = elevation_sine(ray), sun_sine = elevation_sine(sun);
    const ref_rgb scattered = ref_along(ref_grey(haze_depth(turbidity) * ref_phase_mie(cosine)),
                                        air_depth, ref_phase_rayleigh(cosine));
    const ref_rgb depth = ref_sky_depth(turbidity);
    const ref_rgb attenuation = {mean_attenuation(depth.x, view_sine, sun_sine),
                                 mean_attenuation(depth.y, view_sine, sun_sine),
                                 mean_attenuation(depth.z, view_sine, sun_sine)};
    return ref_scale(ref_times(scattered, attenuation), 1 / view_sine);
}

ref_rgb ref_sky_transmission(ref_vec3 direction, double turbidity)
{
    const ref_rgb slant = ref_scale(ref_sky_depth(turbidity), 1 / elevation_sine(direction));
    return (ref_rgb){exp(-slant.x), exp(-slant.y), exp(-slant.z)};
}
