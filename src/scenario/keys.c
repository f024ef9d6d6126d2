#include "scenario/keys.h"

#include "core/memory.h"
#include "params/ranges.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#define SEA(name, kind, member) OB_OPTION(name, kind, ob_scenario, member)
#define WAVE(name, kind, member) OB_OPTION(name, kind, ob_scenario_system, member)
#define GERSTNER_WAVES OB_AS_TEXT(OB_DEFAULT_GERSTNER_WAVES)
#define SINES OB_AS_TEXT(OB_DEFAULT_SINES)
#define OPTIONAL .word = "auto", .word_value = NAN

const ob_option ob_sea_keys[] = {
    {SEA("n", SIZES, n), .min = OB_MIN_N, .max = OB_MAX_N,
     .help = "samples along a tile, a power of two"},
    {SEA("tiles", REALS, tiles), OB_LENGTH_RANGE, .help = "tile sizes, longest first"},
    {SEA("cascades", INTS, cascades), .min = 1, .max = OB_MAX_CASCADES,
     .help = "how many tiles, else all; beyond the list each is 3/16 of the one before"},
    {SEA("bands", CHOICES, bands), .choices = ob_bands_names,
     .help = "whether cascades share out the wavenumbers, or each holds all that it can"},
    {SEA("band-edge", REAL, sea.band_edge), .min = 0.5, .max = 4096,
     .help = "waves to a tile at which a finer cascade takes over"},
    {SEA("depth", REAL, sea.depth), OB_DEPTH_RANGE, .help = "water depth"},
    {SEA("choppiness", REAL, sea.choppiness), .max = 100,
     .help = "scale of the horizontal displacement"},
    {SEA("gravity", REAL, sea.gravity), OB_GRAVITY_RANGE, .help = "acceleration of gravity"},
    {SEA("surface-tension", REAL, sea.surface_tension), OB_SURFACE_TENSION_RANGE,
     .help = "for capillary dispersion (0.074 in sea water)"},
    {SEA("loop-period", REAL, sea.loop_period), OB_LOOP_PERIOD_RANGE, .word = "none",
     .help = "round the frequencies so that the sea repeats after this time"},
    {SEA("seed", SEED, sea.seed), .help = "64-bit seed of the random amplitudes"},
    {SEA("amplitudes", CHOICE, sea.amplitudes), .choices = ob_amplitudes_names,
     .help = "random amplitudes, or random phases only"},
    {SEA("waves", CHOICES, waves), .choices = ob_waves_names,
     .help = "sum the waves by FFT, or a short list of them directly"},
    {SEA("wave-count", INTS, wave_counts), .min = 1, .max = OB_MAX_WAVES, .doubles = true,
     .help = "how many waves a direct sum has; else " GERSTNER_WAVES " for gerstner and " SINES
             " for sines"},
    {SEA("steepness", REAL, sea.steepness), .max = 1, .help = "k a of each Gerstner wave"},
    {SEA("time", TIMES, time), .units = "s",
     .help = "a value, a list, or start:stop:step with the stop included"},
    {0},
};

static const char *const tail_names[] = {"none", "f5", NULL};

const ob_option ob_wave_keys[] = {
    {WAVE("spectrum", CHOICE, waves.spectrum), .choices = ob_spectrum_names,
     .help = "shape of the spectrum"},
    {WAVE("wind", REAL, waves.wind), .max = 150, .units = "m/s", .help = "wind speed"},
    {WAVE("hs", REAL, waves.hs), .max = OB_MAX_HS, .units = "m", OPTIONAL,
     .help = "significant wave height, else from the wind or the spectrum file"},
    {WAVE("tp", REAL, waves.tp), .min = 0.01, .max = 1000, .units = "s", OPTIONAL,
     .help = "peak period, else from the wind"},
    {WAVE("peak-wavelength", REAL, waves.peak_wavelength), OB_LENGTH_RANGE, OPTIONAL,
     .help = "wavelength at the peak, instead of tp"},
    {WAVE("fetch", REAL, waves.fetch), .min = 1, .max = 1e8, .units = "m", OPTIONAL,
     .help = "distance that the wind has blown over, which sets the peak and the level"},
    {WAVE("alpha", REAL, waves.alpha), .max = 10, OPTIONAL,
     .help = "the spectrum's level constant, instead of hs"},
    {WAVE("gamma", REAL, waves.gamma), .min = 1, .max = 20,
     .help = "peak enhancement of jonswap and tma"},
    {WAVE("normalise", CHOICE, waves.normalise), .choices = ob_normalise_names,
     .help = "scale to the wind's wave height, or keep the spectrum's own alpha"},
    {WAVE("from", REAL, waves.from), OB_BEARING_RANGE,
     .help = "where the waves come from, clockwise from north"},
    {WAVE("spreading", CHOICE, waves.spreading), .choices = ob_spreading_names,
     .help = "distribution over direction"},
    {WAVE("spread", REAL, waves.spread), .max = 200, OPTIONAL,
     .help = "the exponent s of cos2s, or of mitsuyasu at the peak"},
    {WAVE("sides", INT, waves.sides), .min = 1, .max = 2,
     .help = "phillips: downwind waves only, or both ways"},
    {WAVE("damping", REAL, waves.damping), .max = 1000, .units = "m",
     .help = "phillips: length below which waves are damped"},
    {WAVE("spectrum-file", INPUT, spectrum_file),
     .help = "an NDBC, SWAN, CSV, WAVEWATCH III, ERA5 or wavespectra file, instead of spectrum"},
    {WAVE("record", TEXT, record), .value_name = "INDEX|TIME",
     .help = "the file's record, by position from 0 or by ISO time; else the first"},
    {WAVE("location", INT, location), .max = INT_MAX,
     .help = "the file's location, by position from 0; a grid is counted row by row"},
    {WAVE("tail", CHOICE, tail), .choices = tail_names,
     .help = "beyond the file's last frequency: nothing, or a fall as f^-5"},
    {0},
};

const ob_option *ob_key_find(const char *name)
{
    const ob_option *key = ob_option_find(ob_sea_keys, name);
    return key ? key : ob_option_find(ob_wave_keys, name);
}

bool ob_key_is_wave(const ob_option *key)
{
    return ob_option_find(ob_wave_keys, key->name) != NULL;
}

const ob_option *ob_key_rival(const ob_option *key)
{
    static const char *const rivals[][2] = {
        {"tp", "peak-wavelength"}, {"hs", "alpha"}, {"spectrum", "spectrum-file"}};
    for (int i = 0; i < OB_COUNT(rivals); i++)
        for (int side = 0; side < 2; side++)
            if (strcmp(key->name, rivals[i][side]) == 0)
                return ob_key_find(rivals[i][!side]);
    return NULL;
}

ob_scenario ob_scenario_default(void)
{
    const ob_sea_params sea = ob_sea_params_default();
    ob_scenario scenario = {
        .sea = sea,
        .n = {1, {sea.n}},
        .bands = {1, {sea.bands}},
        .waves = {1, {sea.waves}},
        .tiles.count = sea.cascades,
        .time.count = 1,
        .systems = {{.waves = ob_wave_system_default()}},
    };
    memcpy(scenario.tiles.values, sea.tiles, sizeof sea.tiles);
    return scenario;
}
