#include "sea/ensemble/tally.h"

#include <math.h>

/* A sum of this size from every member still fits in 63 bits. A true one is near 3 N^2 < 2^28. */
#define LARGEST_SUM 0x1p36

double ob_fixed_sum_value(ob_fixed_sum sum)
{
    return (double)sum.whole + ldexp((double)sum.fraction, -32);
}

static void add_fixed(ob_fixed_sum *sum, double value)
{
    sum->whole += (int64_t)trunc(value);
    sum->fraction += llround(ldexp(value - trunc(value), 32));
}

int64_t ob_member_crests(const ob_member *member)
{
    int64_t crests = 0;
    for (int i = 0; i < OB_CREST_BINS; i++)
        crests += member->crest_bins[i];
    return crests;
}

bool ob_tally_add(ob_tally *tally, const ob_member *member)
{
    for (int i = 0; i < OB_MOMENTS; i++)
        if (!(fabs(member->elevation[i]) < LARGEST_SUM && member->crest[i] < LARGEST_SUM))
            return false;
    tally->members++;
    tally->samples += member->samples;
    tally->crests += ob_member_crests(member);
    for (int i = 0; i < OB_MOMENTS; i++) {
        add_fixed(&tally->elevation[i], member->elevation[i]);
        add_fixed(&tally->crest[i], member->crest[i]);
    }
    add_fixed(&tally->variance_squares, pow(member->elevation[1] / (double)member->samples, 2));
    for (int i = 0; i < OB_ELEVATION_BINS; i++)
        tally->elevation_bins[i] += member->elevation_bins[i];
    for (int i = 0; i < OB_CREST_BINS; i++)
        tally->crest_bins[i] += member->crest_bins[i];
    return true;
}
