#include "io/spectra/bins.h"

#include "core/memory.h"
#include "params/ranges.h"

#include <math.h>
#include <stdlib.h>

/* Far beyond any sea or wave tank, but short of the usual fill values and of overflow. */
#define MAX_FREQUENCY 1000.0
#define MAX_DENSITY 1e6
#define MIN_FREQUENCY_STEP 1e-9

ob_status ob_bins_allocate(ob_bins *bins, int frequencies, const ob_cursor *cursor, ob_error *error)
{
    if (frequencies < 2 || frequencies > OB_MAX_FREQUENCIES)
        return OB_FAIL_AT(cursor, error, "a spectrum needs from 2 to %d frequencies, not %d",
                          OB_MAX_FREQUENCIES, frequencies);
    bins->frequency_count = frequencies;
    OB_TRY(OB_ALLOCATE(bins->frequency, frequencies, error));
    return OB_ALLOCATE(bins->density, frequencies, error);
}

ob_status ob_bins_add_directions(ob_bins *bins, int directions, const ob_cursor *cursor,
                                 ob_error *error)
{
    if (directions > OB_MAX_DIRECTIONS || bins->frequency_count * directions > OB_MAX_BINS)
        return OB_FAIL_AT(
            cursor, error,
            "%d frequencies by %d directions are too many: the limits are %d directions "
            "and %d densities",
            bins->frequency_count, directions, OB_MAX_DIRECTIONS, OB_MAX_BINS);
    bins->direction_count = directions;
    OB_TRY(OB_ALLOCATE(bins->direction, directions, error));
    free(bins->density);
    return OB_ALLOCATE(bins->density, bins->frequency_count * directions, error);
}

int ob_bins_columns(const ob_bins *bins)
{
    return bins->direction_count ? bins->direction_count : 1;
}

ob_status ob_bins_add_moments(ob_bins *bins, ob_error *error)
{
    OB_TRY(OB_ALLOCATE(bins->moments, bins->frequency_count, error));
    for (int i = 0; i < bins->frequency_count; i++)
        bins->moments[i] = (ob_moments){NAN, NAN, NAN, NAN};
    return OB_OK;
}

void ob_bins_free(ob_bins *bins)
{
    free(bins->frequency);
    free(bins->direction);
    free(bins->density);
    free(bins->moments);
    *bins = (ob_bins){0};
}

bool ob_bins_take_lone_direction(ob_bins *bins, double *from)
{
    double lone = NAN;
    for (int i = 0; bins->moments && i < bins->frequency_count; i++) {
        if (bins->density[i] <= 0)
            continue;
        lone = isnan(lone) ? bins->moments[i].alpha1 : lone;
        if (bins->moments[i].r1 != 1 || remainder(bins->moments[i].alpha1 - lone, 360) != 0)
            return false;
    }
    if (isnan(lone))
        return false;
    *from = lone - 360 * floor(lone / 360);
    free(bins->moments);
    bins->moments = NULL;
    return true;
}

ob_status ob_check_frequency(const ob_cursor *cursor, const double *frequency, int index,
                             ob_error *error)
{
    const double value = frequency[index];
    if (!(value >= 0 && value <= MAX_FREQUENCY))
        return OB_FAIL_AT(cursor, error, "a frequency must be from 0 to %g Hz, not %g",
                          MAX_FREQUENCY, value);
    const double sense = index > 0 && frequency[1] < frequency[0] ? -1 : 1;
    if (index > 0 && sense * (value - frequency[index - 1]) < MIN_FREQUENCY_STEP)
        return OB_FAIL_AT(cursor, error,
                          "the frequencies must be in order and not repeat, but %g Hz follows "
                          "%g Hz",
                          value, frequency[index - 1]);
    return OB_OK;
}

ob_status ob_check_density(const ob_cursor *cursor, double density, ob_error *error)
{
    if (!(fabs(density) <= MAX_DENSITY))
        return OB_FAIL_AT(cursor, error,
                          "a density of %g is beyond any sea (the limit is %g): is it a fill "
                          "value, or in other units?",
                          density, MAX_DENSITY);
    return OB_OK;
}

ob_status ob_check_direction(const ob_cursor *cursor, double degrees, ob_error *error)
{
    if (!(fabs(degrees) <= OB_MAX_BEARING))
        return OB_FAIL_AT(cursor, error, "a direction must be from -%d to %d degrees, not %g",
                          OB_MAX_BEARING, OB_MAX_BEARING, degrees);
    return OB_OK;
}

ob_status ob_r1_from_spread(const ob_cursor *cursor, double degrees, double *r1, ob_error *error)
{
    /* The spread is sqrt(2 (1 - r1)), so an isotropic sea has 81.03 degrees. */
    if (!(degrees >= 0 && degrees <= 82))
        return OB_FAIL_AT(cursor, error,
                          "a directional spread must be from 0 to 81 degrees, not %g", degrees);
    *r1 = fmax(0, 1 - pow(degrees * M_PI / 180, 2) / 2);
    return OB_OK;
}
