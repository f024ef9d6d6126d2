#include "reference/optics/beach/surfaces.h"

#include "reference/optics/crossing.h"
#include "reference/optics/patterns.h"

#define FURTHEST 3000.0
#define CEILING 12.0

ref_curl ref_curl_around(const ref_coast *coast, ref_vec3 point)
{
    const double presence = ref_coast_sample(coast, coast->presence, point);
    const double present = ref_smoothstep(0.15, 0.75, presence);
    if (present == 0)
        return (ref_curl){0};
    double crest[REF_CREST_MAPS];
    for (int k = 0; k < REF_CREST_MAPS; k++)
        crest[k] = ref_coast_sample(coast, coast->crest[k], point) / presence;
    const double height = 1.5 * crest[REF_CREST_HEIGHT], base = crest[REF_CREST_BASE];
    const ref_point at = {(crest[REF_CREST_POSITION] - point.x) / height,
                          (point.z - base) / height};
    const double weight = present * (1 - ref_smoothstep(2, 3, fabs(at.x)));
    return weight > 0 ? (ref_curl){weight, height, base, crest[REF_CREST_PHASE], at}
                      : (ref_curl){0};
}

double ref_relief_mottle(ref_vec3 point, double scale, double width, int octaves, int stream)
{
    return ref_pattern_mottle((ref_vec3){scale * (point.x + point.z), scale * point.y, 0},
                              scale * width, octaves, stream);
}

double ref_bed_gap(const ref_coast *coast, ref_vec3 point)
{
    return point.z - ref_coast_bed(coast, point);
}

static double section_gap(const ref_coast *coast, const ref_curl *curl, ref_vec3 point)
{
    const double churn = ref_clamp(3 * curl->at.y, 0, 1) * ref_smoothstep(-0.5, 0.7, curl->at.x) *
                         (0.06 * ref_smoothstep(0.35, 0.6, curl->phase) +
                          0.3 * ref_smoothstep(0.72, 0.85, curl->phase));
    return curl->height * (ref_tables_distance(coast->tables, curl->at, curl->phase) -
                           churn * (0.3 + ref_relief_mottle(point, 4, 0, 2, 90)));
}

static double smooth_minimum(double a, double b, double range)
{
    return fmin(a, b) - ref_square(fmax(0, range - fabs(a - b))) / (4 * range);
}

double ref_water_gap(const ref_coast *coast, ref_vec3 point)
{
    const double level = ref_coast_level(coast, point);
    const ref_curl curl = ref_curl_around(coast, point);
    if (curl.weight == 0)
        return point.z - level;
    /* The bore would fill the tunnel. */
    const double cut_back = ref_mix(level, fmax(curl.base, ref_coast_bed(coast, point)),
                                    ref_smoothstep(-0.8, 0.2, curl.at.x));
    const double joined =
        smooth_minimum(point.z - cut_back, section_gap(coast, &curl, point), 0.2 * curl.height);
    return ref_mix(point.z - level, joined, curl.weight);
}

typedef struct {
    ref_relief *gap;
    const ref_coast *coast;
    ref_vec3 eye, ray;
} probe;

static double gap_along(const void *context, double range)
{
    const probe *of = context;
    return of->gap(of->coast, ref_along(of->eye, of->ray, range));
}

double ref_relief_meet(ref_relief *gap, const ref_coast *coast, ref_vec3 eye, ref_vec3 ray)
{
    const probe of = {gap, coast, eye, ray};
    ref_station here = {0, gap_along(&of, 0)};
    if (here.gap <= 0)
        return 0;
    while (here.range <= FURTHEST && (ray.z < 0 || eye.z + here.range * ray.z <= CEILING)) {
        const double range = here.range + fmax(0.9 * here.gap, (here.range + 1) / 128);
        const ref_station next = {range, gap_along(&of, range)};
        if (next.gap <= 0)
            return ref_crossing(gap_along, &of, here, next);
        here = next;
    }
    return INFINITY;
}

ref_vec3 ref_relief_normal(ref_relief *gap, const ref_coast *coast, ref_vec3 point, double step)
{
    const ref_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    ref_vec3 gradient = {0};
    for (int k = 0; k < 3; k++)
        gradient = ref_along(gradient, axes[k],
                             gap(coast, ref_along(point, axes[k], step)) -
                                 gap(coast, ref_along(point, axes[k], -step)));
    return ref_unit(gradient);
}
