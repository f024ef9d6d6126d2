/* Lists of waves that are given, and what a current and a focus make of a list:
 * docs/models/design-seas.md. */
#pragma once

#include "params/design.h"
#include "sea/components.h"

/* In still water. Free the list even after a failure. */
ob_status ob_components_listed(const ob_sea_params *params, const ob_listed_wave *waves,
                               size_t count, ob_components *list, ob_error *error);

/* The period of which all the frequencies are harmonics, to the digits that files give them, or 0.
 */
ob_status ob_listed_period(const ob_listed_wave *waves, size_t count, double *period,
                           ob_error *error);

/* Puts each frequency exactly on its harmonic, or refuses one that is further off than 0.001 of a
 * step and the rounding of single precision. */
ob_status ob_listed_snap(ob_listed_wave *waves, size_t count, double period, ob_error *error);

/* Gives each wave its length on the current. Returns the share of the expected variance that is
 * blocked; those waves have no amplitude then. */
double ob_components_on_current(const ob_sea_params *params, const ob_design_params *design,
                                ob_components *list);

/* Takes the list's `expected` for the variances, which must not all be 0. */
void ob_components_focus(const ob_focus *focus, ob_components *list);
