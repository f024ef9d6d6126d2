/* Lists of waves that are given, carried by a current, or focused. */
#include "core/complex.h"
#include "reference/sea/design.h"
#include "reference/sea/dispersion.h"
#include "reference/sea/wave.h"

#include <math.h>

ob_status ref_components_listed(const ob_sea_params *params, const ob_listed_wave *waves,
                                size_t count, ref_components *list, ob_error *error)
{
    const ref_water water = ref_water_of(params);
    OB_TRY(ref_components_create(count, list, error));
    for (size_t i = 0; i < count; i++) {
        const double k = ref_wavenumber(&water, waves[i].omega);
        ob_component *wave = &list->items[i];
        *wave = ref_free_wave(params, k * cos(waves[i].heading), k * sin(waves[i].heading));
        wave->omega = ref_looped_omega(waves[i].omega, params->loop_period);
        wave->amplitude = waves[i].amplitude;
        wave->phase = waves[i].phase;
    }
    return OB_OK;
}

ob_status ref_components_regular(const ob_sea_params *params, ob_regular_wave wave,
                                 ref_components *list, ob_error *error)
{
    const ob_listed_wave listed = {.omega = 2 * M_PI / wave.period,
                                   .amplitude = wave.height / 2,
                                   .heading =
                                       (270 - fmod(params->systems[0].from, 360)) * M_PI / 180};
    return ref_components_listed(params, &listed, 1, list, error);
}

/* 0 for a blocked wave. sigma(k) + k U is concave, so Newton's method climbs to the least root from
 * any k below it, and passes the top only if there is none. */
static double wavenumber_on_current(const ref_water *water, double omega, double following)
{
    double k = ref_wavenumber(water, omega);
    while (ref_omega(water, k) + k * following > omega)
        k /= 2;
    for (int i = 0; i < 200; i++) {
        const double slope = ref_group_speed(water, k) + following;
        if (!(slope > 0))
            return 0;
        const double step = (omega - ref_omega(water, k) - k * following) / slope;
        k += step;
        if (step < 1e-15 * k)
            break;
    }
    return k;
}

void ref_components_on_current(const ob_sea_params *params, const ob_design_params *design,
                               ref_components *list)
{
    const ref_water water = ref_water_of(params);
    for (ob_component *wave = list->items; wave < list->items + list->count; wave++) {
        const double before = ref_wave_number(wave);
        const double shift = wave->kx * design->current_x + wave->ky * design->current_y;
        if (shift == 0)
            continue;
        const double k = wavenumber_on_current(&water, wave->omega, shift / before);
        if (k == 0) {
            wave->amplitude = 0;
            continue;
        }
        wave->kx *= k / before;
        wave->ky *= k / before;
        wave->steepness = params->choppiness * ref_coth_kd(&water, k);
    }
}

static double variance_of(const ob_component *wave)
{
    return wave->amplitude * wave->amplitude / 2;
}

/* f at the focus, less the wave's own phase. */
static double travel_to(const ob_focus *focus, const ob_component *wave)
{
    return wave->kx * focus->x + wave->ky * focus->y - wave->omega * focus->time;
}

/* c at the focus, of the sea that the crest is set into. */
static double complex background(const ob_focus *focus, const ob_component *wave)
{
    if (!focus->is_constrained)
        return 0;
    return wave->amplitude * cexp(I * (travel_to(focus, wave) + wave->phase));
}

void ref_components_focus(const ref_components *expected, const ob_focus *focus,
                          ref_components *list)
{
    double m0 = 0, m2 = 0, height = 0, rate = 0;
    for (size_t i = 0; i < list->count; i++) {
        const ob_component *wave = &list->items[i];
        m0 += variance_of(&expected->items[i]);
        m2 += variance_of(&expected->items[i]) * wave->omega * wave->omega;
        height += creal(background(focus, wave));
        rate += wave->omega * cimag(background(focus, wave));
    }
    for (size_t i = 0; m2 > 0 && i < list->count; i++) {
        ob_component *wave = &list->items[i];
        const double complex c = background(focus, wave) +
                                 variance_of(&expected->items[i]) *
                                     CMPLX((focus->crest - height) / m0, -rate * wave->omega / m2);
        wave->amplitude = cabs(c);
        wave->phase = remainder(carg(c) - travel_to(focus, wave), 2 * M_PI);
    }
}
