#include "optics/scene.h"

#include <math.h>
#include <string.h>

#define DEGREE (M_PI / 180)

/* Mirrors kernels/optics/scene.cl. */
typedef struct {
    ob_pinhole lens;
    cl_float4 eye, sun;
    cl_float turbidity, roughness, exposure;
    cl_int lobe, samples, unused[3];
} device_scene;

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

ob_program_spec ob_optics_program(void)
{
    return (ob_program_spec){.files = {"common/real.cl", "optics/light.cl", "optics/noise.cl",
                                       "optics/lobes.cl", "optics/sky.cl", "optics/search.cl"}};
}

void ob_optics_add_file(ob_program_spec *spec, const char *file)
{
    int count = 0;
    while (spec->files[count])
        count++;
    spec->files[count] = file;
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

ob_status ob_scene_upload(ob_device *device, const ob_picture_params *params, ob_buffer *scene,
                          ob_error *error)
{
    const double *eye = params->camera.position;
    const device_scene values = {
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
    return ob_optics_upload(device, &values, sizeof values, scene, error);
}
