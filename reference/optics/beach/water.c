#include "reference/optics/absorption.h"
#include "reference/optics/beach/passes.h"
#include "reference/optics/refraction.h"

/* What a ray finds where it meets the water. */
typedef struct {
    ref_vec3 point, ray;
    double range, depth, wet;
    double weight; /* of the breaker, from which the rest comes */
    double lift, shade, glow, spume;
    ref_layers layers;
} hit;

static void add_breaker(const ref_coast *coast, const ref_curl *curl, hit *at)
{
    const double weight = curl->weight, phase = curl->phase, x = curl->at.x, y = curl->at.y;
    const ref_overhang overhang = ref_tables_overhang(x, phase);
    const double in_lip = ref_smoothstep(-0.12, -0.02, y - overhang.under);
    at->weight = weight;
    at->lift = weight * curl->height * y;
    at->shade = weight * overhang.lip * (1 - in_lip);
    at->glow = weight * ref_square(ref_clamp(y, 0, 1)) * ref_smoothstep(-1, 0, x);

    at->layers.mask = weight * overhang.lip * in_lip;
    at->layers.sheet = curl->height * fmax(overhang.back - overhang.under, 0.01);
    at->layers.residual =
        curl->base + curl->height * overhang.floor - ref_coast_bed(coast, at->point);
    at->layers.contact = ref_smoothstep(0.7, 0.8, phase);

    const ref_point tip = ref_tables_tip(coast->tables, phase);
    const double near_tip = 1 - ref_smoothstep(0, phase, hypot(x - tip.x, y - tip.y));
    at->spume = weight * (1.6 * ref_smoothstep(0.3, 0.7, phase) * near_tip * near_tip +
                          2 * ref_smoothstep(0.74, 0.86, phase) * ref_clamp(2 * y, 0, 1));
}

static hit examine(const ref_coast *coast, ref_vec3 eye, ref_vec3 ray, double range)
{
    hit at = {.point = ref_along(eye, ray, range), .ray = ray, .range = range};
    at.depth = ref_coast_depth(coast, at.point);
    at.wet = ref_smoothstep(0, 0.005, at.depth);
    at.layers.column = at.wet * fmax(ref_bed_gap(coast, at.point), 0);
    const ref_curl curl = ref_curl_around(coast, at.point);
    if (curl.weight > 0)
        add_breaker(coast, &curl, &at);
    return at;
}

static ref_facet rippled(const ref_setting *setting, const ref_waves *ripples, const hit *at,
                         ref_vec3 smooth)
{
    ref_facet facet = ref_waves_facet(ripples, (ref_vec3){at->point.x + at->lift, at->point.y, 0},
                                      at->ray, (at->range + 0.01) * setting->spread);
    const double gain =
        0.15 * ref_smoothstep(0, 0.02, at->depth) + 0.85 * ref_smoothstep(0, 0.8, at->depth);
    const ref_vec3 tilt = {facet.normal.x, facet.normal.y, 0};
    facet.normal = ref_unit(ref_along(smooth, tilt, gain / facet.normal.z));
    facet.variance *= gain * gain;
    facet.shade = at->shade;
    return facet;
}

static ref_rgb from_below(const ref_daylight *light, const hit *at, ref_rgb bed)
{
    const ref_rgb shallow = {0.01, 0.11, 0.12}, deep = {0.004, 0.04, 0.07};
    const ref_rgb translucent = {0.01, 0.13, 0.11}, lit = ref_matte(light, light->sun.z);
    const ref_rgb murk =
        ref_times(lit, ref_blend(shallow, deep, ref_smoothstep(1, 8, at->layers.column)));
    const double path = ref_path_artistic(ref_layers_vertical(&at->layers), at->ray.z);
    const ref_rgb backlight =
        ref_backlight(&at->layers, light->sunlight, ref_scale(at->ray, -1), light->sun);
    return ref_along(ref_times(translucent, ref_along(backlight, lit, at->glow)),
                     ref_through_water(bed, murk, 2 * path), 1 - at->shade / 2);
}

static ref_rgb clear_water(const ref_setting *setting, const ref_beach_scene *scene, const hit *at,
                           const ref_facet *facet, int own_entry)
{
    const ref_bed_hit bed =
        ref_search_bed(&(ref_depth_buffer){setting->camera, scene->depths}, at->point,
                       ref_facet_refract(facet, at->ray), at->layers.column);
    const ref_rgb below =
        from_below(&setting->light, at, scene->colours[bed.found ? bed.pixel : own_entry]);
    const double film = ref_coast_surf(&scene->coast, OB_SURF_SAND_FILM, at->point);
    const double gloss = fmax(at->wet, 0.8 * film) * (1 - 0.7 * at->shade);
    return ref_blend(below, ref_shade_water(setting, at->ray, facet, below), gloss);
}

static ref_rgb lit_foam(const ref_daylight *light, const hit *at, ref_vec3 smooth, double width)
{
    const double wrapped = 0.45 + ref_square(0.55 + 0.55 * ref_dot(smooth, light->sun));
    const double lumps = 1 + 0.7 * ref_relief_mottle(at->point, 5, width, 4, 80);
    return ref_scale(ref_lit_foam(light, wrapped), lumps * (1 - 0.4 * at->shade));
}

ref_sight ref_beach_trace_water(const ref_setting *setting, const void *context, int column,
                                int row)
{
    const ref_beach_scene *scene = context;
    const ref_coast *coast = &scene->coast;
    const ref_daylight *light = &setting->light;
    const ref_vec3 eye = setting->camera.eye;
    const ref_vec3 ray = ref_camera_ray(&setting->camera, column + 0.5, row + 0.5);
    double range = ref_relief_meet(ref_water_gap, coast, eye, ray);
    if (isinf(range) && eye.z < -REF_HORIZON * ray.z)
        range = eye.z / -ray.z;
    if (isinf(range))
        return (ref_sight){ref_full_sky(light, ray, setting->spread), range};

    const hit at = examine(coast, eye, ray, range);
    const ref_vec3 smooth = ref_relief_normal(ref_water_gap, coast, at.point,
                                              ref_mix(coast->lattice.dx, 0.05, at.weight));
    const ref_facet facet = rippled(setting, &scene->ripples, &at, smooth);
    const ref_rgb surface =
        ref_blend(clear_water(setting, scene, &at, &facet, row * setting->camera.width + column),
                  lit_foam(light, &at, smooth, facet.width),
                  ref_beach_foam(coast, at.point, at.lift, at.spume, facet.width));
    return (ref_sight){ref_haze(light, ray, surface, range), range};
}
