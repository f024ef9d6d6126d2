#include "core/memory.h"
#include "models/optics/checks.h"
#include "models/optics/draws.h"
#include "optics/points.h"
#include "reference/optics/absorption.h"
#include "reference/optics/glints.h"
#include "reference/optics/interface.h"
#include "reference/optics/lobes.h"
#include "reference/optics/patterns.h"
#include "reference/optics/shading.h"
#include "reference/optics/sky.h"

#include <stdlib.h>

enum { POINTS = 4096 };

/* STEEP is for what magnifies the rounding of a direction or a place: a lobe 0.02 rad wide, the
 * edge of Snell's window, the sixth octave of a pattern. */
// clang-format off
#define PLAIN {.rel_l2 = 1e-6, .max_over_rms = 3e-5}
#define STEEP {.rel_l2 = 2e-5, .max_over_rms = 5e-4}
// clang-format on

static const struct {
    const char *stage, *name;
    ob_tolerance tolerance;
} functions[OB_OPTICS_FUNCTION_COUNT] = {
    [OB_OPTICS_SCHLICK] = {"fresnel", "schlick", PLAIN},
    [OB_OPTICS_FRESNEL_FROM_AIR] = {"fresnel", "from_air", PLAIN},
    [OB_OPTICS_FRESNEL_FROM_WATER] = {"fresnel", "from_water", STEEP},
    [OB_OPTICS_REFRACTED] = {"rays", "refracted", PLAIN},
    [OB_OPTICS_REFLECTED] = {"rays", "reflected", PLAIN},
    [OB_OPTICS_TRANSMISSION] = {"absorption", "transmission", PLAIN},
    [OB_OPTICS_THROUGH_WATER] = {"absorption", "through_water", PLAIN},
    [OB_OPTICS_LAYERED_PATH] = {"lip", "layered_path", PLAIN},
    [OB_OPTICS_BACKLIGHT] = {"lip", "backlight", PLAIN},
    [OB_OPTICS_PIXEL_VARIANCE] = {"ggx", "pixel_variance", PLAIN},
    [OB_OPTICS_GGX_DENSITY] = {"ggx", "density", STEEP},
    [OB_OPTICS_BLINN_PHONG_DENSITY] = {"blinn-phong", "density", STEEP},
    [OB_OPTICS_GGX_HIGHLIGHT] = {"ggx", "highlight", STEEP},
    [OB_OPTICS_BLINN_PHONG_HIGHLIGHT] = {"blinn-phong", "highlight", STEEP},
    [OB_OPTICS_GLINT] = {"glints", "glint", STEEP},
    [OB_OPTICS_SKY] = {"sky", "scattered", STEEP},
    [OB_OPTICS_AIR] = {"sky", "transmission", PLAIN},
    [OB_OPTICS_BODY] = {"lighting", "body", PLAIN},
    [OB_OPTICS_FOAM_LIGHT] = {"lighting", "foam", PLAIN},
    [OB_OPTICS_MOTTLE] = {"patterns", "mottle", STEEP},
    [OB_OPTICS_FOAM_SHARE] = {"patterns", "foam_share", STEEP},
    [OB_OPTICS_TONE_MAP] = {"tone-map", "tone", PLAIN},
    [OB_OPTICS_BYTES] = {"tone-map", "bytes", {0}},
};

static ref_vec3 magnitudes(ref_vec3 a)
{
    return (ref_vec3){fabs(a.x), fabs(a.y), fabs(a.z)};
}

static void evaluate(const ob_optics_point *p, ref_vec3 *of)
{
    const ref_vec3 normal = ref_unit(vector_of(p->normal)), view = ref_unit(vector_of(p->view));
    const ref_vec3 sun = ref_unit(vector_of(p->sun)), half = ref_unit(ref_add(view, sun));
    const ref_vec3 ray = ref_scale(view, -1), place = {p->x, p->y, 0};
    const ref_rgb colour = {p->column, p->sheet, p->residual};
    const ref_rgb radiance = ref_scale(magnitudes(colour), (double)p->share * p->share);
    const ref_layers layers = {p->column, p->sheet, p->residual, p->contact, p->share};
    const ref_daylight light = {sun, magnitudes(normal), .skylight = magnitudes(view)};
    const double cosine = ref_dot(normal, view), a2 = ref_lobe_width(p->roughness, p->variance);

    of[OB_OPTICS_SCHLICK] = ref_grey(ref_fresnel_schlick(cosine));
    of[OB_OPTICS_FRESNEL_FROM_AIR] = ref_grey(ref_fresnel_exact(cosine, 1 / REF_WATER_INDEX));
    of[OB_OPTICS_FRESNEL_FROM_WATER] = ref_grey(ref_fresnel_exact(cosine, REF_WATER_INDEX));
    of[OB_OPTICS_REFRACTED] = ref_refract(ray, normal, 1 / REF_WATER_INDEX);
    of[OB_OPTICS_REFLECTED] = ref_reflect(ray, normal);
    of[OB_OPTICS_TRANSMISSION] = ref_transmission(p->column);
    of[OB_OPTICS_THROUGH_WATER] = ref_through_water(colour, magnitudes(sun), p->column);
    of[OB_OPTICS_LAYERED_PATH] = ref_grey(ref_path_artistic(ref_layers_vertical(&layers), view.z));
    of[OB_OPTICS_BACKLIGHT] = ref_backlight(&layers, light.sunlight, view, sun);
    of[OB_OPTICS_PIXEL_VARIANCE] = ref_grey(ref_normal_variance(view, colour));
    for (ob_lobe lobe = OB_LOBE_GGX; lobe <= OB_LOBE_BLINN_PHONG; lobe++) {
        of[OB_OPTICS_GGX_DENSITY + lobe] =
            ref_grey(M_PI * a2 * ref_lobe_density(lobe, a2, normal, half));
        of[OB_OPTICS_GGX_HIGHLIGHT + lobe] =
            ref_grey(a2 * ref_highlight(lobe, a2, normal, view, sun));
    }
    of[OB_OPTICS_GLINT] = ref_grey(ref_glint(place, p->width, normal, half));
    of[OB_OPTICS_SKY] = ref_sky_radiance(view, sun, p->turbidity);
    of[OB_OPTICS_AIR] = ref_sky_transmission(sun, p->turbidity);
    of[OB_OPTICS_BODY] = ref_water_body(&light, ray, p->contact);
    of[OB_OPTICS_FOAM_LIGHT] = ref_lit_foam(&light, p->residual);
    of[OB_OPTICS_MOTTLE] = ref_grey(ref_pattern_mottle(place, p->width, 6, 10));
    of[OB_OPTICS_FOAM_SHARE] =
        ref_grey(ref_pattern_white(p->share, ref_pattern_lace(place, p->width), p->width));
    of[OB_OPTICS_TONE_MAP] =
        (ref_rgb){ref_tone(radiance.x, p->turbidity), ref_tone(radiance.y, p->turbidity),
                  ref_tone(radiance.z, p->turbidity)};
    of[OB_OPTICS_BYTES] = ref_bytes(vector_of(p->tones));
}

