#include "reference/optics/camera.h"

#define DEGREE (M_PI / 180)

ref_vec3 ref_direction(double azimuth, double elevation)
{
    const double level = cos(elevation * DEGREE);
    return (ref_vec3){level * sin(azimuth * DEGREE), level * cos(azimuth * DEGREE),
                      sin(elevation * DEGREE)};
}

ref_camera ref_camera_of(const ob_camera *given, int width, int height)
{
    return (ref_camera){
        .eye = {given->position[0], given->position[1], given->position[2]},
        .forward = ref_direction(given->heading, given->pitch),
        .right = ref_direction(given->heading + 90, 0),
        .up = ref_direction(given->heading, given->pitch + 90),
        .focal = height / (2 * tan(given->fov * DEGREE / 2)),
        .width = width,
        .height = height,
    };
}

ref_vec3 ref_camera_ray(const ref_camera *camera, double column, double row)
{
    const double across = (column - camera->width / 2.0) / camera->focal;
    const double upward = (camera->height / 2.0 - row) / camera->focal;
    return ref_unit(
        ref_along(ref_along(camera->forward, camera->right, across), camera->up, upward));
}

ref_projection ref_camera_project(const ref_camera *camera, ref_vec3 point)
{
    const ref_vec3 offset = ref_sub(point, camera->eye);
    const double depth = ref_dot(offset, camera->forward);
    return (ref_projection){
        .column = camera->width / 2.0 + camera->focal * ref_dot(offset, camera->right) / depth,
        .row = camera->height / 2.0 - camera->focal * ref_dot(offset, camera->up) / depth,
        .depth = depth,
    };
}
