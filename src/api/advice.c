/* Warnings of seas that look plausible and are not the one that was asked for. The program's own
 * say more, since it has the reference's integrals. */
#include "api/handle.h"
#include "core/memory.h"
#include "sea/system.h"

#include <math.h>
#include <stdlib.h>

#define SHARE_MARGIN 0.05
#define LEAST_RECORD_PEAK_PERIODS 10

/* The variance of all systems, and the peak period of the highest. */
static ob_status measure_spectrum(const ob_sea_params *params, double *m0, double *peak_period,
                                  ob_error *error)
{
    double highest = 0;
    *m0 = *peak_period = 0;
    for (int i = 0; i < params->system_count; i++) {
        ob_resolved_system system;
        OB_TRY(ob_system_resolve(params, &params->systems[i], &system, error));
        *m0 += system.m0;
        if (system.m0 <= highest)
            continue;
        highest = system.m0;
        *peak_period = system.kind == OB_SYSTEM_PHILLIPS
                           ? 2 * M_PI * sqrt(system.wind_length / params->gravity)
                           : 2 * M_PI / system.peak_omega;
    }
    return OB_OK;
}

static ob_status sum_variance(ob_sea *sea, const ob_sea_params *params, double *sum,
                              ob_error *error)
{
    const size_t modes = (size_t)params->n * params->n;
    double *variance = NULL;
    ob_status status = OB_ALLOCATE(variance, modes, error);
    for (int i = 0; i < params->cascades && status == OB_OK; i++) {
        status = ob_sea_read_variance(sea, i, variance, error);
        for (size_t mode = 0; mode < modes; mode++)
            *sum += variance[mode];
    }
    free(variance);
    return status;
}

ob_status ob_api_advise_on_grid(ob_sea *sea, const ob_sea_params *params,
                                const oceanbench_params *caller, ob_error *error)
{
    if (!caller->warn || params->waves == OB_WAVES_GERSTNER)
        return OB_OK;
    double wanted = 0, held = 0, peak_period = 0;
    OB_TRY(measure_spectrum(params, &wanted, &peak_period, error));
    OB_TRY(sum_variance(sea, params, &held, error));
    if (wanted > 0 && fabs(held / wanted - 1) > SHARE_MARGIN)
        ob_warn(&(ob_warnings){caller->warn, caller->warn_context},
                "the grid holds an Hs of %.3g m, and the sea has %.3g m; the command stats says "
                "how to change --tiles, --n or --bands",
                4 * sqrt(held), 4 * sqrt(wanted));
    return OB_OK;
}

ob_status ob_api_advise_on_record(const ob_sea_params *params, double duration,
                                  const ob_warnings *warnings, ob_error *error)
{
    double m0 = 0, peak_period = 0;
    OB_TRY(measure_spectrum(params, &m0, &peak_period, error));
    if (duration < LEAST_RECORD_PEAK_PERIODS * peak_period)
        ob_warn(warnings,
                "a record of %g s has too few frequencies to hold the spectrum's peak: give a "
                "--record-length of %.0f s or more",
                duration, ceil(LEAST_RECORD_PEAK_PERIODS * peak_period));
    return OB_OK;
}
