/* A sea as a list of waves, and its exact sums, as in docs/models/direct-sums.md. */
#pragma once

#include "core/error.h"
#include "params/component.h"
#include "params/fields.h"
#include "params/params.h"

#include <complex.h>
#include <stddef.h>

/* The functions that fill one allocate `items`, for ref_components_free(); on failure they leave
 * it empty. A caller may also point one at waves of its own. */
typedef struct {
    size_t count;
    ob_component *items;
} ref_components;

void ref_components_free(ref_components *list);

/* The ob_wave_count() waves of `params->waves`, which is Gerstner or sines. */
ob_status ref_components_draw(const ob_sea_params *params, ref_components *list, ob_error *error);

/* A record that repeats after `duration` seconds. */
ob_status ref_components_record(const ob_sea_params *params, double duration, ref_components *list,
                                ob_error *error);

/* Every mode that is not zero; `h0` is one mode array a cascade. */
ob_status ref_components_from_h0(const ob_sea_params *params, const double complex *const *h0,
                                 ref_components *list, ob_error *error);

/* The mode array whose transform is this cascade's part of the sum. */
void ref_components_to_h0(const ob_sea_params *params, const ref_components *list, int cascade,
                          double complex *h0);

/* The sum of a^2/2, in m2. */
double ref_components_variance(const ref_components *list);

/* The nine fields of the whole list at the rest position (x, y). */
void ref_components_at(const ob_sea_params *params, const ref_components *list, double x, double y,
                       int64_t ticks, double fields[OB_FIELD_COUNT]);
