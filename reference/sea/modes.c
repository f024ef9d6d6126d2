#include "reference/sea/components.h"
#include "reference/sea/reference.h"

#include <string.h>

ob_status ref_modes(const ob_sea_params *params, int cascade, double *variance, double complex *h0,
                    ob_error *error)
{
    if (params->waves == OB_WAVES_FFT) {
        OB_TRY(ref_variance(params, cascade, variance, error));
        ref_amplitudes(params, cascade, variance, h0);
        return OB_OK;
    }
    ref_components list = {0};
    OB_TRY(ref_components_draw(params, &list, error));
    ref_components_to_h0(params, &list, cascade, h0);
    const int n = params->n;
    memset(variance, 0, (size_t)n * (size_t)n * sizeof *variance);
    for (const ob_component *wave = list.items; wave < list.items + list.count; wave++)
        if (wave->cascade == cascade)
            variance[(wave->m + n / 2) * n + wave->n + n / 2] +=
                wave->amplitude * wave->amplitude / 2;
    ref_components_free(&list);
    return OB_OK;
}
