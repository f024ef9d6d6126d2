/* A pinhole camera. Picture positions are in pixels from the top left corner, so the first pixel's
 * centre is (0.5, 0.5). */
#pragma once

#include "params/optics.h"
#include "reference/vector.h"

typedef struct {
    ref_vec3 eye, forward, right, up;
    double focal; /* pixels */
    int width, height;
} ref_camera;

typedef struct {
    double column, row;
    double depth; /* m along the camera's axis */
} ref_projection;

/* In degrees, the azimuth clockwise from north. */
ref_vec3 ref_direction(double azimuth, double elevation);

ref_camera ref_camera_of(const ob_camera *given, int width, int height);

/* The unit vector through a picture position. */
ref_vec3 ref_camera_ray(const ref_camera *camera, double column, double row);

ref_projection ref_camera_project(const ref_camera *camera, ref_vec3 point);
