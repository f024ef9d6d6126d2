#include "reference/optics/beach/beach.h"

#include "core/memory.h"
#include "reference/optics/beach/passes.h"

#include <stdlib.h>

static ob_status prepare(ref_beach_scene *scene, const ref_beach *beach, const ref_camera *camera,
                         ob_error *error)
{
    const size_t rays = (size_t)camera->width * camera->height;
    OB_TRY(ob_host_require(rays * (sizeof *scene->depths + sizeof *scene->colours), error));
    OB_TRY(OB_ALLOCATE(scene->depths, rays, error));
    OB_TRY(OB_ALLOCATE(scene->colours, rays, error));
    OB_TRY(ref_coast_init(&scene->coast, beach, error));
    return ref_waves_init(&scene->ripples, &beach->ripples, error);
}

ob_status ref_beach_draw(const ref_beach *beach, const ob_picture_params *params, ref_pixel *pixels,
                         ob_error *error)
{
    OB_TRY(ob_picture_params_check(params, error));
    const ref_setting setting = ref_setting_of(params);
    ref_beach_scene scene = {0};
    const ob_status status = prepare(&scene, beach, &setting.camera, error);
    if (status == OB_OK) {
        ref_beach_draw_bed(&setting, &scene);
        ref_picture_draw(&setting, ref_beach_trace_water, &scene, pixels);
    }
    ref_waves_release(&scene.ripples);
    ref_coast_release(&scene.coast);
    free(scene.depths);
    free(scene.colours);
    return status;
}
