#include "params/shore.h"

#include "params/shore_groups.h"

const ob_shore_params ob_shore_defaults = OB_SHORE_DEFAULTS;

const ob_field_info ob_shore_fields[OB_SHORE_FIELD_COUNT] = {
    [OB_SHORE_DEPTH] = {"depth", "m", .long_name = "water depth"},
    [OB_SHORE_DISCHARGE_X] = {"discharge_x", "m2 s-1", .long_name = "depth times velocity along x"},
    [OB_SHORE_DISCHARGE_Y] = {"discharge_y", "m2 s-1", .long_name = "depth times velocity along y"},
    [OB_SHORE_WETNESS] = {"wetness", "1", .long_name = "pore moisture of the sand"},
    [OB_SHORE_MAX_DEPTH] = {"max_depth", "m", .long_name = "greatest water depth so far"},
    [OB_SHORE_LEVEL] = {"level", "m",
                        .long_name = "elevation of the water surface, or of dry ground"},
    [OB_SHORE_VELOCITY_X] = {"velocity_x", "m s-1", .long_name = "depth-averaged velocity along x"},
    [OB_SHORE_VELOCITY_Y] = {"velocity_y", "m s-1", .long_name = "depth-averaged velocity along y"},
};

const ob_groups_family ob_groups_families[OB_GROUPS_FAMILY_COUNT] = {
    {.angle = -0.32, .window = 17.3, .weight = 0.50, .period = 6.0},
    {.angle = 0.39, .window = 23.7, .weight = 0.35, .period = 7.5},
    {.angle = 0.08, .window = 31.1, .weight = 0.25, .period = 9.5},
};
