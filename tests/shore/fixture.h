/* A small beach with its child, and verification as `verify --model shore` does it. */
#ifndef OB_TESTS_SHORE_FIXTURE_H
#define OB_TESTS_SHORE_FIXTURE_H

#include "models/shore/checks.h"
#include "params/shore_presets/presets.h"
#include "sea/fixture.h"

/* The case lasts until the next call. */
ob_shore_params *fixture_preset(ob_shore_preset preset, double coarsen);

/* The rows last until the next call. */
const check_rows *fixture_check(const ob_shore_params *params, ob_shore_config config,
                                double until);

#endif
