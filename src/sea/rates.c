/* Each mode's frequency and depth factor. They are made on the host, because no fp32 frequency
 * can hold a phase for long. */
#include "core/memory.h"
#include "sea/dispersion.h"
#include "sea/internal.h"

#include <math.h>
#include <stdlib.h>

/* A rate is 2^52 times the frequency, and has 64 bits. */
#define RATE_SCALE 0x1p52

typedef union {
    uint64_t fixed;
    double omega;
} rate;

ob_status ob_rates_check(const ob_sea_params *params, ob_error *error)
{
    const double corner = M_SQRT2 * params->n / 2 * ob_mode_spacing(params, params->cascades - 1);
    const double hertz = ob_evolution_omega(params, corner) / (2 * M_PI);
    if (hertz < OB_MAX_HERTZ)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT,
                   "the shortest wave would have %.0f Hz and the limit is %d: lower --n or "
                   "--cascades, or lengthen --tiles",
                   hertz, OB_MAX_HERTZ);
}

static void fill_cascade(const ob_sea *sea, int cascade, rate *rates, double *reaches)
{
    const ob_sea_params *params = &sea->params;
    const int half = params->n / 2;
    const double dk = ob_mode_spacing(params, cascade);
#pragma omp parallel for if (half >= 256)
    for (int n = 0; n < half; n++) {
        for (int m = 0; m <= half; m++) {
            const double radius = sqrt(n * n + m * m), k = radius * dk;
            const long double hertz = ob_mode_hertz(params, cascade, n, m);
            const size_t slot = ob_sea_slot(sea, half + 1, n, m);
            if (ob_sea_is_double(sea))
                rates[slot].omega = (double)(2 * M_PI * hertz);
            else
                rates[slot].fixed = (uint64_t)(hertz * RATE_SCALE + 0.5);
            reaches[slot] = radius > 0 ? 1 / (radius * ob_tanh_kd(params, k)) : 0;
        }
    }
}

ob_status ob_rates_write(ob_sea *sea, ob_error *error)
{
    const size_t half = (size_t)sea->params.n / 2, count = half * (half + 1);
    rate *rates = ob_calloc(count, sizeof *rates, error);
    double *reaches = ob_calloc(count, sizeof *reaches, error);
    ob_status status = OB_NO_MEMORY_UNLESS(rates && reaches);
    for (int cascade = 0; cascade < sea->params.cascades && status == OB_OK; cascade++) {
        fill_cascade(sea, cascade, rates, reaches);
        const size_t first = cascade * count;
        status = ob_buffer_write(sea->device, &sea->buffers[OB_RATES], first * sizeof *rates,
                                 count * sizeof *rates, rates, error);
        if (status == OB_OK)
            status = ob_buffer_write_reals(sea->device, &sea->buffers[OB_REACHES], first, count,
                                           reaches, ob_sea_is_double(sea), error);
    }
    free(rates);
    free(reaches);
    sea->has_rates = status == OB_OK;
    return status;
}