/* Where rounding could move a place across a diamond's edge. */
static bool is_on_a_glints_edge(const ob_optics_point *p)
{
    int covered = 0;
    for (int corner = 0; corner < 4; corner++) {
        const ref_vec3 near = {p->x + (corner & 1 ? 1e-4 : -1e-4),
                               p->y + (corner & 2 ? 1e-4 : -1e-4), 0};
        covered += ref_glint(near, 0, REF_UP, REF_UP) > 0;
    }
    return covered % 4 != 0;
}

/* Normals gather round the half vector, where the lobes are. One view in eight is at the sun's own
 * elevation, where the sky's formula is 0/0. */
static ob_optics_point draw_point(uint32_t *drawn, int index)
{
    const double sun_elevation = draw_between(drawn, 0, 90);
    const double view_elevation = index % 8 ? draw_between(drawn, 0.5, 90) : sun_elevation;
    const ref_vec3 sun = ref_direction(draw_between(drawn, 0, 360), sun_elevation);
    const ref_vec3 view = ref_direction(draw_between(drawn, 0, 360), view_elevation);
    const double tilt = pow(10, draw_between(drawn, -3, 0.5)),
                 towards = draw_between(drawn, 0, 360);
    const ref_vec3 aside = ref_direction(towards, draw_between(drawn, -90, 90));
    ref_vec3 normal = ref_unit(ref_along(ref_unit(ref_add(view, sun)), aside, tilt));
    if (ref_dot(normal, view) < 0)
        normal = ref_scale(normal, -1);

    ob_optics_point p = {0};
    store_vector(normal, p.normal);
    store_vector(view, p.view);
    store_vector(sun, p.sun);
    do {
        p.x = (float)draw_between(drawn, -4, 4);
        p.y = (float)draw_between(drawn, -4, 4);
    } while (is_on_a_glints_edge(&p));
    p.width = (float)pow(10, draw_between(drawn, -2.5, 0.2));
    p.column = (float)draw_between(drawn, 0, 8);
    p.sheet = (float)fmax(draw_between(drawn, -0.3, 1.5), 0);
    p.residual = (float)draw_between(drawn, -1, 4);
    p.contact = (float)draw_between(drawn, -0.3, 1.3);
    p.share = (float)draw_between(drawn, 0, 1);
    p.roughness = (float)pow(10, draw_between(drawn, -2, 0.1));
    p.variance = (float)pow(10, draw_between(drawn, -5, -1));
    p.turbidity = (float)draw_between(drawn, 0.1, 10);
    /* 255 times such a tone is exact. */
    for (int channel = 0; channel < 3; channel++)
        p.tones[channel] = (float)round(draw_between(drawn, -100, 1124)) / 1024;
    if (index % 5 == 0)
        p.tones[index % 3] = index % 2 ? INFINITY : NAN;
    return p;
}

typedef struct {
    ob_optics_point points[POINTS];
    ob_optics_result results[OB_OPTICS_FUNCTION_COUNT * POINTS];
    ref_vec3 expected[OB_OPTICS_FUNCTION_COUNT][POINTS];
} workspace;

ob_status optics_check_functions(ob_device *device, check_rows *rows, ob_error *error)
{
    workspace *work = NULL;
    OB_TRY(OB_ALLOCATE(work, 1, error));
    uint32_t drawn = 0;
    for (int i = 0; i < POINTS; i++) {
        ref_vec3 of[OB_OPTICS_FUNCTION_COUNT];
        work->points[i] = draw_point(&drawn, i);
        evaluate(&work->points[i], of);
        for (int k = 0; k < OB_OPTICS_FUNCTION_COUNT; k++)
            work->expected[k][i] = of[k];
    }
    const ob_status status = ob_optics_evaluate(device, work->points, POINTS, work->results, error);
    for (int k = 0; k < OB_OPTICS_FUNCTION_COUNT && status == OB_OK; k++)
        check_rows_add(rows, &(check_request){functions[k].stage,
                                              functions[k].name,
                                              {work->results + k * POINTS, false,
                                               (const double *)work->expected[k], 3 * POINTS,
                                               .storage = OB_FORMAT_FP32},
                                              .tolerance = functions[k].tolerance});
    free(work);
    return status;
}
