#include "reference/sea/probe.h"

#include "params/surface.h"
#include "reference/sea/sums.h"
#include "reference/sea/wave.h"

#include <math.h>

enum { NEWTON_TRIES = 40 };

static ref_vector residual(const ref_query *at)
{
    return (ref_vector){at->offset.x + at->point.field[OB_DISP_X],
                        at->offset.y + at->point.field[OB_DISP_Y]};
}

static double length(ref_vector v)
{
    return hypot(v.x, v.y);
}

static ref_vector newton_step(const ref_query *at)
{
    const double *f = at->point.field, jacobian = ref_point_jacobian(&at->point);
    const ref_vector r = residual(at);
    return (ref_vector){(f[OB_DISP_XY] * r.y - (1 + f[OB_DISP_YY]) * r.x) / jacobian,
                        (f[OB_DISP_XY] * r.x - (1 + f[OB_DISP_XX]) * r.y) / jacobian};
}

/* Moves `query` to the root. At a fold it returns false and leaves it. */
static bool converge(const ref_site *site, ref_query *query)
{
    ref_query best = *query;
    double share = 1;
    for (int i = 0; i < NEWTON_TRIES; i++) {
        if (length(residual(&best)) <= 1e-13 * (1 + length(best.offset)))
            break;
        const ref_vector step = newton_step(&best);
        ref_query tried = {
            .offset = {best.offset.x + share * step.x, best.offset.y + share * step.y}};
        tried.point = ref_site_sample(site, tried.offset);
        if (!(ref_point_min_stretch(&tried.point) > 0))
            return false;
        const bool nearer = length(residual(&tried)) < length(residual(&best));
        if (nearer)
            best = tried;
        share = nearer ? 1 : share / 2;
    }
    if (length(residual(&best)) > 1e-6)
        return false;
    *query = best;
    return true;
}

static void read_surface(const ref_site *site, bool follow, double values[OB_PROBE_FIELD_COUNT])
{
    ref_query query = ref_query_point(ref_site_sample, site, follow ? 0 : OB_QUERY_ITERATIONS);
    values[OB_PROBE_FOLDED] = query.min_stretch < 0 || (!follow && !converge(site, &query));
    values[OB_PROBE_HEIGHT] = query.point.field[OB_HEIGHT];
    values[OB_PROBE_DISP_X] = query.point.field[OB_DISP_X];
    values[OB_PROBE_DISP_Y] = query.point.field[OB_DISP_Y];
    ref_point_normal(&query.point, &values[OB_PROBE_NORMAL_X]);
}

/* The hyperbolic ratios, in exponentials that only decay and that vanish for an infinite depth. */
static void read_flow(const ob_sea_params *params, const ref_site *site, double level,
                      double values[OB_PROBE_FIELD_COUNT])
{
    const double d = params->depth, z = fmax(fmin(level, 0), -d);
    double u = 0, v = 0, w = 0, head = 0, du = 0, dv = 0, dw = 0;
    for (size_t i = 0; i < site->list->count; i++) {
        const ob_component *wave = &site->list->items[i];
        const double k = ref_wave_number(wave), f = ref_site_phase(site, wave, (ref_vector){0, 0});
        if (k == 0)
            continue;
        const double a = wave->amplitude * exp(k * z);
        const double sinh_z = -expm1(-2 * k * (z + d)), cosh_z = 2 - sinh_z;
        const double sinh_d = -expm1(-2 * k * d), cosh_d = 2 - sinh_d;
        const double horizontal = a * wave->omega * cosh_z / sinh_d;
        const double vertical = a * wave->omega * sinh_z / sinh_d;
        u += horizontal * cos(f) * wave->kx / k;
        v += horizontal * cos(f) * wave->ky / k;
        w += vertical * sin(f);
        du += horizontal * wave->omega * sin(f) * wave->kx / k;
        dv += horizontal * wave->omega * sin(f) * wave->ky / k;
        dw -= vertical * wave->omega * cos(f);
        head += a * cosh_z / cosh_d * cos(f);
    }
    values[OB_PROBE_VELOCITY_X] = u;
    values[OB_PROBE_VELOCITY_Y] = v;
    values[OB_PROBE_VELOCITY_Z] = w;
    values[OB_PROBE_ACCELERATION_X] = du;
    values[OB_PROBE_ACCELERATION_Y] = dv;
    values[OB_PROBE_ACCELERATION_Z] = dw;
    values[OB_PROBE_PRESSURE] = OB_WATER_DENSITY * params->gravity * head;
}

void ref_probe_read(const ob_sea_params *params, const ref_components *list, const ob_probe *probe,
                    int64_t ticks, double values[OB_PROBE_FIELD_COUNT])
{
    const ref_site site = ref_site_of(params, list, (ref_vector){probe->x, probe->y}, ticks);
    read_surface(&site, probe->follow, values);
    read_flow(params, &site, probe->z, values);
    values[OB_PROBE_WET] = probe->z <= values[OB_PROBE_HEIGHT];
    values[OB_PROBE_HEIGHT_SECOND] = 0;
}
