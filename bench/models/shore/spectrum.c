/* An incident series as a sum of waves. */
#include "core/memory.h"
#include "models/shore/maker.h"

#include <complex.h>
#include <fftw3.h>
#include <stdlib.h>

/* The straight lines between a record's samples have harmonics, which must not fold back. */
enum { SAMPLES_A_PERIOD = 16, SAMPLES_A_ROW = 2, MOST_SAMPLES = 1 << 24 };

static int by_amplitude(const void *left, const void *right)
{
    const shore_wave *a = left, *b = right;
    if (a->amplitude != b->amplitude)
        return a->amplitude < b->amplitude ? 1 : -1;
    return (a->omega > b->omega) - (a->omega < b->omega);
}

/* Half a bin's turn moves every frequency off 0, where a wave would have no length. */
static void resample(const ob_level_series *series, double start, double step, int count,
                     double complex *samples)
{
    for (int n = 0, row = 0; n < count; n++) {
        const double time = start + n * step;
        while (row + 2 < series->count && series->times[row + 1] < time)
            row++;
        const double share =
            (time - series->times[row]) / (series->times[row + 1] - series->times[row]);
        const double level =
            series->levels[row] + share * (series->levels[row + 1] - series->levels[row]);
        samples[n] = share < 0 || share > 1 ? 0 : level * cexp(I * M_PI * n / count);
    }
}

ob_status shore_list_series_waves(const ob_level_series *series, double highest_omega, double calm,
                                  shore_wave **waves, size_t *count, double *variance,
                                  ob_error *error)
{
    const double last = series->times[series->count - 1], length = fmax(last, 0) + 3 * calm;
    const double needed = fmax(SAMPLES_A_PERIOD * length * highest_omega / (2 * M_PI),
                               fmin(SAMPLES_A_ROW * series->count, MOST_SAMPLES));
    if (needed > MOST_SAMPLES)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the incident series ends at %g s, too late for the wave maker; cut it down "
                       "to the times of the run",
                       last);
    const int size = 1 << (int)ceil(log2(needed));
    *count = (size_t)(length * highest_omega / (2 * M_PI) + 0.5);
    OB_TRY(OB_ALLOCATE(*waves, *count + 1, error));
    double complex *samples = NULL;
    OB_TRY(OB_ALLOCATE(samples, size, error));
    fftw_plan plan =
        fftw_plan_dft_1d(size, samples, samples, FFTW_BACKWARD, FFTW_ESTIMATE | FFTW_UNALIGNED);
    resample(series, -calm, length / size, size, samples);
    fftw_execute(plan);
    fftw_destroy_plan(plan);

    *variance = 0;
    for (size_t m = 0; m < (size_t)size / 2; m++) {
        const double omega = 2 * M_PI * ((double)m + 0.5) / length,
                     amplitude = 2 * cabs(samples[m]) / size;
        *variance += amplitude * amplitude / 2;
        if (m < *count)
            (*waves)[m] = (shore_wave){amplitude, omega, .phase = carg(samples[m]) - omega * calm};
    }
    free(samples);
    qsort(*waves, *count, sizeof **waves, by_amplitude);
    return OB_OK;
}
