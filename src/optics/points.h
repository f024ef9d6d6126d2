/* The functions that pictures are made of, evaluated by themselves: docs/models/optics.md. */
#ifndef OB_OPTICS_POINTS_H
#define OB_OPTICS_POINTS_H

#include "cl/device.h"
#include "params/optics.h"

/* Mirrors kernels/optics/points.cl, which says how each function reads its arguments from here. */
typedef struct {
    float normal[4], view[4], sun[4]; /* unit vectors, with room to spare */
    float x, y, width, unused;
    float column, sheet, residual, contact;
    float share, roughness, variance, turbidity;
} ob_optics_point;

/* Densities are over their peak, and highlights times a2, so that narrow lobes do not outweigh the
 * rest. */
typedef enum {
    OB_OPTICS_SCHLICK,
    OB_OPTICS_FRESNEL_FROM_AIR,
    OB_OPTICS_FRESNEL_FROM_WATER,
    OB_OPTICS_REFRACTED,
    OB_OPTICS_REFLECTED,
    OB_OPTICS_TRANSMISSION,
    OB_OPTICS_THROUGH_WATER,
    OB_OPTICS_LAYERED_PATH,
    OB_OPTICS_BACKLIGHT,
    OB_OPTICS_PIXEL_VARIANCE,
    OB_OPTICS_GGX_DENSITY,
    OB_OPTICS_BLINN_PHONG_DENSITY,
    OB_OPTICS_GGX_HIGHLIGHT,
    OB_OPTICS_BLINN_PHONG_HIGHLIGHT,
    OB_OPTICS_GLINT,
    OB_OPTICS_SKY,
    OB_OPTICS_AIR,
    OB_OPTICS_BODY,
    OB_OPTICS_FOAM_LIGHT,
    OB_OPTICS_MOTTLE,
    OB_OPTICS_FOAM_SHARE,
    OB_OPTICS_TONE_MAP,
    OB_OPTICS_FUNCTION_COUNT,
} ob_optics_function;

/* A number is given three times. */
typedef struct {
    float values[4];
} ob_optics_result;

/* `results` is [function][point]. */
ob_status ob_optics_evaluate(ob_device *device, const ob_optics_point *points, int count,
                             ob_optics_result *results, ob_error *error);

typedef struct {
    ob_camera camera;
    int width, height;
    const float *depths; /* [row][column], in m along the camera's axis */
} ob_depth_buffer;

typedef struct {
    float entry[3]; /* relative to the camera */
    float column;
    float ray[4];
} ob_search_query;

/* Both are -1 after a miss. */
typedef struct {
    float distance;
    int pixel;
} ob_search_hit;

ob_status ob_optics_search(ob_device *device, const ob_depth_buffer *buffer,
                           const ob_search_query *queries, int count, ob_search_hit *hits,
                           ob_error *error);

#endif
