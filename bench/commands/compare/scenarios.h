/* Whether two files are about one sea. */
#pragma once

#include "scenario/scenario.h"

/* OB_BAD_INPUT, with the keys that differ, unless the seas and their instants are the same. A
 * system's name and the place of a spectrum file are no difference; the spectrum itself is. */
ob_status compare_scenarios(const ob_scenario *old, const ob_scenario *new, ob_error *error);
