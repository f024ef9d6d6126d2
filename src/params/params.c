#include "params/params.h"

#include <math.h>
#include <stddef.h>

const char *const ob_waves_names[] = {"fft", "gerstner", "sines", NULL};
const char *const ob_bands_names[] = {"split", "overlap", NULL};
const char *const ob_amplitudes_names[] = {"gaussian", "fixed", NULL};
const char *const ob_spectrum_names[] = {"phillips", "pm", "jonswap", "tma", NULL};
const char *const ob_normalise_names[] = {"hs", "none", NULL};
const char *const ob_spreading_names[] = {"cos2",    "cos2s",     "mitsuyasu", "hasselmann",
                                          "donelan", "isotropic", "none",      NULL};

ob_wave_system ob_wave_system_default(void)
{
    return (ob_wave_system){
        .spectrum = OB_JONSWAP,
        .wind = 9,
        .hs = NAN,
        .tp = NAN,
        .peak_wavelength = NAN,
        .fetch = NAN,
        .alpha = NAN,
        .gamma = 3.3,
        .from = 270,
        .spread = NAN,
        .sides = 2,
    };
}

void ob_tiles_continue(double tiles[OB_MAX_CASCADES], int given)
{
    for (int i = given; i < OB_MAX_CASCADES; i++)
        tiles[i] = tiles[i - 1] * 3 / 16;
}

ob_sea_params ob_sea_params_default(void)
{
    ob_sea_params params = {
        .n = 256,
        .cascades = 3,
        .tiles = {512, 96, 18},
        .band_edge = 6,
        .depth = INFINITY,
        .choppiness = 1,
        .gravity = OB_DEFAULT_GRAVITY,
        .seed = 1,
        .steepness = 0.06,
        .system_count = 1,
        .systems = {ob_wave_system_default()},
    };
    ob_tiles_continue(params.tiles, params.cascades);
    return params;
}

int ob_wave_count(const ob_sea_params *params)
{
    switch (params->waves) {
    case OB_WAVES_FFT:
        break;
    case OB_WAVES_GERSTNER:
        return params->wave_count > 0 ? params->wave_count : OB_DEFAULT_GERSTNER_WAVES;
    case OB_WAVES_SINES:
        return params->wave_count > 0 ? params->wave_count : OB_DEFAULT_SINES;
    }
    return 0;
}
