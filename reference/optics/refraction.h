/* Where a refracted ray meets the bed, found in the depth buffer of the opaque picture. */
#pragma once

#include "reference/optics/camera.h"

#include <stdbool.h>

typedef struct {
    ref_camera camera;
    const double *depths; /* [row][column], in m along the axis; infinite for the sky */
} ref_depth_buffer;

typedef struct {
    bool found;
    double distance; /* along the refracted ray; 0 on a miss */
    int pixel;       /* row * width + column of the colour to show; the unrefracted on a miss */
} ref_bed_hit;

/* How far the search goes, for water `column` m deep. */
double ref_search_length(double column, ref_vec3 refracted);

/* From a point of the water that is in the picture, along the unit vector `refracted`. */
ref_bed_hit ref_search_bed(const ref_depth_buffer *buffer, ref_vec3 water, ref_vec3 refracted,
                           double column);
