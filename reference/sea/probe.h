/* Gauges, buoys and cheap models by exact sums, as in docs/models/probe.md. Each call runs on one
 * core, and any number may run at once. */
#pragma once

#include "params/probe.h"
#include "reference/sea/components.h"

void ref_probe_read(const ob_sea_params *params, const ref_components *list, const ob_probe *probe,
                    int64_t ticks, double values[OB_PROBE_FIELD_COUNT]);

/* The waves that a cheap model keeps, for ref_components_free(). */
ob_status ref_cheap_components(const ref_components *list, ob_cheap_model model,
                               ref_components *kept, ob_error *error);
