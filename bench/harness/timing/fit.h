/* time = dispatches x overhead + size x rate, by least squares in relative error. */
#pragma once

/* Start from zero. */
typedef struct {
    double dd, ds, ss, d, s;
} cost_sums;

typedef struct {
    double overhead, rate; /* neither is negative */
} cost_model;

void cost_add(cost_sums *sums, double dispatches, double size, double time);

/* Needs two points whose dispatches and sizes are not in one proportion. */
cost_model cost_fit(const cost_sums *sums);
