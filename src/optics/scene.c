#include "optics/scene.h"

#include <math.h>
#include <string.h>

#define DEGREE (M_PI / 180)

static cl_float4 direction(double azimuth, double elevation)
{
    const double level = cos(elevation * DEGREE);
    return (cl_float4){{(float)(level * sin(azimuth * DEGREE)),
                        (float)(level * cos(azimuth * DEGREE)), (float)sin(elevation * DEGREE)}};
}

ob_pinhole ob_pinhole_of(const ob_camera *camera, int width, int height)
{
    return (ob_pinhole){
        .right = direction(camera->heading + 90, 0),
        .up = direction(camera->heading, camera->pitch + 90),
        .forward = direction(camera->heading, camera->pitch),
        .focal = (float)(0.5 * height / tan(camera->fov * DEGREE / 2)),
        .width = width,
        .height = height,
    };
}

ob_status ob_optics_require(const ob_device *device, const size_t *sizes, int count,
                            size_t host_bytes, const char *options, ob_error *error)
{
    ob_error need;
    if (ob_buffers_require(device, sizes, count, host_bytes, &need) == OB_OK)
        return OB_OK;
    const char *remedy = strstr(need.message, ": lower ");
    return OB_FAIL(error, OB_TOO_LARGE, "%.*s: lower %s",
                   remedy ? (int)(remedy - need.message) : (int)sizeof need.message, need.message,
                   options);
}

ob_status ob_optics_upload(ob_device *device, const void *data, size_t bytes, ob_buffer *buffer,
                           ob_error *error)
{
    OB_TRY(ob_buffer_create(device, bytes, buffer, error));
    return ob_buffer_write(device, buffer, 0, bytes, data, error);
}

ob_status ob_drawing_begin(ob_device *device, const ob_picture_params *params, ob_drawing *drawing,
                           ob_error *error)
{
    const double *eye = params->camera.position;
    const ob_scene values = {
        .lens = ob_pinhole_of(&params->camera, params->samples * params->width,
                              params->samples * params->height),
        .eye = {{(float)eye[0], (float)eye[1], (float)eye[2]}},
        .sun = direction(params->sun_azimuth, params->sun_elevation),
        .turbidity = (float)params->turbidity,
        .roughness = (float)params->roughness,
        .exposure = (float)params->exposure,
        .lobe = (cl_int)params->lobe,
        .samples = params->samples,
    };
    ob_buffer *buffers = drawing->buffers;
    drawing->device = device;
    OB_TRY(
        ob_buffer_create(device, ob_scene_pixel_bytes(params), &buffers[OB_DRAWN_PIXELS], error));
    OB_TRY(ob_buffer_create(device, ob_scene_tone_bytes(params), &buffers[OB_DRAWN_TONES], error));
    return ob_optics_upload(device, &values, sizeof values, &buffers[OB_DRAWN_SCENE], error);
}

void ob_drawing_release(ob_drawing *drawing)
{
    if (!drawing->device)
        return;
    clFinish(drawing->device->queue);
    ob_launch_clear(&drawing->frame);
    for (int i = 0; i < OB_DRAWN_BUFFER_COUNT; i++)
        ob_buffer_destroy(drawing->device, &drawing->buffers[i]);
}

ob_status ob_drawing_read(const ob_drawing *drawing, ob_drawn_buffer which, void *data,
                          ob_error *error)
{
    const ob_buffer *buffer = &drawing->buffers[which];
    return ob_buffer_read(drawing->device, buffer, 0, buffer->bytes, data, error);
}
