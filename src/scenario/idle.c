/* Which wave keys a system ignores. docs/models/open-sea.md gives the order in which they apply. */
#include "scenario/keys.h"

#include <math.h>
#include <string.h>

static bool is_among(const ob_option *key, const char *const *names)
{
    while (*names && strcmp(*names, key->name) != 0)
        names++;
    return *names != NULL;
}

#define IS(key, ...) is_among((key), (const char *const[]){__VA_ARGS__, NULL})

static bool spreading_needs_wind(const ob_wave_system *waves)
{
    return waves->spreading == OB_HASSELMANN ||
           (waves->spreading == OB_MITSUYASU && isnan(waves->spread));
}

static const char *why_idle_in_spreading(const ob_option *key, const ob_wave_system *waves)
{
    if (IS(key, "spread") && waves->spreading != OB_COS2S && waves->spreading != OB_MITSUYASU)
        return "unless spreading is cos2s or mitsuyasu";
    if (IS(key, "from") && waves->spreading == OB_ISOTROPIC)
        return "with isotropic spreading";
    return NULL;
}

static const char *why_idle_with_file(const ob_option *key, const ob_scenario_system *system)
{
    if (IS(key, "spectrum-file", "record", "location", "tail", "hs"))
        return NULL;
    if (!IS(key, "from", "spreading", "spread") &&
        !(IS(key, "wind") && spreading_needs_wind(&system->waves)))
        return "on a spectrum file";
    if (system->measured->table.direction_count > 0)
        return "on a spectrum file that has its own directions";
    return why_idle_in_spreading(key, &system->waves);
}

static const char *why_idle_in_peaked(const ob_option *key, const ob_wave_system *waves)
{
    const bool has_peak = !isnan(waves->tp) || !isnan(waves->peak_wavelength);
    const bool has_level = !isnan(waves->hs) || !isnan(waves->alpha);
    if (IS(key, "sides", "damping"))
        return "unless spectrum is phillips";
    if (IS(key, "gamma") && waves->spectrum == OB_PIERSON_MOSKOWITZ)
        return "on the pm spectrum; use jonswap";
    if (IS(key, "normalise") && (has_level || !isnan(waves->fetch)))
        return "where hs, alpha or fetch sets the level";
    /* A wind of 0 is how a swell is usually written. */
    const bool wind_is_spare = waves->wind > 0 && !spreading_needs_wind(waves);
    if (has_peak && has_level && (IS(key, "fetch") || (IS(key, "wind") && wind_is_spare)))
        return "on a spectrum whose peak and level are both given";
    return why_idle_in_spreading(key, waves);
}

const char *ob_key_why_idle(const ob_option *key, const ob_scenario_system *system)
{
    if (system->measured)
        return why_idle_with_file(key, system);
    if (IS(key, "record", "location", "tail"))
        return "without spectrum-file";
    if (system->waves.spectrum != OB_PHILLIPS)
        return why_idle_in_peaked(key, &system->waves);
    if (IS(key, "tp", "peak-wavelength", "fetch", "gamma", "normalise", "spreading", "spread"))
        return "on the phillips spectrum";
    return NULL;
}
