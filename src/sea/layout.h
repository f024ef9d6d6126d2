/* What the sea's host code and its kernels both read. */
#ifndef OB_SEA_LAYOUT_H
#define OB_SEA_LAYOUT_H

#include "cl/layout.h"

#ifndef __OPENCL_VERSION__
#include <params/fields.h>
#include <params/params.h>
#endif

enum { HEIGHT, DISP_X, DISP_Y, SLOPE_X, SLOPE_Y, DISP_XX, DISP_YY, DISP_XY, JACOBIAN, FIELD_COUNT };
enum { LINEAR_FIELDS = JACOBIAN };
OB_SAME_VALUE(HEIGHT, OB_HEIGHT);
OB_SAME_VALUE(DISP_X, OB_DISP_X);
OB_SAME_VALUE(DISP_Y, OB_DISP_Y);
OB_SAME_VALUE(SLOPE_X, OB_SLOPE_X);
OB_SAME_VALUE(SLOPE_Y, OB_SLOPE_Y);
OB_SAME_VALUE(DISP_XX, OB_DISP_XX);
OB_SAME_VALUE(DISP_YY, OB_DISP_YY);
OB_SAME_VALUE(DISP_XY, OB_DISP_XY);
OB_SAME_VALUE(JACOBIAN, OB_JACOBIAN);
OB_SAME_VALUE(FIELD_COUNT, OB_FIELD_COUNT);

/* Two fields that share a transform share its rounding error, so each goes in with an rms near 1.
 * Spectra are formed from whole mode numbers; `out` brings dk and the choppiness as well. */
typedef struct {
    ob_real in[LINEAR_FIELDS], out[LINEAR_FIELDS];
} ob_field_gains;

enum { MAX_CASCADES = 8 };
OB_SAME_VALUE(MAX_CASCADES, OB_MAX_CASCADES);

/* What lies between the two passes of the fused plan: see kernels/sea/fused.cl. */
enum { MAX_PLANES = 5, MAX_PAIRS = 4, NO_FIELD = -1 };

/* The fields of one transform along x, and the planes that it reads for n >= 0 and for n < 0. */
typedef struct {
    cl_int even_field, odd_field, east_plane, west_plane;
} field_pair;

typedef struct {
    ob_real one, n;    /* the pair's spectrum is its plane's value times this polynomial in n */
    ob_real west_sign; /* the plane of an odd field changes sign in the mirror */
    ob_real even_gain, odd_gain;
} row_terms;

typedef struct {
    ob_real shares[MAX_PLANES][LINEAR_FIELDS]; /* of each field's weight in each plane */
    row_terms rows[MAX_PAIRS];
} fused_terms;

/* Split bands leave most columns of a coarse cascade empty, and those are never computed. */
typedef struct {
    cl_int live_columns[MAX_CASCADES];
    cl_int end_block[MAX_CASCADES]; /* blocks of live columns in this cascade and all before it */
} band_extents;

/* A wave of a direct sum. In fp64 the first two hold doubles: half turns a tick, and half turns. */
typedef struct {
    cl_ulong rate;  /* 2^52 times the cycles a second */
    cl_ulong phase; /* with 2^64 to the turn */
    cl_uint2 step;  /* of the phase from sample to sample along x and y, with 2^32 to the turn */
} wave_clock;

typedef struct {
    ob_real kx, ky, amplitude;
    ob_real reach; /* Q/k */
} wave_shape;

#endif
