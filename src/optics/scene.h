/* A picture's camera and light as the kernels take them, and its buffers. */
#pragma once

#include "cl/buffer.h"
#include "cl/launch.h"
#include "cl/program.h"
#include "optics/layout.h"

/* The last six are the beach's alone, and the two before them the open sea's. */
typedef enum {
    OB_DRAWN_PIXELS, /* sRGB bytes: [row][column][3], from the top left */
    OB_DRAWN_TONES,  /* the same as floats from 0 to 1, if the picture keeps them */
    OB_DRAWN_SCENE,
    OB_DRAWN_SCALES,
    OB_DRAWN_WAVE_PYRAMIDS,
    OB_DRAWN_FOAM_PYRAMID,
    OB_DRAWN_RANGES, /* of the rays of a band of rows */
    OB_DRAWN_BEACH_MAPS,
    OB_DRAWN_LAYERS,
    OB_DRAWN_DISTANCES,
    OB_DRAWN_OUTLINES,
    OB_DRAWN_BED_DEPTHS,
    OB_DRAWN_BED_COLOURS,
    OB_DRAWN_BUFFER_COUNT,
} ob_drawn_buffer;

/* What a picture holds on the device. Start from a zeroed one. */
typedef struct {
    ob_device *device;
    ob_buffer buffers[OB_DRAWN_BUFFER_COUNT];
    ob_launch_list frame; /* follows each frame of the sea */
} ob_drawing;

#define OB_DRAWN_ARG(drawing, name) OB_BUFFER_ARG((drawing).buffers[OB_DRAWN_##name])

/* Creates the scene, the pixels and the tones. Release the drawing even after a failure. */
ob_status ob_drawing_begin(ob_device *device, const ob_picture_params *params, ob_drawing *drawing,
                           ob_error *error);
void ob_drawing_release(ob_drawing *drawing);

/* Waits, and copies a whole buffer. */
ob_status ob_drawing_read(const ob_drawing *drawing, ob_drawn_buffer which, void *data,
                          ob_error *error);

ob_pinhole ob_pinhole_of(const ob_camera *camera, int width, int height);

/* As ob_buffers_require, with the options that shrink this picture as the remedy. */
ob_status ob_optics_require(const ob_device *device, const size_t *sizes, int count,
                            size_t host_bytes, const char *options, ob_error *error);

/* A new buffer with a copy of `data`. */
ob_status ob_optics_upload(ob_device *device, const void *data, size_t bytes, ob_buffer *buffer,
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

static inline size_t ob_scene_tone_bytes(const ob_picture_params *params)
{
    return params->keeps_tones ? sizeof(cl_float) * ob_scene_pixel_bytes(params) : 0;
}
