/* What the host code and the kernels of design seas both read. */
#ifndef OB_SEA_PROBE_DESIGN_LAYOUT_H
#define OB_SEA_PROBE_DESIGN_LAYOUT_H

#include "sea/probe/layout.h"

enum { THEORY_STREAM = 3, STRETCH_NONE = 0, STRETCH_EXTRAPOLATED = 2, STRETCH_WHEELER = 3 };
OB_SAME_VALUE(THEORY_STREAM, OB_THEORY_STREAM);
OB_SAME_VALUE(STRETCH_NONE, OB_STRETCHING_NONE);
OB_SAME_VALUE(STRETCH_EXTRAPOLATED, OB_STRETCHING_EXTRAPOLATED);
OB_SAME_VALUE(STRETCH_WHEELER, OB_STRETCHING_WHEELER);

/* The table of waves is [member][place], and an empty place is all zeros. A member's REST is what
 * rounding to fp32 took from it. */
enum {
    TERM_KX,
    TERM_KX_REST,
    TERM_KY,
    TERM_KY_REST,
    TERM_ROOT, /* r */
    TERM_ROOT_REST,
    TERM_EXCESS, /* E/r */
    TERM_EXCESS_REST,
    TERM_PAIRED,   /* a/r, or 0 for a wave that stays linear */
    TERM_EXPANDED, /* 1 if the wave's flow is continued above still water, else 0 */
    TERM_K,
    TERM_OMEGA,
    TERM_AMPLITUDE,
    TERM_POTENTIAL,
    TERM_PRESSURE,
    TERM_RATE, /* angles, as in a probe_wave */
    TERM_FRACTION,
    TERM_MEMBERS,
};

/* A layer is eight sums that go through the transform together. The first holds the surface, and
 * each further one the flow at one level. */
enum { CHANNELS = 8 };
enum { SURFACE_HEIGHT, SURFACE_SLOPE_X, SURFACE_SLOPE_Y, SURFACE_VELOCITY, SURFACE_SECOND = 6 };
enum { FLOW_VELOCITY, FLOW_PRESSURE = 3, FLOW_ACCELERATION };

/* For the transform, the waves lie by their bins in rows, or ranks, since a bin may have several.
 * So many empty places surround each row, and end any table, so that a bundle may start anywhere.
 */
enum { BIN_MARGIN = 8 };

/* Between its cells a series is read through a Gaussian, exp(-x^2/width), of unit area. With four
 * cells or more to the shortest period, aliasing and the cut tails both stay under rounding. */
#ifdef __OPENCL_VERSION__
#if FP64
#define GAUSSIAN_TAPS 32
#define GAUSSIAN_WIDTH 6.75
#define GAUSSIAN_PEAK 0.21715667195685331
#else
#define GAUSSIAN_TAPS 16
#define GAUSSIAN_WIDTH 3.375f
#define GAUSSIAN_PEAK 0.307105911f
#endif
#endif

typedef struct {
    cl_int theory, stretching;
    cl_int levels; /* layers of flow; 0 for the height alone */
    cl_int paired; /* the paired waves lie in so many of the first places, or bins */
    cl_int cells;  /* of a series; 0 without the transform */
    cl_int bins, ranks;
} design_shape;

typedef struct {
    ob_real depth, gravity, density, current_x, current_y;
    ob_real pressure; /* a constant part */
    ob_real reach;    /* Wheeler's levels serve a surface that is so near still water */
} design_sea;

#endif
