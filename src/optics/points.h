/* The functions that pictures are made of, evaluated by themselves: docs/models/optics.md. */
#pragma once

#include "cl/device.h"
#include "optics/layout.h"

/* A number is given three times. */
typedef struct {
    float values[3];
} ob_optics_result;

/* `results` is [function][point]. */
ob_status ob_optics_evaluate(ob_device *device, const ob_optics_point *points, int count,
                             ob_optics_result *results, ob_error *error);

typedef struct {
    ob_camera camera;
    int width, height;
    const float *depths; /* [row][column], in m along the camera's axis */
} ob_depth_buffer;

ob_status ob_optics_search(ob_device *device, const ob_depth_buffer *buffer,
                           const ob_search_query *queries, int count, ob_search_hit *hits,
                           ob_error *error);
