/* Closed forms of the shallow-water equations. SI units; times are positive. */
#pragma once

#include "params/shore_presets/presets.h"

typedef struct {
    double depth, u, v;
} ref_exact;

/* A dam at x = 0 holds `upstream` metres on its negative side, and breaks at time 0. */
ref_exact ref_exact_ritter(double upstream, double x, double time);
ref_exact ref_exact_stoker(double upstream, double downstream, double x, double time);

/* The level water between Stoker's rarefaction and his shock. */
typedef struct {
    double depth, velocity, shock_speed;
} ref_stoker_middle;

ref_stoker_middle ref_exact_stoker_middle(double upstream, double downstream);

/* A plane surface that circles in the bowl z = depth (r^2/radius^2 - 1), its centre `offset` from
 * the origin and at first on the x axis. */
ref_exact ref_exact_thacker(double depth, double radius, double offset, double x, double y,
                            double time);

/* A uniform current that Manning friction slows. */
ref_exact ref_exact_uniform_flow(ref_exact start, double manning, double time);

/* The closed form of ritter, stoker, thacker or uniform-flow in the preset's coordinates, and NaN
 * for any other preset. */
ref_exact ref_exact_preset(ob_shore_preset preset, double x, double y, double time);
