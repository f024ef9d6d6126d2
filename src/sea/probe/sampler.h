/* Sums over a list of waves at points and times, on a device: docs/models/probe.md and
 * docs/models/design-seas.md. */
#pragma once

#include "sea/probe/setup.h"

typedef struct ob_sampler ob_sampler;

typedef enum {
    OB_READ_PROBES,  /* the theory's ob_probe_fields */
    OB_READ_HEIGHTS, /* the height alone: under `choppy`, that of a point query */
} ob_reading;

/* Copies the setup, whose hull plays no part, and the waves. */
ob_status ob_sampler_create(const ob_instrument_setup *setup, const ob_components *list,
                            ob_reading reading, ob_sampler **sampler, ob_error *error);
void ob_sampler_destroy(ob_sampler **sampler);

/* How many times a read should have. */
size_t ob_sampler_block_times(const ob_sampler *sampler);

/* Whether it reads series that were transformed in time, instead of summing at each sample. */
bool ob_sampler_transforms(const ob_sampler *sampler);

/* `values` is [field][time][site]. The times may come in any order, and a value does not depend on
 * which others are asked. */
ob_status ob_sampler_read(ob_sampler *sampler, const int64_t *ticks, size_t times, double *values,
                          ob_error *error);
