/* Seas on the device for the tests of stats. Each test is a process of its own. */
#pragma once

#include "stats/budget.h"
#include "support/test.h"

/* The default sea at N = 64. */
ob_sea_params fixture_params(void);

/* Opened at the first call. */
ob_device *fixture_device(void);

/* One sea is kept and brought to that state; it is borrowed until the next call. */
ob_sea *fixture_sea(const ob_sea_params *params);

/* At time 0, with the default foam threshold. */
budget fixture_budget(const ob_sea_params *params);

/* Gives the tests time to build kernels, and closes the device after each. */
void fixture_prepare(TCase *tests);
