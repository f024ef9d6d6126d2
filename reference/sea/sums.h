/* Exact sums of a list of waves round one position, at one time. */
#pragma once

#include "reference/sea/components.h"
#include "reference/sea/geometry.h"

typedef struct {
    const ref_components *list; /* borrowed */
    double seconds;
    ref_vector position;
    ref_vector on_tile[OB_MAX_CASCADES]; /* the position modulo each tile */
    ref_vector shift;                    /* added to every offset; 0 at first */
} ref_site;

ref_site ref_site_of(const ob_sea_params *params, const ref_components *list, ref_vector position,
                     int64_t ticks);

/* f of one wave. */
double ref_site_phase(const ref_site *site, const ob_component *wave, ref_vector offset);

/* A ref_sampler, whose context is a ref_site. */
ref_point ref_site_sample(const void *context, ref_vector offset);
