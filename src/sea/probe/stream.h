/* A steep regular wave by the Fourier method of Rienecker and Fenton (1981):
 * docs/models/design-seas.md. */
#pragma once

#include "params/design.h"
#include "sea/components.h"

enum { OB_MAX_HARMONICS = 64 };

typedef struct {
    double potentials[OB_MAX_HARMONICS]; /* B of each harmonic, from the first on, m2/s */
    double bernoulli;                    /* R - c^2/2, m2/s2 */
} ob_stream_wave;

/* `linear` is the wave of linear theory that has the height, period and heading, on the design's
 * current. `harmonics` gets those of the surface; free it even after a failure. A wave that is too
 * high is OB_BAD_INPUT, with the breaking limit in the message. */
ob_status ob_stream_solve(const ob_sea_params *params, const ob_design_params *design,
                          const ob_component *linear, ob_stream_wave *wave,
                          ob_components *harmonics, ob_error *error);

/* The height of the highest wave of that length. */
double ob_breaking_height(double wavelength, double depth);
