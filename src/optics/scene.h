/* A picture's camera and light as the kernels take them, and its pixels. For src/optics. */
#ifndef OB_OPTICS_SCENE_H
#define OB_OPTICS_SCENE_H

#include "cl/buffer.h"
#include "cl/program.h"
#include "params/optics.h"

/* Mirrors kernels/optics/search.cl. */
typedef struct {
    cl_float4 right, up, forward;
    cl_float focal;
    cl_int width, height, unused;
} ob_pinhole;

ob_pinhole ob_pinhole_of(const ob_camera *camera, int width, int height);

/* A program of the optical functions, to which more files may be added. */
ob_program_spec ob_optics_program(void);
void ob_optics_add_file(ob_program_spec *spec, const char *file);

/* As ob_buffers_require, with the options that shrink this picture as the remedy. */
ob_status ob_optics_require(const ob_device *device, const size_t *sizes, int count,
                            size_t host_bytes, const char *options, ob_error *error);

/* A new buffer with a copy of `data`. */
ob_status ob_optics_upload(ob_device *device, const void *data, size_t bytes, ob_buffer *buffer,
                           ob_error *error);

/* A new buffer with the `scene` of kernels/optics/scene.cl. */
ob_status ob_scene_upload(ob_device *device, const ob_picture_params *params, ob_buffer *scene,
                          ob_error *error);

/* One size of work-group whatever the work, because PoCL compiles a kernel again for each. */
static inline size_t ob_optics_group(const ob_device *device)
{
    return device->info.max_work_group < 64 ? device->info.max_work_group : 64;
}

static inline size_t ob_scene_pixel_bytes(const ob_picture_params *params)
{
    return 3 * (size_t)params->width * (size_t)params->height;
}

#endif
