#include "params/fields.h"

const ob_field_info ob_fields[OB_FIELD_COUNT] = {
    [OB_HEIGHT] = {"height", "m", "surface elevation", 0, true},
    [OB_DISP_X] = {"disp_x", "m", "eastward displacement", 0, true},
    [OB_DISP_Y] = {"disp_y", "m", "northward displacement", 0, true},
    [OB_SLOPE_X] = {"slope_x", "1", "derivative of height along x", 0, true},
    [OB_SLOPE_Y] = {"slope_y", "1", "derivative of height along y", 0, true},
    [OB_DISP_XX] = {"disp_xx", "1", "derivative of disp_x along x", 0, false},
    [OB_DISP_YY] = {"disp_yy", "1", "derivative of disp_y along y", 0, false},
    [OB_DISP_XY] = {"disp_xy", "1", "derivative of disp_x along y", 0, false},
    [OB_JACOBIAN] = {"jacobian", "1", "Jacobian of the horizontal displacement", 1, false},
};
