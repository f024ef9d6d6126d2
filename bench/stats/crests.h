/* The crests of records at a point, and the laws that they are held to: docs/guide/stats.md. */
#pragma once

#include "reference/sea/spectrum.h"

#include <stddef.h>

/* P(crest > c) = exp(-(c/scale)^shape). */
typedef struct {
    double scale, shape; /* m; 1 */
} crest_law;

/* From the continuous spectrum. */
typedef struct {
    double hs, tm01; /* m, s */
    double steepness, ursell;
    bool is_long_crested;
    crest_law rayleigh, forristall;
} crest_laws;

/* The spectrum must not be flat. */
crest_laws crest_laws_of(const ref_spectrum *spectrum);

/* The crest that this share of the waves exceeds. */
double crest_law_height(crest_law law, double share);

enum { CREST_BINS_PER_HS = 1000, CREST_BINS = 4 * CREST_BINS_PER_HS };

/* Integers only, so that tallies add up to the same bits in any order. Start from a zeroed one. */
typedef struct {
    int64_t records, crests;
    int64_t level, square, highest; /* sums over the records, in fixed-point units of Hs */
    int64_t bins[CREST_BINS];
} crest_tally;

/* `heights` is one whole period of a record. False, adding nothing, if it strays beyond any sea of
 * this Hs or is not finite. */
bool crest_tally_add(crest_tally *tally, const double *heights, size_t count, double hs);

/* Means over the records, in m. */
typedef struct {
    double mean_level, hs, highest;
} crest_means;

crest_means crest_tally_means(const crest_tally *tally, double hs);

/* The crest that this share of the waves exceeds; NAN unless 10 do. */
double crest_tally_height(const crest_tally *tally, double share, double hs);
