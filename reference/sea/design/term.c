#include "reference/sea/design/term.h"

#include "params/params.h"

#include <math.h>
#include <string.h>

/* In exponentials that vanish for an infinite depth. */
ref_decay ref_decay_at(double k, double z, double depth)
{
    if (k == 0)
        return (ref_decay){1, 0};
    const double scale = exp(k * z) / (1 + exp(-2 * k * depth));
    const double sinh_part = -expm1(-2 * k * (z + depth));
    return (ref_decay){scale * (2 - sinh_part), scale * sinh_part};
}

void ref_term_add_elevation(const ref_term *term, ref_elevation *sum)
{
    sum->height += term->elevation * cos(term->phase);
    sum->slope_x -= term->elevation * term->kx * sin(term->phase);
    sum->slope_y -= term->elevation * term->ky * sin(term->phase);
}

static void add_flow(const ref_term *term, double k, ref_decay decay, ref_flow *sum)
{
    const double cosine = cos(term->phase), sine = sin(term->phase), w = term->frequency;
    const double along = term->potential * decay.c, up = term->potential * k * decay.s;
    sum->velocity[0] += along * term->kx * cosine;
    sum->velocity[1] += along * term->ky * cosine;
    sum->velocity[2] += up * sine;
    sum->acceleration[0] += along * w * term->kx * sine;
    sum->acceleration[1] += along * w * term->ky * sine;
    sum->acceleration[2] -= up * w * cosine;
    sum->pressure += term->pressure * decay.c * cosine;
}

void ref_term_add_flow(const ref_term *term, double z, double depth, ref_flow *sum)
{
    const double k = hypot(term->kx, term->ky);
    add_flow(term, k, ref_decay_at(k, z, depth), sum);
}

void ref_term_add_rise(const ref_term *term, double rise, double depth, ref_flow *sum)
{
    const double k = hypot(term->kx, term->ky);
    const ref_decay at_rest = ref_decay_at(k, 0, depth);
    add_flow(term, k, (ref_decay){rise * k * at_rest.s, rise * k * at_rest.c}, sum);
}

bool ref_report_surface(const ref_elevation *surface, double z, double depth,
                        double values[OB_PROBE_FIELD_COUNT])
{
    const double length = hypot(1, hypot(surface->slope_x, surface->slope_y));
    const bool wet = z <= surface->height && surface->height > -depth;
    memset(values, 0, sizeof *values * OB_PROBE_FIELD_COUNT);
    values[OB_PROBE_HEIGHT] = surface->height;
    values[OB_PROBE_NORMAL_X] = -surface->slope_x / length;
    values[OB_PROBE_NORMAL_Y] = -surface->slope_y / length;
    values[OB_PROBE_NORMAL_Z] = 1 / length;
    values[OB_PROBE_WET] = wet;
    return wet;
}

void ref_report_flow(const ref_flow *flow, double current_x, double current_y,
                     double values[OB_PROBE_FIELD_COUNT])
{
    const double current[3] = {current_x, current_y, 0};
    for (int axis = 0; axis < 3; axis++) {
        values[OB_PROBE_VELOCITY_X + axis] = flow->velocity[axis] + current[axis];
        values[OB_PROBE_ACCELERATION_X + axis] = flow->acceleration[axis];
    }
    values[OB_PROBE_PRESSURE] = OB_WATER_DENSITY * flow->pressure;
}
