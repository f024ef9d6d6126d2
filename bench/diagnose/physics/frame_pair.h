/* What pairs of frames say of the dispersion relation and of the direction of travel.
 *
 * With H = a exp(-i omega t) + b exp(+i omega t), the product H(t + dt) conj H(t) has the
 * imaginary part -(|a|^2 - |b|^2) sin(omega dt) exactly. Its real part is the mean power times
 * cos(omega dt), exactly for a one-sided sea, and otherwise on average. */
#pragma once

#include "diagnose/physics/survey.h"

enum { DG_ALL_OCTAVES = -1 };

typedef struct {
    dg_mode mode;
    int octave;
    double copies;       /* how many modes of its octave it stands for */
    double omega;        /* by the claimed dispersion relation */
    double phase;        /* omega dt */
    double power;        /* the mean of the two frames */
    double weight;       /* the power over its ring's, so that short waves count too */
    double complex turn; /* the product over the power */
    double noise;        /* the share of the power that may be rounding */
} dg_mode_turn;

typedef struct {
    dg_survey *survey;
    double seconds;
    int count;
    dg_mode_turn *modes;
    double *rings; /* the mean power at each whole radius */
    int octave;    /* that the fits are confined to */
} dg_frame_pair;

double dg_largest_phase(const dg_frame_pair *pair);

/* Returns the ratio to the modes' phases at which the waves move, or NAN if there is none. It may
 * have set those phases to another law's. */
double dg_judge_dispersion(dg_frame_pair *pair);
