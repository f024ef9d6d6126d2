#include "reference/sea/sums.h"

#include "reference/sea/dispersion.h"
#include "reference/sea/wave.h"

#include <math.h>

ref_site ref_site_of(const ob_sea_params *params, const ref_components *list, ref_vector position,
                     int64_t ticks)
{
    ref_site site = {
        .list = list, .seconds = ref_looped_time(ticks, params->loop_period), .position = position};
    for (int i = 0; i < params->cascades; i++)
        site.on_tile[i] =
            (ref_vector){fmod(position.x, params->tiles[i]), fmod(position.y, params->tiles[i])};
    return site;
}

double ref_site_phase(const ref_site *site, const ob_component *wave, ref_vector offset)
{
    const ref_vector base =
        wave->cascade == OB_NO_CASCADE ? site->position : site->on_tile[wave->cascade];
    /* The large terms are reduced first, or their rounding would make f a staircase in the offset,
     * on which Newton's method cannot converge. */
    const double large = wave->kx * base.x + wave->ky * base.y - wave->omega * site->seconds;
    const double turns = rint(large / (2 * M_PI));
    return fma(-turns, 2 * M_PI, large) + wave->phase + wave->kx * (site->shift.x + offset.x) +
           wave->ky * (site->shift.y + offset.y);
}

static void add_wave(ref_point *point, const ob_component *wave, double phase)
{
    const double kx = wave->kx, ky = wave->ky, k = ref_wave_number(wave);
    const double a_cos = wave->amplitude * cos(phase), a_sin = wave->amplitude * sin(phase);
    const double chop = k > 0 ? wave->steepness / k : 0;
    point->field[OB_HEIGHT] += a_cos;
    point->field[OB_DISP_X] -= chop * kx * a_sin;
    point->field[OB_DISP_Y] -= chop * ky * a_sin;
    point->field[OB_SLOPE_X] -= kx * a_sin;
    point->field[OB_SLOPE_Y] -= ky * a_sin;
    point->field[OB_DISP_XX] -= chop * kx * kx * a_cos;
    point->field[OB_DISP_YY] -= chop * ky * ky * a_cos;
    point->field[OB_DISP_XY] -= chop * kx * ky * a_cos;
}

ref_point ref_site_sample(const void *context, ref_vector offset)
{
    const ref_site *site = context;
    ref_point point = {{0}};
    for (size_t i = 0; i < site->list->count; i++) {
        const ob_component *wave = &site->list->items[i];
        add_wave(&point, wave, ref_site_phase(site, wave, offset));
    }
    return point;
}

void ref_components_at(const ob_sea_params *params, const ref_components *list, double x, double y,
                       int64_t ticks, double fields[OB_FIELD_COUNT])
{
    const ref_site site = ref_site_of(params, list, (ref_vector){x, y}, ticks);
    const ref_point point = ref_site_sample(&site, (ref_vector){0, 0});
    for (int field = 0; field < OB_LINEAR_FIELD_COUNT; field++)
        fields[field] = point.field[field];
    fields[OB_JACOBIAN] = ref_point_jacobian(&point);
}
