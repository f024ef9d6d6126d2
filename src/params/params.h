/* What describes one sea. This is all that the kernels and the reference share, so it holds no
 * formula; docs/models/open-sea.md says what each value means. SI units. NAN stands for "not
 * given". */
#pragma once

#include "core/times.h"

#include <stdbool.h>
#include <stdint.h>

enum { OB_MIN_N = 16, OB_MAX_N = 8192, OB_MAX_CASCADES = 8, OB_MAX_SYSTEMS = 8 };
enum { OB_MAX_HERTZ = 4096 }; /* of the shortest wave on a device */
enum { OB_MAX_WAVES = 65536 };

/* The defaults that are needed beyond ob_sea_params_default(). */
#define OB_DEFAULT_GERSTNER_WAVES 8
#define OB_DEFAULT_SINES 48
#define OB_DEFAULT_GRAVITY 9.81
#define OB_DEFAULT_COS2S_SPREAD 10

#define OB_WATER_DENSITY 1025.0

/* Each side turns these into formulas in a switch without a default, so that a new value does not
 * compile until both have its own. */
typedef enum { OB_WAVES_FFT, OB_WAVES_GERSTNER, OB_WAVES_SINES } ob_waves;
typedef enum { OB_BANDS_SPLIT, OB_BANDS_OVERLAP } ob_bands;
typedef enum { OB_AMPLITUDES_GAUSSIAN, OB_AMPLITUDES_FIXED } ob_amplitudes;
typedef enum { OB_PHILLIPS, OB_PIERSON_MOSKOWITZ, OB_JONSWAP, OB_TMA } ob_spectrum;
typedef enum { OB_NORMALISE_HS, OB_NORMALISE_NONE } ob_normalise;
typedef enum {
    OB_COS2,
    OB_COS2S,
    OB_MITSUYASU,
    OB_HASSELMANN,
    OB_DONELAN,
    OB_ISOTROPIC,
    OB_LONG_CRESTED, /* in a list of waves only: no grid can hold it */
} ob_spreading;

/* Users' names for the values above, each list ending in NULL. */
extern const char *const ob_waves_names[];
extern const char *const ob_bands_names[],
    *const ob_amplitudes_names[], *const ob_spectrum_names[], *const ob_normalise_names[],
                                                                  *const ob_spreading_names[];

/* A measured or modelled spectrum: linear between its knots on both axes, and zero below the first
 * frequency. The readers have already added the zero knots that close its ends and its sector. */
typedef struct {
    int frequency_count; /* 2 or more */
    int direction_count; /* 0 when the system's spreading applies, else 2 or more */
    double *frequency;   /* Hz, ascending, not negative */
    double
        *direction; /* degrees clockwise from north, coming from; ascending in [0, 360), periodic */
    double *density; /* [frequency] in m2/Hz, or [frequency][direction] in m2/Hz/degree */
    bool tail;       /* beyond the last frequency the density falls as f^-5, else it is zero */
} ob_spectrum_table;

typedef struct {
    ob_spectrum spectrum;
    const ob_spectrum_table *table; /* borrowed; replaces `spectrum` unless NULL */
    double wind;
    double hs, tp, peak_wavelength, fetch, alpha; /* each may be NAN */
    double gamma;
    ob_normalise normalise;
    double from;
    ob_spreading spreading;
    double spread;  /* s of cos2s, or of mitsuyasu at the peak; may be NAN */
    int sides;      /* Phillips: 1 or 2 */
    double damping; /* Phillips: l */
} ob_wave_system;

typedef struct {
    int n;
    int cascades;
    double tiles[OB_MAX_CASCADES]; /* longest first; all are filled, whatever `cascades` is */
    ob_bands bands;
    double band_edge;
    double depth; /* INFINITY for deep water */
    double choppiness;
    double gravity;
    double surface_tension; /* N/m; 0 for pure gravity waves */
    double loop_period;     /* a whole number of ticks, in s; 0 for none */
    uint64_t seed;
    ob_amplitudes amplitudes;
    ob_waves waves;
    int wave_count;   /* of a direct sum; 0 for its default */
    double steepness; /* Gerstner: k a of each wave, for up to 8 waves */
    int system_count;
    ob_wave_system systems[OB_MAX_SYSTEMS];
} ob_sea_params;

ob_wave_system ob_wave_system_default(void);
ob_sea_params ob_sea_params_default(void);

/* Makes each tile from number `given` on 3/16 of the one before. */
void ob_tiles_continue(double tiles[OB_MAX_CASCADES], int given);

/* `wave_count` with its default filled in; 0 for the FFT. */
int ob_wave_count(const ob_sea_params *params);
