/* Lists of waves, and their conversion to and from mode arrays. */
#include "core/memory.h"
#include "reference/sea/dispersion.h"
#include "reference/sea/reference.h"
#include "reference/sea/wave.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

ob_status ref_components_create(size_t count, ref_components *list, ob_error *error)
{
    *list = (ref_components){0};
    OB_TRY(OB_ALLOCATE(list->items, count ? count : 1, error));
    list->count = count;
    return OB_OK;
}

void ref_components_free(ref_components *list)
{
    free(list->items);
    *list = (ref_components){0};
}

double ref_wave_number(const ob_component *wave)
{
    return sqrt(wave->kx * wave->kx + wave->ky * wave->ky);
}

bool ref_wave_is_as_long_as(const ob_component *wave, double wavelength)
{
    return ref_wave_number(wave) * wavelength <= 2 * M_PI * REF_PAST_A_TIE;
}

ob_component ref_free_wave(const ob_sea_params *params, double kx, double ky)
{
    const ref_water water = ref_water_of(params);
    ob_component wave = {.kx = kx, .ky = ky, .cascade = OB_NO_CASCADE};
    const double k = ref_wave_number(&wave);
    wave.steepness = params->choppiness * ref_coth_kd(&water, k);
    wave.omega = ref_looped_omega(ref_omega(&water, k), params->loop_period);
    return wave;
}

ob_component ref_lattice_wave(const ob_sea_params *params, int cascade, int n, int m)
{
    if (n == 0 && m == 0)
        return (ob_component){.cascade = cascade};
    const double dk = ref_mode_spacing(params, cascade);
    ob_component wave = ref_free_wave(params, n * dk, m * dk);
    wave.cascade = cascade;
    wave.n = n;
    wave.m = m;
    return wave;
}

ob_status ref_components_from_h0(const ob_sea_params *params, const double complex *const *h0,
                                 ref_components *list, ob_error *error)
{
    const int size = params->n;
    size_t count = 0;
    for (int cascade = 0; cascade < params->cascades; cascade++)
        for (int i = 0; i < size * size; i++)
            count += h0[cascade][i] != 0;
    OB_TRY(ref_components_create(count, list, error));
    ob_component *wave = list->items;
    for (int cascade = 0; cascade < params->cascades; cascade++)
        for (int i = 0; i < size * size; i++) {
            if (h0[cascade][i] == 0)
                continue;
            *wave = ref_lattice_wave(params, cascade, i % size - size / 2, i / size - size / 2);
            wave->amplitude = 2 * cabs(h0[cascade][i]);
            wave->phase = carg(h0[cascade][i]);
            wave++;
        }
    return OB_OK;
}

void ref_components_to_h0(const ob_sea_params *params, const ref_components *list, int cascade,
                          double complex *h0)
{
    const int size = params->n;
    memset(h0, 0, sizeof *h0 * size * size);
    for (size_t i = 0; i < list->count; i++) {
        const ob_component *wave = &list->items[i];
        if (wave->cascade == cascade)
            h0[(wave->m + size / 2) * size + wave->n + size / 2] +=
                wave->amplitude / 2 * cexp(I * wave->phase);
    }
}

double ref_components_variance(const ref_components *list)
{
    long double sum = 0;
    for (size_t i = 0; i < list->count; i++)
        sum += list->items[i].amplitude * list->items[i].amplitude / 2;
    return (double)sum;
}
