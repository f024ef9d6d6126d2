#include "params/surface.h"

#include <stddef.h>

const char *const ob_interpolation_names[] = {"catmull-rom", "bilinear", NULL};

ob_foam_params ob_foam_params_default(void)
{
    return (ob_foam_params)OB_FOAM_PARAMS_DEFAULT;
}

const ob_field_info ob_surface_fields[OB_SURFACE_FIELD_COUNT] = {
    [OB_SURFACE_HEIGHT] = {"height", "m", "surface elevation of all cascades", 0, false},
    [OB_SURFACE_DISP_X] = {"disp_x", "m", "eastward displacement of all cascades", 0, false},
    [OB_SURFACE_DISP_Y] = {"disp_y", "m", "northward displacement of all cascades", 0, false},
    [OB_SURFACE_NORMAL_X] = {"normal_x", "1", "eastward part of the unit normal", 0, false},
    [OB_SURFACE_NORMAL_Y] = {"normal_y", "1", "northward part of the unit normal", 0, false},
    [OB_SURFACE_NORMAL_Z] = {"normal_z", "1", "upward part of the unit normal", 1, false},
    [OB_SURFACE_JACOBIAN] = {"jacobian", "1", "Jacobian of the summed displacement", 1, false},
    [OB_SURFACE_MIN_STRETCH] = {"min_stretch", "1", "smaller eigenvalue of the Jacobian matrix", 1,
                                false},
    [OB_SURFACE_VELOCITY_Z] = {"velocity_z", "m s-1", "upward velocity of the surface", 0, false},
    [OB_SURFACE_JACOBIAN_FD] = {"jacobian_fd", "1", "Jacobian from central differences", 1, false},
    [OB_SURFACE_FOAM] = {"foam", "1", "share of the surface under foam", 0, false},
};

const ob_field_info ob_query_fields[OB_QUERY_COUNT_WITH_VELOCITY] = {
    [OB_QUERY_HEIGHT] = {"height", "m", "surface elevation at the position", 0, false},
    [OB_QUERY_NORMAL_X] = {"normal_x", "1", "eastward part of the normal there", 0, false},
    [OB_QUERY_NORMAL_Y] = {"normal_y", "1", "northward part of the normal there", 0, false},
    [OB_QUERY_NORMAL_Z] = {"normal_z", "1", "upward part of the normal there", 1, false},
    [OB_QUERY_MIN_STRETCH] = {"min_stretch", "1", "least stretch met, negative at a fold", 1,
                              false},
    [OB_QUERY_VELOCITY_X] = {"velocity_x", "m s-1", "eastward velocity of the water", 0, false},
    [OB_QUERY_VELOCITY_Y] = {"velocity_y", "m s-1", "northward velocity of the water", 0, false},
    [OB_QUERY_VELOCITY_Z] = {"velocity_z", "m s-1", "upward velocity of the water", 0, false},
};
