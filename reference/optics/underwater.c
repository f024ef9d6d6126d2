#include "reference/optics/underwater.h"

#include "reference/optics/absorption.h"
#include "reference/optics/interface.h"
#include "reference/optics/lobes.h"
#include "reference/optics/patterns.h"

#define VISIBILITY 150.0

enum { SPECK_SHEETS = 3 };

static const ref_rgb murk_albedo = {0.02, 0.12, 0.16};

double ref_floor_range(double depth, ref_vec3 start, ref_vec3 direction)
{
    return direction.z < 0 ? fmin(fmax(start.z + depth, 0) / -direction.z, VISIBILITY) : VISIBILITY;
}

static ref_vec3 sunbeam(const ref_daylight *light)
{
    return ref_refract(ref_scale(light->sun, -1), REF_UP, 1 / REF_WATER_INDEX);
}

/* The surface is a lens: light gathers where the map from it to the bed folds. */
double ref_caustic(const ref_basin *basin, ref_vec3 at, double width)
{
    const ref_vec3 beam = sunbeam(&basin->setting->light);
    const ref_vec3 entry = ref_along(at, beam, basin->depth / beam.z);
    const double step = 0.02 * basin->depth + width, power = 0.7 * basin->depth / step;
    const ref_vec3 slope = ref_waves_slope(basin->waves, entry, step);
    ref_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}};
    for (int k = 0; k < 2; k++) {
        const ref_vec3 beside =
            ref_waves_slope(basin->waves, ref_along(entry, axes[k], step), step);
        axes[k] = ref_along(axes[k], ref_sub(beside, slope), power);
    }
    return 0.35 + 0.65 * sqrt(1.04 / (ref_square(ref_cross(axes[0], axes[1]).z) + 0.04));
}

ref_rgb ref_look_down(const ref_basin *basin, const ref_beam *beam, ref_rgb murk)
{
    const double range = ref_floor_range(basin->depth, beam->start, beam->direction);
    if (range == VISIBILITY)
        return murk;
    const ref_daylight *light = &basin->setting->light;
    const ref_vec3 at = ref_along(beam->start, beam->direction, range);
    const double width =
        (beam->width + range * beam->spread) / sqrt(fmax(-beam->direction.z, 0.04));
    const ref_rgb lit = ref_times(ref_matte(light, ref_caustic(basin, at, width) * light->sun.z),
                                  ref_transmission(0.4 * basin->depth));
    return ref_through_water(ref_times(ref_pattern_sand(at, width), lit), murk, range);
}

ref_rgb ref_murk(const ref_daylight *light, ref_vec3 direction, double depth)
{
    const ref_rgb lit =
        ref_times(ref_matte(light, light->sun.z), ref_transmission(0.3 * fmax(depth, 0)));
    return ref_scale(ref_times(murk_albedo, lit),
                     exp(-1.3 * ref_dot(direction, sunbeam(light)) - 0.6));
}

ref_rgb ref_shade_underside(const ref_basin *basin, ref_vec3 ray, const ref_facet *facet,
                            ref_vec3 point)
{
    const ref_daylight *light = &basin->setting->light;
    const double alpha2 = ref_lobe_width(basin->setting->params.roughness, facet->variance);
    const ref_vec3 normal = ref_lean(ref_scale(facet->normal, -1), alpha2, ray);
    const double cosine = -ref_dot(normal, ray);

    const ref_vec3 out = ref_unit(ref_refract(ray, normal, REF_WATER_INDEX));
    const ref_rgb sky = ref_along(ref_scale(ref_clear_sky(light, out), 1.5), light->sunlight,
                                  0.02 * ref_lobe_density(OB_LOBE_GGX, alpha2, light->sun, out));
    const ref_rgb above = ref_scale(sky, ref_square(REF_WATER_INDEX));

    ref_beam mirrored = {point, ref_reflect(ray, normal), facet->width + 0.3, 0};
    mirrored.direction.z = -fabs(mirrored.direction.z);
    const ref_rgb below = ref_look_down(basin, &mirrored, ref_murk(light, mirrored.direction, 0));

    const double window_glow = 0.6 * exp(9 * fmin(cosine - 0.66, 0));
    return ref_along(ref_blend(above, below, ref_fresnel_exact(cosine, REF_WATER_INDEX)),
                     ref_times(light->sunlight, murk_albedo), window_glow);
}

static double speck(const ref_setting *setting, ref_vec3 ray, int sheet)
{
    const ref_camera *camera = &setting->camera;
    const ref_vec3 at =
        ref_scale((ref_vec3){ref_dot(ray, camera->right), ref_dot(ray, camera->up), 0},
                  4 * sheet / ref_dot(ray, camera->forward));
    const double x = at.x - floor(at.x) - 0.15 - 0.7 * ref_pattern_uniform(at, 40 + sheet);
    const double y = at.y - floor(at.y) - 0.15 - 0.7 * ref_pattern_uniform(at, 44 + sheet);
    const double blur = 0.00014 + ref_square(2 * sheet * setting->spread);
    return 0.00025 / blur * ref_pattern_uniform(at, 48 + sheet) * exp(-(x * x + y * y) / blur);
}

ref_rgb ref_through_port(const ref_setting *setting, ref_vec3 ray, ref_rgb radiance, ref_rgb murk)
{
    for (int sheet = 1; sheet <= SPECK_SHEETS; sheet++)
        radiance = ref_along(radiance, murk, speck(setting, ray, sheet));
    return ref_scale(radiance, 0.6 + 0.4 * ref_square(ref_dot(ray, setting->camera.forward)));
}
