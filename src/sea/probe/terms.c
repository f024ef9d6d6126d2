#include "sea/probe/terms.h"

#include <math.h>

double ob_sigma(const ob_design_params *design, const ob_component *wave)
{
    return wave->omega - wave->kx * design->current_x - wave->ky * design->current_y;
}

bool ob_is_paired(const ob_design_params *design, const ob_component *wave)
{
    return design->theory == OB_THEORY_SECOND_ORDER && wave->amplitude != 0 &&
           ob_sigma(design, wave) <= design->cutoff * (1 + 0x1p-30);
}

size_t ob_paired_count(const ob_design_params *design, const ob_components *list)
{
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++)
        count += ob_is_paired(design, &list->items[i]);
    return count;
}

void ob_term_members(const ob_instrument_setup *setup, const ob_component *wave, size_t place,
                     double members[TERM_MEMBERS])
{
    const double g = setup->params->gravity, k = hypot(wave->kx, wave->ky);
    const double sigma = ob_sigma(&setup->design, wave), kd = k * setup->params->depth;
    const double column = -expm1(-2 * kd); /* 1 - G */
    members[TERM_KX] = wave->kx;
    members[TERM_KY] = wave->ky;
    members[TERM_K] = k;
    members[TERM_OMEGA] = wave->omega;
    members[TERM_AMPLITUDE] = wave->amplitude;
    members[TERM_POTENTIAL] = wave->amplitude * sigma / (k * column);
    members[TERM_PRESSURE] = OB_WATER_DENSITY * g * wave->amplitude / (2 - column);
    members[TERM_EXPANDED] = setup->design.theory == OB_THEORY_LINEAR;
    if (setup->stream) {
        members[TERM_POTENTIAL] = setup->stream->potentials[place] / (2 - column);
        members[TERM_PRESSURE] = OB_WATER_DENSITY * sigma * members[TERM_POTENTIAL];
    }
    if (ob_is_paired(&setup->design, wave)) {
        const double root = sigma / sqrt(g);
        members[TERM_ROOT] = root;
        members[TERM_EXCESS] = pow(k / cosh(kd), 2) / root;
        members[TERM_PAIRED] = wave->amplitude / root;
        members[TERM_EXPANDED] = 1;
    }
}
