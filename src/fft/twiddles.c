#include "fft/twiddles.h"

#include "core/memory.h"

#include <math.h>
#include <stdlib.h>

static void set_turn(double *table, int entry, int numerator, int denominator)
{
    const double angle = 2 * M_PI * numerator / denominator;
    table[2 * entry] = cos(angle);
    table[2 * entry + 1] = sin(angle);
}

/* The butterfly that work-item k % items takes in its turn k / items. */
static int in_runs(int k, ob_fft_radices radices)
{
    const int item = k % radices.items, turn = k / radices.items, run = radices.adjacent;
    return (turn / run * radices.items + item) * run + turn % run;
}

static void fill_by_stage(int n, ob_fft_radices radices, double *table)
{
    set_turn(table, 0, 0, 1);
    for (int stage = 0, span = 1; span < n; stage++) {
        const int radix = stage < radices.stages - 1 ? radices.radix : radices.last_radix;
        for (int entry = span; entry < radix * span; entry++) {
            const int k = entry % span;
            set_turn(table, entry, entry / span * (radix * span == n ? in_runs(k, radices) : k),
                     radix * span);
        }
        span *= radix;
    }
}

ob_status ob_twiddles_write(ob_device *device, const ob_buffer *buffer, size_t first, int n,
                            const ob_fft_radices *radices, bool as_double, ob_error *error)
{
    double *table = NULL;
    OB_TRY(OB_ALLOCATE(table, 2 * n, error));
    if (radices)
        fill_by_stage(n, *radices, table);
    else
        for (int j = 0; j < n; j++)
            set_turn(table, j, j, n);
    const ob_status status =
        ob_buffer_write_reals(device, buffer, first, 2 * n, table, as_double, error);
    free(table);
    return status;
}
