#include "stats/advice.h"

#include "params/ranges.h"
#include "stats/budget.h"
#include "stats/theory.h"

#include <math.h>
#include <stdio.h>

#define SHARE_MARGIN 0.05
#define LEAST_PEAK_WAVELENGTHS 2.5
#define AMPLE_PEAK_WAVELENGTHS 4
#define LEAST_LOOP_PEAK_PERIODS 2.5
#define LEAST_RECORD_PEAK_PERIODS 10
#define STEEPEST 0.03

enum { REMEDY_SIZE = 256 };

static double peak_wavelength(const ref_system *system)
{
    return system->m0 > 0 ? 2 * M_PI / budget_peak_wavenumber(system) : 0;
}

static double longest_peak_wavelength(const ref_spectrum *spectrum)
{
    double longest = 0;
    for (int i = 0; i < spectrum->system_count; i++)
        longest = fmax(longest, peak_wavelength(&spectrum->systems[i]));
    return longest;
}

/* A further tile in front of the present ones, which keeps the short waves. */
static void suggest_longer_tile(const ob_sea_params *params, const ref_spectrum *spectrum,
                                char remedy[REMEDY_SIZE])
{
    const double ample = AMPLE_PEAK_WAVELENGTHS * longest_peak_wavelength(spectrum);
    snprintf(remedy, REMEDY_SIZE, "start --tiles with a longer tile, of %g m or more",
             fmin(exp2(ceil(log2(fmax(ample, 1.5 * params->tiles[0])))), OB_MAX_LENGTH));
}

/* Three ways to reach so far that under 1 % is lost above the grid. */
static void suggest_finer_grid(const ob_sea_params *params, const ref_spectrum *spectrum,
                               char remedy[REMEDY_SIZE])
{
    const double reach = (params->n - 1) * M_PI / params->tiles[params->cascades - 1];
    double finer = 2;
    while (finer < 0x1p40 &&
           theory_within(spectrum, THEORY_VARIANCE, finer * reach, INFINITY) < 0.99 * spectrum->m0)
        finer *= 2;
    const int cascades = params->cascades + (int)ceil(log(finer) / log(16.0 / 3));
    int used = snprintf(remedy, REMEDY_SIZE, "end --tiles with a tile of %.3g m or less",
                        fmax(params->tiles[params->cascades - 1] / finer, OB_MIN_LENGTH));
    if (cascades <= OB_MAX_CASCADES)
        used += snprintf(remedy + used, REMEDY_SIZE - used, ", or use --cascades %d", cascades);
    if (params->n * finer <= OB_MAX_N)
        snprintf(remedy + used, REMEDY_SIZE - used, ", or use --n %.0f", params->n * finer);
}

/* Names the largest entry of the budget that explains the share, and its remedy. */
static const char *diagnose(const ob_sea_params *params, const ref_spectrum *spectrum,
                            double represented, char remedy[REMEDY_SIZE])
{
    budget book = {0};
    budget_add_wanted(params, spectrum, &book);
    const budget_account *total = &book.total.variance;
    const double below = book.cascades[0].variance.lost_below, between = total->lost_below - below;
    const double miss = represented - total->wanted;
    const double sampling = miss + total->lost_below + total->lost_above - total->counted_twice;
    if (miss > 0 && total->counted_twice > sampling) {
        snprintf(remedy, REMEDY_SIZE, "use --bands split");
        return "cascades that overlap count the same waves twice";
    }
    const double largest = fmax(fmax(below, between), fmax(total->lost_above, -sampling));
    if (miss < 0 && largest == total->lost_above) {
        suggest_finer_grid(params, spectrum, remedy);
        return "the rest is in waves too short for the finest tile";
    }
    if (miss < 0 && largest == between) {
        snprintf(remedy, REMEDY_SIZE, "raise --n, or put another tile between them in --tiles");
        return "the rest falls between two tiles that are too unlike in size";
    }
    if (params->waves == OB_WAVES_SINES && (miss > 0 || largest != below)) {
        snprintf(remedy, REMEDY_SIZE, "raise --n, or use --waves fft");
        return "the sines do not span the spectrum";
    }
    suggest_longer_tile(params, spectrum, remedy);
    return miss < 0 && largest == below ? "the rest is in waves too long for the longest tile"
                                        : "the modes lie too far apart to sample the spectrum";
}

