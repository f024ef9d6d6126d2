#include "reference/optics/refraction.h"

enum { STEPS = 12, BISECTIONS = 4, NO_PIXEL = -1 };

typedef struct {
    const ref_depth_buffer *buffer;
    ref_vec3 start, direction;
    double nearest; /* anything stored in front of this depth is foreground */
} search;

static int pixel_at(const ref_camera *camera, ref_projection at)
{
    const bool inside = at.depth > 0 && at.column >= 0 && at.column < camera->width &&
                        at.row >= 0 && at.row < camera->height;
    return inside ? (int)at.row * camera->width + (int)at.column : NO_PIXEL;
}

static ref_projection project(const search *ray, double distance)
{
    return ref_camera_project(&ray->buffer->camera,
                              ref_along(ray->start, ray->direction, distance));
}

static int background_pixel(const search *ray, ref_projection at)
{
    const int pixel = pixel_at(&ray->buffer->camera, at);
    return pixel != NO_PIXEL && ray->buffer->depths[pixel] >= ray->nearest ? pixel : NO_PIXEL;
}

static bool behind_bed(const search *ray, double distance)
{
    const ref_projection at = project(ray, distance);
    const int pixel = background_pixel(ray, at);
    return pixel != NO_PIXEL && at.depth > ray->buffer->depths[pixel];
}

double ref_search_length(double column, ref_vec3 refracted)
{
    return fmin(2 * column / fmax(fabs(refracted.z), 0.2), 20);
}

ref_bed_hit ref_search_bed(const ref_depth_buffer *buffer, ref_vec3 water, ref_vec3 refracted,
                           double column)
{
    const ref_projection entry = ref_camera_project(&buffer->camera, water);
    const ref_bed_hit miss = {.pixel = pixel_at(&buffer->camera, entry)};
    const search ray = {buffer, water, refracted, entry.depth - 1e-4};
    const double stride = ref_search_length(column, refracted) / STEPS;

    int step = 1;
    while (step <= STEPS && !behind_bed(&ray, step * stride))
        step++;
    if (step > STEPS)
        return miss;

    double before = (step - 1) * stride, behind = step * stride;
    for (int k = 0; k < BISECTIONS; k++) {
        const double middle = (before + behind) / 2;
        *(behind_bed(&ray, middle) ? &behind : &before) = middle;
    }
    const double distance = (before + behind) / 2;
    const int pixel = background_pixel(&ray, project(&ray, distance));
    return pixel == NO_PIXEL ? miss : (ref_bed_hit){true, distance, pixel};
}
