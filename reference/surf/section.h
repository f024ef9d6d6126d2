/* The section of a plunging breaker, in units of its height: x shoreward and y up. The material
 * coordinate u and the phase both run from 0 to 1. */
#pragma once

#include "params/surf.h"

#define REF_U_CREST 0.51
#define REF_U_TIP 0.61
#define REF_U_WALL 0.70
#define REF_U_FLOOR 0.77

typedef struct {
    double x, y;
} ref_point;

typedef struct {
    ref_point at, rate; /* the rate is d/du */
} ref_curve_point;

/* Where the knots lie at one phase. */
typedef struct {
    double x[OB_SURF_KNOTS], y[OB_SURF_KNOTS];
    double cap_weight;
} ref_section;

ref_section ref_section_of(double phase);

/* The Hermite curve alone. */
ref_curve_point ref_section_base(const ref_section *section, double u);

/* The base curve, blended with the rounded cap. */
ref_curve_point ref_section_at(const ref_section *section, double u);
