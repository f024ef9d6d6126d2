#include "reference/optics/beach/beach.h"

#include "core/memory.h"
#include "reference/optics/beach/passes.h"

#include <stdlib.h>

ob_status ref_beach_scene_draw(ref_beach_scene *scene, const ref_beach *beach,
                               const ob_picture_params *params, ref_pixel *pixels, ob_error *error)
{
    OB_TRY(ob_picture_params_check(params, error));
    ref_beach_scene_release(scene);
    const ref_setting setting = ref_setting_of(params);
    const size_t rays = (size_t)setting.camera.width * setting.camera.height;
    OB_TRY(ob_host_require(rays * (sizeof *scene->depths + sizeof *scene->colours), error));
    OB_TRY(OB_ALLOCATE(scene->depths, rays, error));
    OB_TRY(OB_ALLOCATE(scene->colours, rays, error));
    OB_TRY(ref_coast_init(&scene->coast, beach, error));
    OB_TRY(ref_waves_init(&scene->ripples, &beach->ripples, error));
    ref_beach_draw_bed(&setting, scene);
    ref_picture_draw(&setting, ref_beach_trace_water, scene, pixels);
    return OB_OK;
}

void ref_beach_scene_release(ref_beach_scene *scene)
{
    ref_waves_release(&scene->ripples);
    ref_coast_release(&scene->coast);
    free(scene->depths);
    free(scene->colours);
    *scene = (ref_beach_scene){0};
}

ob_status ref_beach_draw(const ref_beach *beach, const ob_picture_params *params, ref_pixel *pixels,
                         ob_error *error)
{
    ref_beach_scene scene = {0};
    const ob_status status = ref_beach_scene_draw(&scene, beach, params, pixels, error);
    ref_beach_scene_release(&scene);
    return status;
}
