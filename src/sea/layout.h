/* What the sea's host code and its kernels both read. */
#ifndef OB_SEA_LAYOUT_H
#define OB_SEA_LAYOUT_H

#include "cl/layout.h"

#ifndef __OPENCL_VERSION__
#include <params/fields.h>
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

#endif
