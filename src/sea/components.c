#include "sea/components.h"

#include "core/memory.h"
#include "sea/dispersion.h"
#include "sea/internal.h"

#include <math.h>
#include <stdlib.h>

ob_status ob_components_allocate(size_t count, ob_components *list, ob_error *error)
{
    OB_TRY(ob_host_require(count * (sizeof *list->items + sizeof *list->expected), error));
    OB_TRY(OB_ALLOCATE(list->items, count + 1, error));
    OB_TRY(OB_ALLOCATE(list->expected, count + 1, error));
    list->count = count;
    return OB_OK;
}

void ob_components_free(ob_components *list)
{
    free(list->items);
    free(list->expected);
    *list = (ob_components){0};
}

ob_component ob_component_on_lattice(const ob_sea_params *params, int cascade, int n, int m)
{
    const double dk = ob_mode_spacing(params, cascade), k = sqrt(n * n + m * m) * dk;
    return (ob_component){.kx = n * dk,
                          .ky = m * dk,
                          .steepness = params->choppiness / ob_tanh_kd(params, k),
                          .omega = ob_evolution_omega(params, k),
                          .cascade = cascade,
                          .n = n,
                          .m = m};
}

/* A list with no items is only counted. */
static ob_status list_modes(ob_sea *sea, double complex *h0, double *variance, ob_components *list,
                            ob_error *error)
{
    const int size = sea->params.n;
    list->count = 0;
    for (int cascade = 0; cascade < sea->params.cascades; cascade++) {
        OB_TRY(ob_sea_read_h0(sea, cascade, h0, error));
        OB_TRY(ob_sea_read_variance(sea, cascade, variance, error));
        for (int i = 0; i < size * size; i++) {
            if (h0[i] != 0 && list->items) {
                ob_component *wave = &list->items[list->count];
                *wave = ob_component_on_lattice(&sea->params, cascade, i % size - size / 2,
                                                i / size - size / 2);
                wave->amplitude = 2 * cabs(h0[i]);
                wave->phase = carg(h0[i]);
                list->expected[list->count] = variance[i];
            }
            list->count += h0[i] != 0;
        }
    }
    return OB_OK;
}

ob_status ob_components_of_sea(ob_sea *sea, ob_components *list, ob_error *error)
{
    if (sea->params.waves != OB_WAVES_FFT)
        return ob_components_draw(&sea->params, list, error);
    double complex *h0 = ob_calloc(ob_sea_samples(sea), sizeof *h0, error);
    double *variance = ob_calloc(ob_sea_samples(sea), sizeof *variance, error);
    ob_status status = OB_NO_MEMORY_UNLESS(h0 && variance);
    if (status == OB_OK)
        status = list_modes(sea, h0, variance, list, error);
    if (status == OB_OK)
        status = ob_components_allocate(list->count, list, error);
    if (status == OB_OK)
        status = list_modes(sea, h0, variance, list, error);
    free(h0);
    free(variance);
    return status;
}

double ob_components_variance(const ob_components *list)
{
    double total = 0;
    for (size_t i = 0; i < list->count; i++)
        total += pow(list->items[i].amplitude, 2) / 2;
    return total;
}

double ob_components_steepness(const ob_components *list)
{
    double total = 0;
    for (const ob_component *wave = list->items; wave < list->items + list->count; wave++)
        total += wave->steepness * hypot(wave->kx, wave->ky) * wave->amplitude;
    return total;
}

double ob_components_excursion(const ob_components *list)
{
    double total = 0;
    for (size_t i = 0; i < list->count; i++)
        total += pow(list->items[i].steepness * list->items[i].amplitude, 2) / 2;
    return sqrt(total);
}
