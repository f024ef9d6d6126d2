#include "stats/crests.h"

#include "stats/theory.h"

#include <math.h>

static const double fixed_unit = 0x1p30;

static bool is_long_crested(const ref_spectrum *spectrum)
{
    for (int i = 0; i < spectrum->system_count; i++) {
        const ref_system *system = &spectrum->systems[i];
        if (!ref_system_is_long_crested(system) ||
            remainder(system->given.from - spectrum->systems[0].given.from, 360) != 0)
            return false;
    }
    return true;
}

/* Forristall (2000) fitted these to second-order simulations in two and in three dimensions. */
crest_laws crest_laws_of(const ref_spectrum *spectrum)
{
    const ref_water *water = &spectrum->systems[0].water;
    const double hs = 4 * sqrt(spectrum->m0);
    const double omega = theory_within(spectrum, THEORY_M1, INFINITY, INFINITY) / spectrum->m0;
    const double k = ref_wavenumber(water, omega);
    const double s = hs * omega * omega / (2 * M_PI * water->gravity);
    const double u = hs / (k * k * pow(water->depth, 3));
    const crest_law plane = {hs * (0.3536 + 0.2892 * s + 0.1060 * u),
                             2 - 2.1597 * s + 0.0968 * u * u};
    const crest_law spread = {hs * (0.3536 + 0.2568 * s + 0.0800 * u),
                              2 - 1.7912 * s - 0.5302 * u + 0.2824 * u * u};
    return (crest_laws){.hs = hs,
                        .tm01 = 2 * M_PI / omega,
                        .steepness = s,
                        .ursell = u,
                        .is_long_crested = is_long_crested(spectrum),
                        .rayleigh = {hs / sqrt(8), 2},
                        .forristall = is_long_crested(spectrum) ? plane : spread};
}

double crest_law_height(crest_law law, double share)
{
    return law.shape > 0 ? law.scale * pow(-log(share), 1 / law.shape) : NAN;
}

/* Once round the record from its lowest sample, so that its ends cut no wave in two. */
static void add_crests(crest_tally *tally, const double *heights, size_t count, size_t lowest,
                       double hs)
{
    double crest = 0;
    for (size_t i = 1; i <= count; i++) {
        const double height = heights[(lowest + i) % count];
        if (height > 0) {
            crest = fmax(crest, height);
        } else if (crest > 0) {
            tally->bins[(int)fmin(crest / hs * CREST_BINS_PER_HS, CREST_BINS - 1)]++;
            tally->crests++;
            crest = 0;
        }
    }
}

bool crest_tally_add(crest_tally *tally, const double *heights, size_t count, double hs)
{
    double level = 0, square = 0, highest = -INFINITY;
    size_t lowest = 0;
    for (size_t i = 0; i < count; i++) {
        if (!(fabs(heights[i]) <= (double)CREST_BINS / CREST_BINS_PER_HS * hs))
            return false;
        level += heights[i] / hs / (double)count;
        square += pow(heights[i] / hs, 2) / (double)count;
        highest = fmax(highest, heights[i] / hs);
        lowest = heights[i] < heights[lowest] ? i : lowest;
    }
    tally->records++;
    tally->level += llround(level * fixed_unit);
    tally->square += llround((square - level * level) * fixed_unit);
    tally->highest += llround(highest * fixed_unit);
    add_crests(tally, heights, count, lowest, hs);
    return true;
}

crest_means crest_tally_means(const crest_tally *tally, double hs)
{
    const double unit = fixed_unit * (double)tally->records;
    return (crest_means){hs * (double)tally->level / unit,
                         4 * hs * sqrt((double)tally->square / unit),
                         hs * (double)tally->highest / unit};
}

double crest_tally_height(const crest_tally *tally, double share, double hs)
{
    double above = share * (double)tally->crests;
    if (above < 10)
        return NAN;
    int bin = CREST_BINS - 1;
    while (bin > 0 && (double)tally->bins[bin] < above)
        above -= (double)tally->bins[bin--];
    return hs * (bin + 1 - above / (double)tally->bins[bin]) / CREST_BINS_PER_HS;
}
