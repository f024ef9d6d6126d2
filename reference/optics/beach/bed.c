#include "reference/optics/absorption.h"
#include "reference/optics/beach/passes.h"
#include "reference/optics/patterns.h"
#include "reference/optics/underwater.h"
#include "reference/surf/decay.h"

static ref_rgb sand_albedo(const ref_coast *coast, ref_vec3 point, double width)
{
    const ref_rgb golden = {1.15, 1, 0.8};
    const double grain = 1 + 0.25 * ref_pattern_mottle(ref_scale(point, 25), 25 * width, 3, 70);
    const double damp = ref_sand_darkening(ref_coast_surf(coast, OB_SURF_SAND_MOISTURE, point));
    return ref_scale(ref_times(golden, ref_pattern_sand(point, width)), grain * damp);
}

static ref_rgb bed_colour(const ref_setting *setting, const ref_beach_scene *scene, ref_vec3 ray,
                          double range)
{
    const ref_daylight *light = &setting->light;
    if (isinf(range))
        return ref_times(REF_SAND_ALBEDO, ref_matte(light, light->sun.z));
    const ref_coast *coast = &scene->coast;
    const ref_vec3 point = ref_along(setting->camera.eye, ray, range);
    const double width = (range + 0.01) * setting->spread / sqrt(fmax(fabs(ray.z), 0.03));
    const ref_basin basin = {setting, &scene->ripples, fmin(ref_coast_depth(coast, point), 10)};
    const ref_vec3 normal = ref_relief_normal(ref_bed_gap, coast, point, coast->lattice.dx);
    const ref_rgb lit =
        ref_matte(light, ref_caustic(&basin, point, width + 0.03) * ref_dot(normal, light->sun));
    return ref_times(sand_albedo(coast, point, width),
                     ref_times(lit, ref_transmission(2 * basin.depth)));
}

void ref_beach_draw_bed(const ref_setting *setting, ref_beach_scene *scene)
{
    const ref_camera *camera = &setting->camera;
#pragma omp parallel for schedule(dynamic)
    for (int row = 0; row < camera->height; row++)
        for (int column = 0; column < camera->width; column++) {
            const ref_vec3 ray = ref_camera_ray(camera, column + 0.5, row + 0.5);
            const double range = ref_relief_meet(ref_bed_gap, &scene->coast, camera->eye, ray);
            scene->depths[row * camera->width + column] = range * ref_dot(ray, camera->forward);
            scene->colours[row * camera->width + column] = bed_colour(setting, scene, ray, range);
        }
}
