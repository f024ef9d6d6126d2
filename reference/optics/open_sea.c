#include "reference/optics/open_sea.h"

#include "core/memory.h"
#include "reference/optics/absorption.h"
#include "reference/optics/march.h"
#include "reference/optics/patterns.h"
#include "reference/optics/underwater.h"

#include <stdlib.h>

typedef struct {
    double range;
    ref_vec3 point;
    ref_facet facet;
    double white; /* the foam's share */
} hit;

static double foam_share(const ref_open_sea_scene *of, const ref_facet *facet)
{
    const ob_seascape *seascape = &of->sea->seascape;
    const double width = facet->width;
    /* Ragged edges hide the map's grid. */
    const ref_vec3 coarse = ref_scale(facet->rest, 0.9);
    const ref_vec3 jitter = {ref_pattern_noise(coarse, 5) - 0.5, ref_pattern_noise(coarse, 6) - 0.5,
                             0};
    const ref_vec3 at = ref_along(facet->rest, jitter, 1.2 * ref_pattern_shown(0.9 * width));
    const double amount = ref_filtered_read(
        &of->foam, ref_sub(at, (ref_vec3){seascape->foam_east, seascape->foam_north, 0}), width);
    return ref_pattern_white(amount, ref_pattern_lace(ref_scale(facet->rest, 0.8), 0.8 * width),
                             0.8 * width);
}

static hit cast(const ref_setting *setting, const ref_open_sea_scene *of, const ref_sea_ray *ray,
                int side, double limit)
{
    hit found = {.range = ref_march(ray, side, 1.5 * of->sea->seascape.hs + 0.01, limit)};
    if (isinf(found.range))
        return found;
    found.point = ref_along(ray->eye, ray->direction, found.range);
    found.facet = ref_waves_facet(&of->waves, ref_march_sound(ray, found.range).rest,
                                  ray->direction, (found.range + 0.01) * setting->spread);
    found.white = foam_share(of, &found.facet);
    return found;
}

static ref_sight from_air(const ref_basin *basin, const ref_open_sea_scene *of,
                          const ref_sea_ray *ray)
{
    const ref_setting *setting = basin->setting;
    const ref_daylight *light = &setting->light;
    const ref_vec3 d = ray->direction;
    const hit at = cast(setting, of, ray, 1, REF_HORIZON);
    if (isinf(at.range))
        return (ref_sight){ref_full_sky(light, d, setting->spread), INFINITY};

    const ref_rgb body =
        ref_times(ref_matte(light, light->sun.z),
                  ref_water_body(light, d, at.point.z / fmax(of->sea->seascape.hs, 0.01)));
    const ref_beam onward = {at.point, ref_facet_refract(&at.facet, d),
                             at.facet.width + 4 * at.facet.variance, 0};
    const ref_rgb water =
        ref_shade_water(setting, d, &at.facet, ref_look_down(basin, &onward, body));
    const ref_rgb surface = ref_blend(water, ref_shade_froth(light, at.facet.normal), at.white);
    return (ref_sight){ref_haze(light, d, surface, at.range), at.range};
}

static ref_sight from_water(const ref_basin *basin, const ref_open_sea_scene *of,
                            const ref_sea_ray *ray)
{
    const ref_setting *setting = basin->setting;
    const ref_vec3 d = ray->direction;
    const ref_rgb murk = ref_murk(&setting->light, d, -ray->eye.z);
    const hit at = cast(setting, of, ray, -1, ref_floor_range(basin->depth, ray->eye, d));
    ref_rgb radiance;
    if (isinf(at.range)) {
        radiance = ref_look_down(basin, &(ref_beam){ray->eye, d, 0, setting->spread}, murk);
    } else {
        const ref_rgb clear = ref_shade_underside(basin, d, &at.facet, at.point);
        const ref_rgb foam = ref_scale(ref_shade_froth(&setting->light, REF_UP), 0.6);
        radiance = ref_through_water(ref_blend(clear, foam, at.white), murk, at.range);
    }
    return (ref_sight){ref_through_port(setting, d, radiance, murk), at.range};
}

static ref_sight trace(const ref_setting *setting, const void *context, int column, int row)
{
    const ref_open_sea_scene *of = context;
    const ref_basin basin = {setting, &of->waves, of->sea->depth};
    const ref_sea_ray ray = {&of->waves, setting->camera.eye,
                             ref_camera_ray(&setting->camera, column + 0.5, row + 0.5)};
    return ref_march_sound(&ray, 0).clearance > 0 ? from_air(&basin, of, &ray)
                                                  : from_water(&basin, of, &ray);
}

static ob_status filter_foam(const ref_open_sea *sea, ref_filtered *foam, ob_error *error)
{
    const int n = sea->seascape.foam_n;
    double *amounts;
    OB_TRY(OB_ALLOCATE(amounts, (size_t)n * n, error));
    for (int k = 0; k < n * n; k++)
        amounts[k] = ref_smoothstep(0.1, 0.6, sea->foam_cover[k]);
    const ob_status status = ref_filtered_init(foam, n, sea->seascape.foam_side, amounts, error);
    free(amounts);
    return status;
}

ob_status ref_open_sea_scene_draw(ref_open_sea_scene *scene, const ref_open_sea *sea,
                                  const ob_picture_params *params, ref_pixel *pixels,
                                  ob_error *error)
{
    OB_TRY(ob_picture_params_check(params, error));
    ref_open_sea_scene_release(scene);
    scene->sea = sea;
    OB_TRY(ref_waves_init(&scene->waves, &sea->waves, error));
    OB_TRY(filter_foam(sea, &scene->foam, error));
    const ref_setting setting = ref_setting_of(params);
    ref_picture_draw(&setting, trace, scene, pixels);
    return OB_OK;
}

void ref_open_sea_scene_release(ref_open_sea_scene *scene)
{
    ref_filtered_release(&scene->foam);
    ref_waves_release(&scene->waves);
}

ob_status ref_open_sea_draw(const ref_open_sea *sea, const ob_picture_params *params,
                            ref_pixel *pixels, ob_error *error)
{
    ref_open_sea_scene scene = {0};
    const ob_status status = ref_open_sea_scene_draw(&scene, sea, params, pixels, error);
    ref_open_sea_scene_release(&scene);
    return status;
}
