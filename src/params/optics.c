#include "params/optics.h"

#include "core/memory.h"

const char *const ob_lobe_names[] = {"ggx", "blinn-phong", NULL};

ob_status ob_picture_params_check(const ob_picture_params *params, ob_error *error)
{
    const ob_camera *camera = &params->camera;
    const double reach = OB_MAX_CAMERA_REACH;
    const struct {
        const char *name;
        double value, min, max;
    } ranges[] = {
        {"--size: the width", params->width, 1, OB_MAX_PICTURE_SIDE},
        {"--size: the height", params->height, 1, OB_MAX_PICTURE_SIDE},
        {"--samples", params->samples, 1, OB_MAX_PIXEL_SAMPLES},
        {"--camera: X", camera->position[0], -reach, reach},
        {"--camera: Y", camera->position[1], -reach, reach},
        {"--camera: Z", camera->position[2], -reach, reach},
        {"--heading", camera->heading, -360, 360},
        {"--pitch", camera->pitch, -90, 90},
        {"--fov", camera->fov, 1, 150},
        {"--sun: the azimuth", params->sun_azimuth, -360, 360},
        {"--sun: the elevation", params->sun_elevation, 0, 90},
        {"--turbidity", params->turbidity, 0, 20},
        {"--roughness", params->roughness, 0.02, 1},
        {"--exposure", params->exposure, 0.001, 1000},
    };
    for (int i = 0; i < OB_COUNT(ranges); i++)
        if (!(ranges[i].value >= ranges[i].min && ranges[i].value <= ranges[i].max))
            return OB_FAIL(error, OB_BAD_INPUT, "%s is %.12g; give a value from %g to %g",
                           ranges[i].name, ranges[i].value, ranges[i].min, ranges[i].max);
    return OB_OK;
}
