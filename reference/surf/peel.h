/* How breaking spreads along a crest, and how far it has gone at a given age. SI units. */
#pragma once

#define REF_STEEPENING_TIME 0.6 /* before the arrival */
#define REF_COLLAPSE_TIME 1.0   /* after the landing */
#define REF_PHASE_LANDED 0.77

/* `rise` is the level's rate of change, and `slope` its gradient along the crest. */
double ref_peel_speed(double depth, double flow_speed, double rise, double slope);

/* The height over the depth, which decides whether a front breaks. */
double ref_breaker_ratio(double height, double depth);

/* How long the tip of a breaker of this height falls. */
double ref_breaker_fall_time(double height);

/* The phase at `age` after the arrival. */
double ref_breaker_phase(double age, double height);
