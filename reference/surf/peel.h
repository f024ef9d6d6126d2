/* How breaking spreads along a crest, and how far it has gone at a given age. SI units. */
#ifndef OB_REFERENCE_SURF_PEEL_H
#define OB_REFERENCE_SURF_PEEL_H

#include <stdbool.h>

/* `rise` is the level's rate of change, and `slope` its gradient along the crest. */
double ref_peel_speed(double depth, double flow_speed, double rise, double slope);

typedef struct {
    double x, y; /* of the crest */
    double depth, speed;
} ref_crest;

bool ref_peel_fires(double height, double depth);

/* The time that breaking takes between neighbouring lanes; infinite if they are not connected. */
double ref_peel_cost(const ref_crest *a, const ref_crest *b);

/* `times` holds each lane's own start, or infinity, and receives its arrival time. costs[i] lies
 * between lanes i and i + 1. */
void ref_peel_arrivals(int count, const double *costs, double *times);

/* How long the tip of a breaker of this height falls. */
double ref_breaker_fall_time(double height);

/* The phase at `age` after the arrival, which may be minus infinity. */
double ref_breaker_phase(double age, double height);

#endif
