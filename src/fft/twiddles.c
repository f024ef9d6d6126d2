#include "fft/twiddles.h"

#include <math.h>

static void set_turn(double *table, int entry, int numerator, int denominator)
{
    const double angle = 2 * M_PI * numerator / denominator;
    table[2 * entry] = cos(angle);
    table[2 * entry + 1] = sin(angle);
}

void ob_twiddles_roots(int n, double *table)
{
    for (int j = 0; j < n; j++)
        set_turn(table, j, j, n);
}

void ob_twiddles_by_stage(int n, ob_fft_radices radices, double *table)
{
    set_turn(table, 0, 0, 1);
    for (int stage = 0, span = 1; span < n; stage++) {
        const int radix = stage < radices.stages - 1 ? radices.radix : radices.last_radix;
        for (int entry = span; entry < radix * span; entry++)
            set_turn(table, entry, entry / span * (entry % span), radix * span);
        span *= radix;
    }
}
