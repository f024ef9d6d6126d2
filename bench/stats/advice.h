/* Warnings, each with its remedy, about a sea that its grid cannot hold or that is too steep. */
#pragma once

#include "core/error.h"
#include "params/params.h"

/* `represented` is the sum of V over all cascades, in m2. */
ob_status advise_on_sea(const ob_sea_params *params, double represented,
                        const ob_warnings *warnings, ob_error *error);

/* For a record of `duration` seconds, which has no grid. */
ob_status advise_on_record(const ob_sea_params *params, double duration,
                           const ob_warnings *warnings, ob_error *error);
