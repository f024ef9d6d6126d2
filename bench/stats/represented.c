/* What the device's V holds: the expectation over all seeds. */
#include "core/memory.h"
#include "sea/dispersion.h"
#include "stats/budget.h"

#include <math.h>
#include <stdlib.h>

/* A mean resultant shorter than this is rounding: the sea has no direction. */
#define LEAST_RESULTANT 1e-4
#define NORMAL_975 1.959963984540054

/* Sums of V, each with its own weight. */
typedef struct {
    double m0, m1, m2, east, north;
    double mss, divergence;      /* k^2, and (k coth kd)^2 */
    double with_self, with_twin; /* V(k), and V(-k) */
} mode_sums;

static void add_modes(const ob_sea_params *params, int cascade, const double *variance,
                      mode_sums *sums)
{
    const int size = params->n, half = size / 2;
    const double dk = ob_mode_spacing(params, cascade);
    const double *centre = variance + half * size + half;
    for (int m = 1 - half; m < half; m++) {
        for (int n = 1 - half; n < half; n++) {
            const double v = centre[m * size + n];
            if (v == 0)
                continue;
            const double radius = sqrt(n * n + m * m), k = radius * dk;
            const double omega = ob_evolution_omega(params, k), reach = k / ob_tanh_kd(params, k);
            sums->m0 += v;
            sums->m1 += v * omega;
            sums->m2 += v * omega * omega;
            sums->east += v * n / radius;
            sums->north += v * m / radius;
            sums->mss += v * k * k;
            sums->divergence += v * reach * reach;
            sums->with_self += v * v;
            sums->with_twin += v * centre[-m * size - n];
        }
    }
}

/* To first order J - 1 is the divergence of the displacement, which is Gaussian. */
static void fill_row(const ob_sea_params *params, const mode_sums *sums, double foam_threshold,
                     budget_row *row)
{
    const double sd = params->choppiness * sqrt(sums->divergence);
    row->variance.represented = sums->m0;
    row->mss.represented = sums->mss;
    row->jacobian.sd_predicted = sd;
    row->jacobian.foam_coverage_predicted =
        sd > 0 ? erfc((1 - foam_threshold) / (sd * M_SQRT2)) / 2 : foam_threshold > 1;
}

/* A snapshot's variance is nearly gamma distributed, and so its cube root nearly normal. */
static double hs_quantile(const budget *book, double deviations)
{
    const double third = book->variance_scatter / 3;
    return book->hs_represented * pow(fmax(1 - third * third + deviations * third, 0), 1.5);
}

static void fill_sea(const ob_sea_params *params, const mode_sums *sums, budget *book)
{
    /* With fixed amplitudes only the beating of opposed waves changes a snapshot's variance. */
    const bool is_fixed =
        params->amplitudes == OB_AMPLITUDES_FIXED || params->waves != OB_WAVES_FFT;
    const double m0 = sums->m0, scatter = sqrt((is_fixed ? 0 : sums->with_self) + sums->with_twin);
    book->hs_represented = book->total.hs_cumulative = 4 * sqrt(m0);
    book->hs_coarse = book->cascades[params->cascades > 1 ? params->cascades - 2 : 0].hs_cumulative;
    book->variance_scatter = m0 > 0 ? scatter / m0 : 0;
    book->hs_low = hs_quantile(book, -NORMAL_975);
    book->hs_high = hs_quantile(book, NORMAL_975);
    book->tm01 = sums->m1 > 0 ? 2 * M_PI * m0 / sums->m1 : 0;
    book->tm02 = sums->m2 > 0 ? 2 * M_PI * sqrt(m0 / sums->m2) : 0;
    const double resultant = m0 > 0 ? fmin(hypot(sums->east, sums->north) / m0, 1) : 0;
    book->from_mean = resultant > LEAST_RESULTANT ? budget_from(sums->east, sums->north) : NAN;
    book->directional_spread = m0 > 0 ? sqrt(2 * (1 - resultant)) * 180 / M_PI : 0;
}

static ob_status add_cascades(ob_sea *sea, const ob_sea_params *params, double *variance,
                              budget *book, ob_error *error)
{
    mode_sums all = {0};
    for (int i = 0; i < params->cascades; i++) {
        OB_TRY(ob_sea_read_variance(sea, i, variance, error));
        mode_sums own = {0};
        add_modes(params, i, variance, &own);
        all = (mode_sums){
            all.m0 + own.m0,
            all.m1 + own.m1,
            all.m2 + own.m2,
            all.east + own.east,
            all.north + own.north,
            all.mss + own.mss,
            all.divergence + own.divergence,
            all.with_self + own.with_self,
            all.with_twin + own.with_twin,
        };
        fill_row(params, &own, book->foam_threshold, &book->cascades[i]);
        book->cascades[i].hs_cumulative = 4 * sqrt(all.m0);
    }
    fill_row(params, &all, book->foam_threshold, &book->total);
    fill_sea(params, &all, book);
    return OB_OK;
}

ob_status budget_add_represented(ob_sea *sea, const ob_sea_params *params, budget *book,
                                 ob_error *error)
{
    double *variance = NULL;
    OB_TRY(OB_ALLOCATE(variance, (size_t)params->n * (size_t)params->n, error));
    const ob_status status = add_cascades(sea, params, variance, book, error);
    free(variance);
    return status;
}
