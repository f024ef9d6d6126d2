#include "params/optics.h"

#include "core/memory.h"

const char *const ob_lobe_names[] = {"ggx", "blinn-phong", NULL};

ob_status ob_picture_params_check(const ob_picture_params *params, ob_error *error)
{
    const ob_camera *camera = &params->camera;
    const struct {
        const char *name;
        double value, min, max;
    } ranges[] = {
        {"--size: the width", params->width, OB_SIDE_RANGE},
        {"--size: the height", params->height, OB_SIDE_RANGE},
        {"--samples", params->samples, OB_SAMPLES_RANGE},
        {"--camera: X", camera->position[0], OB_CAMERA_RANGE},
        {"--camera: Y", camera->position[1], OB_CAMERA_RANGE},
        {"--camera: Z", camera->position[2], OB_CAMERA_RANGE},
        {"--heading", camera->heading, OB_AZIMUTH_RANGE},
        {"--pitch", camera->pitch, OB_PITCH_RANGE},
        {"--fov", camera->fov, OB_FOV_RANGE},
        {"--sun: the azimuth", params->sun_azimuth, OB_AZIMUTH_RANGE},
        {"--sun: the elevation", params->sun_elevation, 0, 90},
        {"--turbidity", params->turbidity, OB_TURBIDITY_RANGE},
        {"--roughness", params->roughness, OB_ROUGHNESS_RANGE},
        {"--exposure", params->exposure, OB_EXPOSURE_RANGE},
    };
    for (int i = 0; i < OB_COUNT(ranges); i++)
        if (!(ranges[i].value >= ranges[i].min && ranges[i].value <= ranges[i].max))
            return OB_FAIL(error, OB_BAD_INPUT, "%s is %.12g; give a value from %g to %g",
                           ranges[i].name, ranges[i].value, ranges[i].min, ranges[i].max);
    return OB_OK;
}
