/* Shorter lists of waves: docs/models/probe.md. Free `kept` even after a failure. */
#pragma once

#include "params/probe.h"
#include "sea/components.h"

ob_status ob_select_cheap(const ob_components *list, ob_cheap_model model, ob_components *kept,
                          ob_error *error);

/* The waves that a hull feels. */
ob_status ob_select_felt(const ob_sea_params *params, const ob_components *list,
                         const ob_hull_params *hull, ob_components *kept, ob_error *error);
