/* The height's power in rings of whole radius, beside what the claimed spectrum gives. */
#pragma once

#include "diagnose/physics/survey.h"

/* Over free modes. The squares give the scatter of the sum. */
typedef struct {
    double sum, squares;
} dg_powers;

typedef struct {
    double count;
    double complex axis; /* the sum of the power times exp(2 i theta) */
    dg_powers measured, wanted;
    double at_centres; /* what is wanted of a port that does not average over a cell */
    dg_powers sectors[2][DG_SECTORS];
} dg_ring;

typedef struct {
    dg_survey *survey;
    dg_ring *rings;
    int first, last;          /* that hold waves */
    int inner, outer;         /* that are whole, and not cut by the edge of a band */
    double from, wanted_from; /* degrees: the lines along which the short waves run */
} dg_rings;

/* Of the height that is in hand, whose modes `waves` borrows. Free `rings` also after a failure. */
ob_status dg_measure_rings(dg_survey *survey, dg_rings *all, dg_waves *waves, ob_error *error);

/* Holds the measured powers to the wanted ones, and names what differs. The cascades are taken to
 * have one formula. Their surveys' planes are not used. */
ob_status dg_judge_spectra(const dg_rings *cascades, int count, ob_error *error);

/* Likewise by direction, for one cascade. Fills in the octaves' and the band's expected figures. */
void dg_judge_spreading(const dg_rings *all);

/* How many standard deviations a mean of exponential powers is from 1, beyond the slack. */
static inline double dg_surprise(double ratio, double modes, double slack)
{
    ratio = ratio > 1 ? fmax(1, ratio / (1 + slack)) : fmin(1, ratio * (1 + slack));
    return sqrt(2 * modes * (ratio - 1 - log(ratio)));
}

/* Beyond this a surprise is a fault. */
#define DG_SIGMAS 5.0
