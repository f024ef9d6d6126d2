/* The nine fields of a frame. */
#pragma once

#include <stdbool.h>

typedef enum {
    OB_HEIGHT,
    OB_DISP_X,
    OB_DISP_Y,
    OB_SLOPE_X,
    OB_SLOPE_Y,
    OB_DISP_XX,
    OB_DISP_YY,
    OB_DISP_XY,
    OB_JACOBIAN,
    OB_FIELD_COUNT,
} ob_field;

/* All but the Jacobian are linear in h0, and so have a spectrum. */
enum { OB_LINEAR_FIELD_COUNT = OB_JACOBIAN };

typedef struct {
    const char *name, *units, *long_name;
    double rest_value; /* on a flat sea; errors are relative to the departure from it */
    bool in_minimal_layout;
} ob_field_info;

extern const ob_field_info ob_fields[OB_FIELD_COUNT];
