/* The first and second orders of a list of waves. */
#include "reference/sea/sums.h"
#include "reference/sea/design.h"
#include "reference/sea/design/term.h"
#include "reference/sea/wave.h"

#include <math.h>

typedef struct {
    const ob_design_params *design;
    double g, depth;
    ref_site site;
} reading;

typedef struct {
    ref_term term;
    double k, sigma;
    bool exists, is_paired;
} free_wave;

static free_wave wave_of(const reading *in, size_t index)
{
    const ob_component *wave = &in->site.list->items[index];
    const ob_design_params *design = in->design;
    const double a = wave->amplitude, k = ref_wave_number(wave);
    const double sigma = wave->omega - wave->kx * design->current_x - wave->ky * design->current_y;
    if (a == 0 || k == 0)
        return (free_wave){0};
    return (free_wave){
        .term = {.kx = wave->kx,
                 .ky = wave->ky,
                 .phase = ref_site_phase(&in->site, wave, (ref_vector){0, 0}),
                 .frequency = wave->omega,
                 .elevation = a,
                 .potential = a * sigma / (k * tanh(k * in->depth)),
                 .pressure = a * in->g},
        .k = k,
        .sigma = sigma,
        .exists = true,
        .is_paired =
            design->theory == OB_THEORY_SECOND_ORDER && sigma <= design->cutoff * REF_PAST_A_TIE,
    };
}

/* The bound wave of the sum, s = 1, or the difference, s = -1, taken `times` over. */
static ref_term pair_term(const reading *in, const free_wave *i, const free_wave *j, int s,
                          double times)
{
    const ref_term *ti = &i->term, *tj = &j->term;
    const double kx = ti->kx + s * tj->kx, ky = ti->ky + s * tj->ky, k = hypot(kx, ky);
    const double ri = i->sigma / sqrt(in->g), rj = j->sigma / sqrt(in->g);
    const double ei = pow(i->k / cosh(i->k * in->depth), 2);
    const double ej = pow(j->k / cosh(j->k * in->depth), 2);
    const double q = ri + s * rj;
    const double m = ti->kx * tj->kx + ti->ky * tj->ky - s * ri * ri * rj * rj;
    const double free_r_squared = k > 0 ? k * tanh(k * in->depth) : 0;
    const double gain = (rj * ei + s * ri * ej + 2 * q * m) / (q * q - free_r_squared);
    const double product = times * ti->elevation * tj->elevation / 4;
    const double potential = product * sqrt(in->g) * gain / (ri * rj);
    return (ref_term){.kx = kx,
                      .ky = ky,
                      .phase = ti->phase + s * tj->phase,
                      .frequency = ti->frequency + s * tj->frequency,
                      .elevation = product * ((q * gain - m) / (ri * rj) + ri * ri + rj * rj),
                      .potential = potential,
                      .pressure = potential * (i->sigma + s * j->sigma)};
}

/* The pair's part of B, which stands in for its difference term. */
static double mean_level_pressure(const reading *in, const free_wave *i, const free_wave *j)
{
    return i->term.elevation * j->term.elevation * cos(i->term.phase - j->term.phase) * in->g *
           i->k / (2 * sinh(2 * i->k * in->depth));
}

static void add_pair(const reading *in, const free_wave *i, const free_wave *j, double times,
                     double z, ref_elevation *surface, ref_flow *flow)
{
    const bool same_vector = i->term.kx == j->term.kx && i->term.ky == j->term.ky;
    if (same_vector)
        flow->pressure += times * mean_level_pressure(in, i, j);
    for (int s = same_vector ? 1 : -1; s <= 1; s += 2) {
        const ref_term term = pair_term(in, i, j, s, times);
        ref_term_add_elevation(&term, surface);
        ref_term_add_flow(&term, z, in->depth, flow);
    }
}

static void add_second_order(const reading *in, double z, ref_elevation *surface, ref_flow *flow)
{
    ref_flow first = {0};
    for (size_t i = 0; i < in->site.list->count; i++) {
        const free_wave one = wave_of(in, i);
        if (!one.is_paired)
            continue;
        ref_term_add_flow(&one.term, z, in->depth, &first);
        for (size_t j = 0; j <= i; j++) {
            const free_wave other = wave_of(in, j);
            if (other.is_paired)
                add_pair(in, &one, &other, i == j ? 1 : 2, z, surface, flow);
        }
    }
    for (int axis = 0; axis < 3; axis++)
        flow->pressure -= first.velocity[axis] * first.velocity[axis] / 2;
}

static void add_first_order_flow(const reading *in, double z, double height, ref_flow *flow)
{
    double level = fmin(z, 0), rise = 0;
    switch (in->design->stretching) {
    case OB_STRETCHING_NONE:
    case OB_STRETCHING_VERTICAL:
        break;
    case OB_STRETCHING_EXTRAPOLATED:
        rise = z - level;
        break;
    case OB_STRETCHING_WHEELER:
        level = (z - height) / (1 + height / in->depth);
        break;
    }
    for (size_t i = 0; i < in->site.list->count; i++) {
        const free_wave wave = wave_of(in, i);
        if (wave.exists)
            ref_term_add_flow(&wave.term, level, in->depth, flow);
        if (wave.is_paired || (wave.exists && in->design->theory == OB_THEORY_LINEAR))
            ref_term_add_rise(&wave.term, rise, in->depth, flow);
    }
}

void ref_design_read(const ob_sea_params *params, const ob_design_params *design,
                     const ref_components *list, const ob_probe *probe, int64_t ticks,
                     double values[OB_PROBE_FIELD_COUNT])
{
    const reading in = {design, params->gravity, params->depth,
                        ref_site_of(params, list, (ref_vector){probe->x, probe->y}, ticks)};
    const double z = fmax(probe->z, -in.depth);
    ref_elevation surface = {0};
    ref_flow flow = {0};
    add_second_order(&in, fmin(z, 0), &surface, &flow);
    const double height_second = surface.height;
    for (size_t i = 0; i < list->count; i++) {
        const free_wave wave = wave_of(&in, i);
        ref_term_add_elevation(&wave.term, &surface);
    }
    const bool wet = ref_report_surface(&surface, z, in.depth, values);
    values[OB_PROBE_HEIGHT_SECOND] = height_second;
    if (!wet || (z > 0 && design->stretching == OB_STRETCHING_NONE))
        return;
    add_first_order_flow(&in, z, surface.height, &flow);
    ref_report_flow(&flow, design->current_x, design->current_y, values);
}

double ref_pair_cutoff(const ob_sea_params *params, const ref_components *list)
{
    return sqrt(2 * params->gravity / (4 * sqrt(ref_components_variance(list))));
}
