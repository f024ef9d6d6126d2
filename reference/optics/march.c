#include "reference/optics/march.h"

#include "reference/optics/crossing.h"

static ref_vec3 undisplace(const ref_waves *waves, ref_vec3 point, ref_vec3 guess, double width)
{
    return (ref_vec3){point.x - ref_waves_read(waves, OB_DISP_X, guess, width),
                      point.y - ref_waves_read(waves, OB_DISP_Y, guess, width), 0};
}

ref_sounding ref_march_sound(const ref_sea_ray *ray, double range)
{
    const ref_vec3 point = ref_along(ray->eye, ray->direction, range);
    const double width = (range + 1) / 256;
    const ref_vec3 guess = undisplace(ray->waves, point, point, width);
    return (ref_sounding){undisplace(ray->waves, point, guess, width),
                          point.z - ref_waves_read(ray->waves, OB_HEIGHT, guess, width)};
}

static double gap_from_air(const void *ray, double range)
{
    return ref_march_sound(ray, range).clearance;
}

static double gap_from_water(const void *ray, double range)
{
    return -gap_from_air(ray, range);
}

double ref_march(const ref_sea_ray *ray, int side, double layer, double limit)
{
    const double height = side * ray->eye.z, climb = side * ray->direction.z;
    const double start = height <= layer ? 0 : climb < 0 ? (layer - height) / climb : INFINITY;
    if (start >= limit)
        return INFINITY;
    ref_gap *gap = side > 0 ? gap_from_air : gap_from_water;
    ref_station here = {start, gap(ray, start)};
    if (here.gap <= 0)
        return start;

    while (here.range < limit && (climb < 0 || height + climb * here.range <= layer)) {
        const double stride = fmax(here.gap / (fabs(climb) + 0.3), (here.range + 1) / 64);
        const ref_station next = {here.range + stride, gap(ray, here.range + stride)};
        if (next.gap <= 0) {
            const double hit = ref_crossing(gap, ray, here, next);
            return hit < limit ? hit : INFINITY;
        }
        here = next;
    }
    return INFINITY;
}
