#include "reference/optics/shading.h"

#include "reference/optics/absorption.h"
#include "reference/optics/interface.h"

ref_rgb ref_shade_matt(const ref_daylight *light, ref_vec3 normal, ref_rgb albedo)
{
    const ref_rgb irradiance =
        ref_along(light->skylight, light->sunlight, fmax(0, ref_dot(normal, light->sun)));
    return ref_scale(ref_times(albedo, irradiance), 1 / M_PI);
}

ref_rgb ref_shade_foam(const ref_daylight *light, ref_vec3 normal)
{
    return ref_shade_matt(light, normal, ref_grey(0.8));
}

ref_rgb ref_shade_water(const ref_daylight *light, const ref_water_point *point)
{
    const ref_rgb deep = {0.004, 0.03, 0.05}, crest = {0.02, 0.20, 0.16};
    const ref_rgb body = ref_along(
        deep, crest, ref_clamp(point->crest, 0, 1) * ref_against_sun(point->view, light->sun));
    const double reflectance = ref_fresnel_schlick(ref_dot(point->normal, point->view));
    const double highlight =
        ref_lobe_brdf(point->lobe, point->alpha2, point->normal, point->view, light->sun) *
        ref_dot(point->normal, light->sun);
    const ref_rgb water =
        ref_along(ref_blend(body, point->mirrored, reflectance), light->sunlight, highlight);
    return ref_blend(water, ref_shade_foam(light, point->normal), point->foam);
}
