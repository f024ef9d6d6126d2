/* The one form of term that every theory sums, and what a probe reports of the sum. */
#pragma once

#include "params/probe.h"

typedef struct {
    double kx, ky;
    double phase, frequency; /* F, and W = -dF/dt */
    double elevation;        /* A */
    double potential;        /* P */
    double pressure;         /* over the density, where C and cos(F) are 1 */
} ref_term;

typedef struct {
    double height, slope_x, slope_y;
} ref_elevation;

typedef struct {
    double velocity[3], acceleration[3];
    double pressure; /* over the density */
} ref_flow;

/* C and S. */
typedef struct {
    double c, s;
} ref_decay;

ref_decay ref_decay_at(double k, double z, double depth);

void ref_term_add_elevation(const ref_term *term, ref_elevation *sum);
void ref_term_add_flow(const ref_term *term, double z, double depth, ref_flow *sum);

/* Adds `rise` times the flow's derivative along z at still water. */
void ref_term_add_rise(const ref_term *term, double rise, double depth, ref_flow *sum);

/* Fills every field as for a point in the air, but for `wet`, which it also returns. */
bool ref_report_surface(const ref_elevation *surface, double z, double depth,
                        double values[OB_PROBE_FIELD_COUNT]);
void ref_report_flow(const ref_flow *flow, double current_x, double current_y,
                     double values[OB_PROBE_FIELD_COUNT]);
