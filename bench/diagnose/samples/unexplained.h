/* What can still be measured of a channel for which no hypothesis holds. */
#pragma once

#include "diagnose/result.h"
#include "diagnose/samples/outcome.h"

/* `plain` is the comparison with a right port, and `nearest` fits the strong modes best. `height`
 * is what held for the height, or NULL. */
ob_status dg_report_unexplained(dg_port *port, int channel, const dg_outcome *plain,
                                const dg_hypothesis *nearest, const dg_outcome *height,
                                dg_result *result, ob_error *error);

/* Names what an approximate outcome leaves, unless that is too little to matter. */
ob_status dg_report_remainder(dg_port *port, int channel, const dg_outcome *outcome,
                              dg_result *result, ob_error *error);