static void advise_on_steepness(const ref_spectrum *spectrum, const ob_warnings *warnings)
{
    for (int i = 0; i < spectrum->system_count; i++) {
        const ref_system *system = &spectrum->systems[i];
        const double steepness = budget_steepness(system), excess = sqrt(steepness / STEEPEST);
        if (steepness > STEEPEST)
            ob_warn(warnings,
                    "wave system %d has a steepness 5 kp^2 m0 of %.3g, and real seas stay under "
                    "%g: lower --hs to %.3g m, or lengthen the peak to %.3g m",
                    i + 1, steepness, STEEPEST, 0.99 * 4 * sqrt(system->m0) / excess,
                    1.01 * peak_wavelength(system) * excess);
    }
}

/* A loop moves a frequency by up to half a turn a loop, and stops any that is lower than that. */
static void advise_on_loop(const ob_sea_params *params, const ref_spectrum *spectrum,
                           const ob_warnings *warnings)
{
    const double peak_period = theory_peak_period(spectrum);
    if (params->loop_period > 0 && params->loop_period < LEAST_LOOP_PEAK_PERIODS * peak_period)
        ob_warn(warnings,
                "the loop spans %.2f peak periods, so the main waves run at the wrong speed or "
                "stand still: raise --loop-period to %.0f s or more",
                params->loop_period / peak_period, ceil(LEAST_LOOP_PEAK_PERIODS * peak_period));
}

ob_status advise_on_sea(const ob_sea_params *params, double represented,
                        const ob_warnings *warnings, ob_error *error)
{
    ref_spectrum spectrum;
    OB_TRY(ref_spectrum_init(params, &spectrum, error));
    if (spectrum.m0 == 0 || params->waves == OB_WAVES_GERSTNER)
        return OB_OK;
    char remedy[REMEDY_SIZE];
    if (fabs(represented / spectrum.m0 - 1) > SHARE_MARGIN) {
        const char *cause = diagnose(params, &spectrum, represented, remedy);
        ob_warn(warnings, "the grid holds %.1f %% of the sea's variance; %s: %s",
                100 * represented / spectrum.m0, cause, remedy);
    }
    const double spans = params->tiles[0] / longest_peak_wavelength(&spectrum);
    if (spans < LEAST_PEAK_WAVELENGTHS) {
        suggest_longer_tile(params, &spectrum, remedy);
        ob_warn(warnings,
                "the longest tile spans %.2f peak wavelengths, and under %g bends the mean "
                "direction: %s",
                spans, LEAST_PEAK_WAVELENGTHS, remedy);
    }
    advise_on_steepness(&spectrum, warnings);
    advise_on_loop(params, &spectrum, warnings);
    return OB_OK;
}

ob_status advise_on_record(const ob_sea_params *params, double duration,
                           const ob_warnings *warnings, ob_error *error)
{
    ref_spectrum spectrum;
    OB_TRY(ref_spectrum_init(params, &spectrum, error));
    if (spectrum.m0 == 0)
        return OB_OK;
    const double least = LEAST_RECORD_PEAK_PERIODS * theory_peak_period(&spectrum);
    if (duration < least)
        ob_warn(warnings,
                "a record of %g s has too few frequencies to hold the spectrum's peak: lengthen "
                "--time to %.0f s or more, or --record-length if that is set",
                duration, ceil(least));
    advise_on_steepness(&spectrum, warnings);
    advise_on_loop(params, &spectrum, warnings);
    return OB_OK;
}
