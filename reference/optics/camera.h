/* A pinhole camera. Picture positions are in pixels from the top left corner, so the first pixel's
 * centre is (0.5, 0.5). */
#ifndef OB_REFERENCE_OPTICS_CAMERA_H
#define OB_REFERENCE_OPTICS_CAMERA_H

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

/* In rad: the heading from +x towards +y, the pitch upward, and the vertical field of view. */
ref_camera ref_camera_aim(ref_vec3 eye, double heading, double pitch, double field, int width,
                          int height);

/* The unit vector through a picture position. */
ref_vec3 ref_camera_ray(const ref_camera *camera, double column, double row);

ref_projection ref_camera_project(const ref_camera *camera, ref_vec3 point);

#endif
