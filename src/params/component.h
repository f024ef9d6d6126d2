/* One wave of a direct sum: docs/models/direct-sums.md. */
#pragma once

enum { OB_NO_CASCADE = -1, OB_MAX_RECORD_COMPONENTS = 1 << 22 };

typedef struct {
    double kx, ky;    /* rad/m */
    double amplitude; /* m; 0 for a wave that the tiles cannot hold */
    double phase;     /* rad */
    double steepness; /* Q: horizontal over vertical amplitude, choppiness included */
    double omega;     /* rad/s, rounded to the loop period if there is one */
    int cascade;      /* whose lattice it lies on; OB_NO_CASCADE in a record */
    int n, m;         /* its mode numbers there */
} ob_component;

/* A wave as a file gives it. Its length follows from the depth and the current. */
typedef struct {
    double omega;     /* rad/s, at a fixed point */
    double amplitude; /* m */
    double heading;   /* rad, anticlockwise from +x, going to */
    double phase;     /* rad, as a component's */
} ob_listed_wave;
