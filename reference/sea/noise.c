#include "reference/sea/noise.h"

#include "reference/sea/philox.h"
#include "reference/sea/reference.h"

#include <math.h>

double complex ref_xi(ob_amplitudes amplitudes, uint32_t r0, uint32_t r1)
{
    const double u1 = ((r0 >> 8) + 1) * 0x1p-24, u2 = (r1 >> 8) * 0x1p-24;
    double radius = NAN;
    switch (amplitudes) {
    case OB_AMPLITUDES_GAUSSIAN:
        radius = sqrt(-2 * log(u1));
        break;
    case OB_AMPLITUDES_FIXED:
        radius = M_SQRT2;
        break;
    }
    return radius * (cos(2 * M_PI * u2) + I * sin(2 * M_PI * u2));
}

/* The counter holds signed mode numbers, so a wave keeps its noise when N changes. */
static ref_philox_block mode_words(const ob_sea_params *params, int cascade, int index)
{
    const int n = index % params->n - params->n / 2, m = index / params->n - params->n / 2;
    const ref_philox_block counter = {{(uint32_t)n, (uint32_t)m, (uint32_t)cascade, 0}};
    return ref_philox(counter, params->seed);
}

void ref_noise(const ob_sea_params *params, int cascade, uint32_t *words)
{
#pragma omp parallel for
    for (int i = 0; i < params->n * params->n; i++) {
        const ref_philox_block r = mode_words(params, cascade, i);
        words[2 * i] = r.word[0];
        words[2 * i + 1] = r.word[1];
    }
}

void ref_amplitudes(const ob_sea_params *params, int cascade, const double *variance,
                    double complex *h0)
{
#pragma omp parallel for
    for (int i = 0; i < params->n * params->n; i++) {
        h0[i] = 0;
        if (variance[i] == 0)
            continue;
        const ref_philox_block r = mode_words(params, cascade, i);
        h0[i] = ref_xi(params->amplitudes, r.word[0], r.word[1]) * (sqrt(variance[i]) / 2);
    }
}
