/* Sums over members of an ensemble. They are all integers, so any split of the members, added in
 * any order, gives the same bits. Heights are in units of sigma. */
#pragma once

#include "params/surface.h"

/* With this many the sums stay far from overflow at any N. */
enum { OB_MAX_MEMBERS = 100000000 };

/* whole + fraction/2^32. The fraction is never carried, so that adding is word by word. */
typedef struct {
    int64_t whole, fraction;
} ob_fixed_sum;

double ob_fixed_sum_value(ob_fixed_sum sum);

/* Start from a zeroed one. */
typedef struct {
    int64_t members, samples, crests;
    ob_fixed_sum elevation[OB_MOMENTS], crest[OB_MOMENTS]; /* of the first to fourth powers */
    ob_fixed_sum variance_squares; /* of the square of each member's mean square */
    int64_t elevation_bins[OB_ELEVATION_BINS], crest_bins[OB_CREST_BINS];
} ob_tally;

/* Two tallies are merged by adding them as arrays of this many int64_t, as MPI_SUM does. */
enum { OB_TALLY_WORDS = sizeof(ob_tally) / sizeof(int64_t) };

/* One member, as the device reduces it. */
typedef struct {
    int64_t samples;
    double elevation[OB_MOMENTS], crest[OB_MOMENTS]; /* sums of the first to fourth powers */
    uint32_t elevation_bins[OB_ELEVATION_BINS], crest_bins[OB_CREST_BINS];
} ob_member;

int64_t ob_member_crests(const ob_member *member);

/* False, with nothing added, if the member is not finite or absurdly high. */
bool ob_tally_add(ob_tally *tally, const ob_member *member);
