/* The material maps that carry the foam's pattern. A map is stored as its offset from the
 * identity, in m. */
#pragma once

#include "reference/surf/lattice.h"

/* Where the water that is now at `at` was `dt` ago, by the midpoint rule. */
ref_pair ref_trace_back(const ref_lattice *lattice, ref_vectors velocity, ref_pair at, double dt);

/* The map's largest singular value, from the gradient of its offset. */
double ref_map_stretch(ref_gradient offset);

/* Map A's share of the pattern; B has the rest. A resets at times 0, 4, ... and B at 2, 6, ... */
double ref_map_weight(double time, double stretch_a, double stretch_b);

typedef struct {
    double curl, strain[2];
    double rotation; /* the rigid part, in rad/s */
    double axis;     /* of stretching, in rad from +x */
} ref_deformation;

ref_deformation ref_deformation_of(ref_gradient velocity);

/* Where a patch of the pattern around `centre` is read, so that it does not spin. */
ref_pair ref_map_unturn(ref_pair mapped, ref_pair centre, double turn);
