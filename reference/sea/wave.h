/* Making components, for the files that fill lists. */
#pragma once

#include "reference/sea/components.h"

/* A factor that moves a wavenumber off an edge, so that rounding does not choose its side. */
#define REF_PAST_A_TIE (1 + 0x1p-30)

/* A list of `count` zeroed waves. */
ob_status ref_components_create(size_t count, ref_components *list, ob_error *error);

/* The wave of this wave vector, not zero, or of this mode. Its amplitude and phase are left 0. */
ob_component ref_free_wave(const ob_sea_params *params, double kx, double ky);
ob_component ref_lattice_wave(const ob_sea_params *params, int cascade, int n, int m);

double ref_wave_number(const ob_component *wave);

/* Whether its wavelength is at least this, in m. */
bool ref_wave_is_as_long_as(const ob_component *wave, double wavelength);
