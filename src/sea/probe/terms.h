/* What a wave is in a design sea: docs/models/design-seas.md. */
#pragma once

#include "sea/probe/design_layout.h"
#include "sea/probe/setup.h"

/* The frequency seen from the moving water. */
double ob_sigma(const ob_design_params *design, const ob_component *wave);

bool ob_is_paired(const ob_design_params *design, const ob_component *wave);
size_t ob_paired_count(const ob_design_params *design, const ob_components *list);

/* The members of the table that are no angle and no remainder. `place` is the wave's own. */
void ob_term_members(const ob_instrument_setup *setup, const ob_component *wave, size_t place,
                     double members[TERM_MEMBERS]);
