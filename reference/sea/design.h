/* The linear, second-order and stream-function theories by exact sums, as in
 * docs/models/design-seas.md. Each call runs on one core, and any number may run at once. */
#pragma once

#include "params/probe.h"
#include "reference/sea/components.h"

/* A list in still water, for ref_components_free(). */
ob_status ref_components_listed(const ob_sea_params *params, const ob_listed_wave *waves,
                                size_t count, ref_components *list, ob_error *error);
ob_status ref_components_regular(const ob_sea_params *params, ob_regular_wave wave,
                                 ref_components *list, ob_error *error);

/* Gives each wave the length that it has on the design's current, or no amplitude if blocked. */
void ref_components_on_current(const ob_sea_params *params, const ob_design_params *design,
                               ref_components *list);

/* `expected` has the variances, as a^2/2: for a record, the same one with fixed amplitudes and on
 * the same current. Otherwise it is `list` itself. */
void ref_components_focus(const ref_components *expected, const ob_focus *focus,
                          ref_components *list);

/* The default cut-off, in rad/s. */
double ref_pair_cutoff(const ob_sea_params *params, const ref_components *list);

/* Under `linear` or `second-order`. The second costs about 0.1 us for each square of the count of
 * paired waves. */
void ref_design_read(const ob_sea_params *params, const ob_design_params *design,
                     const ref_components *list, const ob_probe *probe, int64_t ticks,
                     double values[OB_PROBE_FIELD_COUNT]);

enum { REF_STREAM_MOST_HARMONICS = 64 };

/* Needs no destroying. Its arrays are indexed by harmonic. */
typedef struct {
    int harmonics;
    double depth;
    double travel_x, travel_y; /* the unit vector e */
    double current_x, current_y;
    double omega, k;
    double speed;                                    /* c, through the water */
    double bernoulli;                                /* R - c^2/2 */
    double elevation[REF_STREAM_MOST_HARMONICS + 1]; /* A, with the last one halved */
    double potential[REF_STREAM_MOST_HARMONICS + 1]; /* B */
} ref_stream;

/* OB_BAD_INPUT, with the breaking limit in the message, for a wave that is too high. */
ob_status ref_stream_solve(const ob_sea_params *params, const ob_design_params *design,
                           ob_regular_wave wave, ref_stream *stream, ob_error *error);

void ref_stream_read(const ref_stream *stream, const ob_probe *probe, int64_t ticks,
                     double values[OB_PROBE_FIELD_COUNT]);
