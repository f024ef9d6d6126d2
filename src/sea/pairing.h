/* Which fields share the fused plan's transforms along x, and which planes feed them. */
#pragma once

#include "sea/layout.h"

typedef struct {
    int pair_count, plane_count;
    field_pair pairs[MAX_PAIRS]; /* by their even fields, so that disp_xy follows xx and yy */
} ob_pairing;

/* The fewest planes that give a set of fields. */
ob_pairing ob_pairing_choose(unsigned fields);

/* The field whose spectrum a pair's only plane holds; NO_FIELD if it has two planes. */
int ob_pair_base(const field_pair *pair);

/* The planes' values have an rms of at most about `scale`. */
fused_terms ob_pairing_terms(const ob_pairing *pairing, const ob_field_gains *gains, double scale);
