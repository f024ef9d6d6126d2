#include "reference/optics/waves.h"

enum { TAPS = 4 };

ob_status ref_waves_init(ref_waves *waves, const ref_wave_fields *given, ob_error *error)
{
    *waves = (ref_waves){.cascade_count = given->cascade_count};
    for (int cascade = 0; cascade < waves->cascade_count; cascade++) {
        for (int field = 0; field < OB_LINEAR_FIELD_COUNT; field++)
            OB_TRY(ref_filtered_init(&waves->fields[field][cascade], given->n,
                                     given->tiles[cascade], given->fields[cascade][field], error));
        OB_TRY(ref_filtered_init_variance(&waves->variance[cascade],
                                          &waves->fields[OB_SLOPE_X][cascade],
                                          &waves->fields[OB_SLOPE_Y][cascade], error));
    }
    return OB_OK;
}

void ref_waves_release(ref_waves *waves)
{
    for (int cascade = 0; cascade < waves->cascade_count; cascade++) {
        for (int field = 0; field < OB_LINEAR_FIELD_COUNT; field++)
            ref_filtered_release(&waves->fields[field][cascade]);
        ref_filtered_release(&waves->variance[cascade]);
    }
}

static double sum_cascades(const ref_waves *waves, const ref_filtered *maps, ref_vec3 at,
                           double width)
{
    double sum = 0;
    for (int cascade = 0; cascade < waves->cascade_count; cascade++)
        sum += ref_filtered_read(&maps[cascade], at, width);
    return sum;
}

double ref_waves_read(const ref_waves *waves, ob_field field, ref_vec3 at, double width)
{
    return sum_cascades(waves, waves->fields[field], at, width);
}

ref_vec3 ref_waves_slope(const ref_waves *waves, ref_vec3 at, double width)
{
    return (ref_vec3){ref_waves_read(waves, OB_SLOPE_X, at, width),
                      ref_waves_read(waves, OB_SLOPE_Y, at, width), 0};
}

/* How many times longer than wide the ray's strip on the water is. */
static double elongation(const ref_waves *waves, ref_vec3 rest, ref_vec3 ray, double width)
{
    const int descent = (ray.z < 0) - (ray.z > 0);
    const double facing = descent * ref_dot(ref_waves_slope(waves, rest, 8 * width), ray);
    return 1 / ref_clamp(fabs(ray.z) + fmax(0, facing), 0.03, 1);
}

ref_facet ref_waves_facet(const ref_waves *waves, ref_vec3 rest, ref_vec3 ray, double width)
{
    const double stretch = elongation(waves, rest, ray, width), length = width * stretch;
    const double tap_width = 0.7 * fmax(width, length / TAPS);
    ref_vec3 slope = {0};
    double shear = 0, mean_square = 0;
    for (int tap = 0; tap < TAPS; tap++) {
        const ref_vec3 at = ref_along(rest, ray, (tap - 1.5) / TAPS * length);
        const ref_vec3 here = ref_waves_slope(waves, at, tap_width);
        slope = ref_along(slope, here, 1.0 / TAPS);
        shear += ref_waves_read(waves, OB_DISP_XY, at, tap_width) / TAPS;
        mean_square +=
            (ref_dot(here, here) + sum_cascades(waves, waves->variance, at, tap_width)) / TAPS;
    }
    const ref_vec3 east = {1 + ref_waves_read(waves, OB_DISP_XX, rest, length), shear, slope.x};
    const ref_vec3 north = {shear, 1 + ref_waves_read(waves, OB_DISP_YY, rest, length), slope.y};
    ref_vec3 normal = ref_cross(east, north);
    normal.z = fmax(normal.z, 0.2); /* a folded crest still faces up */
    return (ref_facet){
        .normal = ref_unit(normal),
        .variance = mean_square - ref_dot(slope, slope),
        .rest = rest,
        .width = width * sqrt(stretch),
    };
}
