#include "reference/optics/shading.h"

#include "reference/optics/absorption.h"
#include "reference/optics/glints.h"
#include "reference/optics/interface.h"
#include "reference/optics/lobes.h"
#include "reference/optics/patterns.h"

ref_vec3 ref_lean(ref_vec3 normal, double alpha2, ref_vec3 ray)
{
    const double facing = -ref_dot(normal, ray);
    return ref_unit(ref_along(normal, ray, (facing - sqrt(facing * facing + 3 * alpha2)) / 2));
}

ref_vec3 ref_facet_refract(const ref_facet *facet, ref_vec3 ray)
{
    return ref_refract(ray, ref_lean(facet->normal, REF_LEAST_ALPHA2, ray), 1 / REF_WATER_INDEX);
}

ref_rgb ref_water_body(const ref_daylight *light, ref_vec3 ray, double rise)
{
    const ref_rgb deep = {0.004, 0.03, 0.05}, crest = {0.02, 0.20, 0.16};
    return ref_along(deep, crest,
                     ref_clamp(rise, 0, 1) * ref_against_sun(ref_scale(ray, -1), light->sun));
}

/* A coarse grid takes over as a finer one fades. */
static double glints(const ref_facet *facet, ref_vec3 half)
{
    const double fine_width = 3 * facet->width;
    return ref_glint(ref_scale(facet->rest, 3), fine_width, facet->normal, half) +
           (1 - ref_pattern_shown(REF_GLINT_CELLS_PER_METRE * fine_width)) *
               ref_glint(facet->rest, facet->width, facet->normal, half);
}

ref_rgb ref_shade_water(const ref_setting *setting, ref_vec3 ray, const ref_facet *facet,
                        ref_rgb below)
{
    const ref_daylight *light = &setting->light;
    const double alpha2 = ref_lobe_width(setting->params.roughness, facet->variance);
    const ref_vec3 normal = ref_lean(facet->normal, alpha2, ray), view = ref_scale(ray, -1);
    const ref_vec3 half = ref_unit(ref_add(view, light->sun));
    ref_vec3 mirrored = ref_reflect(ray, normal);
    mirrored.z = fabs(mirrored.z);

    const double glitter = ref_highlight(setting->params.lobe, alpha2, normal, view, light->sun) +
                           30 * ref_fresnel_schlick(ref_dot(view, half)) * glints(facet, half);
    const double reflectance = ref_fresnel_schlick(ref_dot(normal, view));
    return ref_along(ref_blend(below, ref_clear_sky(light, mirrored), reflectance), light->sunlight,
                     0.15 * glitter * (1 - facet->shade));
}

ref_rgb ref_shade_froth(const ref_daylight *light, ref_vec3 normal)
{
    return ref_lit_foam(light, 0.65 + 0.55 * ref_dot(normal, light->sun));
}
