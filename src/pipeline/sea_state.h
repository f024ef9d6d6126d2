/* A sea as our shaders read it: docs/reference/shaders.md. */
#pragma once

#include "core/error.h"
#include "ocean_state.h"
#include "params/params.h"

#include <stddef.h>

/* With the usual foam. */
ob_status ob_shader_state(const ob_sea_params *sea, ocean_state *state, ob_error *error);
ob_status ob_shader_sea(const ob_sea_params *sea, ocean_sea_block *block, ob_error *error);

size_t ob_shader_spectra_bytes(const ob_sea_params *sea);
void ob_shader_spectra(const ob_sea_params *sea, uint32_t *words);
