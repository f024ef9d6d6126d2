#include "reference/optics/camera.h"

ref_camera ref_camera_aim(ref_vec3 eye, double heading, double pitch, double field, int width,
                          int height)
{
    const ref_vec3 forward = {cos(pitch) * cos(heading), cos(pitch) * sin(heading), sin(pitch)};
    const ref_vec3 right = {sin(heading), -cos(heading), 0};
    return (ref_camera){
        .eye = eye,
        .forward = forward,
        .right = right,
        .up = ref_cross(right, forward),
        .focal = height / (2 * tan(field / 2)),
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
