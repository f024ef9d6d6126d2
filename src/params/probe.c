#include "params/probe.h"

#include <stddef.h>

const char *const ob_synthesis_names[] = {"tiles", "record", NULL};
const char *const ob_theory_names[] = {"choppy", "linear", "second-order", "stream", NULL};
const char *const ob_stretching_names[] = {"none", "vertical", "extrapolated", "wheeler", NULL};
const char *const ob_hull_model_names[] = {"five-point", "waterplane", NULL};

const ob_field_info ob_probe_fields[OB_PROBE_FIELD_COUNT] = {
    [OB_PROBE_HEIGHT] = {"height", "m", "surface elevation at the probe", 0, false},
    [OB_PROBE_DISP_X] = {"disp_x", "m", "eastward displacement of the surface water", 0, false},
    [OB_PROBE_DISP_Y] = {"disp_y", "m", "northward displacement of the surface water", 0, false},
    [OB_PROBE_NORMAL_X] = {"normal_x", "1", "eastward part of the surface normal", 0, false},
    [OB_PROBE_NORMAL_Y] = {"normal_y", "1", "northward part of the surface normal", 0, false},
    [OB_PROBE_NORMAL_Z] = {"normal_z", "1", "upward part of the surface normal", 1, false},
    [OB_PROBE_VELOCITY_X] = {"velocity_x", "m s-1", "eastward velocity at the level", 0, false},
    [OB_PROBE_VELOCITY_Y] = {"velocity_y", "m s-1", "northward velocity at the level", 0, false},
    [OB_PROBE_VELOCITY_Z] = {"velocity_z", "m s-1", "upward velocity at the level", 0, false},
    [OB_PROBE_PRESSURE] = {"pressure", "Pa", "dynamic pressure at the level", 0, false},
    [OB_PROBE_FOLDED] = {"folded", "1", "1 where the surface folds over, else 0", 0, false},
    [OB_PROBE_ACCELERATION_X] = {"acceleration_x", "m s-2", "local eastward acceleration", 0,
                                 false},
    [OB_PROBE_ACCELERATION_Y] = {"acceleration_y", "m s-2", "local northward acceleration", 0,
                                 false},
    [OB_PROBE_ACCELERATION_Z] = {"acceleration_z", "m s-2", "local upward acceleration", 0, false},
    [OB_PROBE_WET] = {"wet", "1", "1 where the level is in the water, else 0", 0, false},
    [OB_PROBE_HEIGHT_SECOND] = {"height_second", "m", "second-order part of the height", 0, false},
};

ob_hull_params ob_hull_params_default(void)
{
    return (ob_hull_params){.length = 8,
                            .beam = 3,
                            .heading = OB_DEFAULT_HULL_HEADING,
                            .damping = OB_DEFAULT_HULL_DAMPING,
                            .step_hz = OB_DEFAULT_HULL_STEP_HZ};
}

const ob_field_info ob_hull_fields[OB_HULL_FIELD_COUNT] = {
    [OB_HULL_HEAVE] = {"heave", "m", "rise of the hull", 0, false},
    [OB_HULL_PITCH] = {"pitch", "degree", "pitch, positive with the bow up", 0, false},
    [OB_HULL_ROLL] = {"roll", "degree", "roll, positive with the port side up", 0, false},
};
