/* The theory by which probes read a sea: docs/models/design-seas.md. */
#pragma once

#include <stdbool.h>

typedef enum {
    OB_THEORY_CHOPPY,
    OB_THEORY_LINEAR,
    OB_THEORY_SECOND_ORDER,
    OB_THEORY_STREAM,
} ob_theory;

typedef enum {
    OB_STRETCHING_NONE,
    OB_STRETCHING_VERTICAL,
    OB_STRETCHING_EXTRAPOLATED,
    OB_STRETCHING_WHEELER,
} ob_stretching;

typedef enum { OB_HULL_FIVE_POINT, OB_HULL_WATERPLANE } ob_hull_model;

/* Users' names for the values above, each list ending in NULL. */
extern const char *const ob_theory_names[];
extern const char *const ob_stretching_names[];
extern const char *const ob_hull_model_names[];

/* A zeroed one is the choppy surface in still water. */
typedef struct {
    ob_theory theory;
    ob_stretching stretching;    /* of `linear` and `second-order` */
    double current_x, current_y; /* m/s, eastward and northward */
    double cutoff;               /* rad/s: the highest sigma of a paired wave; may be INFINITY */
} ob_design_params;

typedef struct {
    double height, period; /* m, s */
} ob_regular_wave;

typedef struct {
    double crest, time, x, y; /* m, s, m, m */
    bool is_constrained;
} ob_focus;
