#include "params/shore.h"

#include "params/shore_groups.h"

const ob_shore_params ob_shore_defaults = OB_SHORE_DEFAULTS;

const ob_field_info ob_shore_fields[OB_SHORE_FIELD_COUNT] = {
    [OB_SHORE_DEPTH] = {"depth", "m", .long_name = "water depth"},
    [OB_SHORE_DISCHARGE_X] = {"discharge_x", "m2 s-1", .long_name = "depth times velocity along x"},
    [OB_SHORE_DISCHARGE_Y] = {"discharge_y", "m2 s-1", .long_name = "depth times velocity along y"},
    [OB_SHORE_WETNESS] = {"wetness", "1", .long_name = "pore moisture of the sand"},
    [OB_SHORE_MAX_DEPTH] = {"max_depth", "m", .long_name = "greatest water depth so far"},
    [OB_SHORE_MAX_SPEED] = {"max_speed", "m s-1", .long_name = "greatest speed so far"},
    [OB_SHORE_MEAN_ELEVATION] = {"mean_elevation", "m",
                                 .long_name = "mean level above still water, or above land"},
    [OB_SHORE_ELEVATION_VARIANCE] = {"elevation_variance", "m2",
                                     .long_name = "variance of the level in time"},
    [OB_SHORE_PRESSURE] = {"pressure", "m3 s-2",
                           .long_name = "depth-integrated non-hydrostatic pressure over density"},
    [OB_SHORE_FIRST_PRESSURE] = {"first_pressure", "m3 s-2",
                                 .long_name = "that pressure at the start of the last step"},
    [OB_SHORE_BREAKING] = {"breaking", "s",
                           .long_name = "time for which the cell goes on breaking"},
    [OB_SHORE_LEVEL] = {"level", "m",
                        .long_name = "elevation of the water surface, or of dry ground"},
    [OB_SHORE_VELOCITY_X] = {"velocity_x", "m s-1", .long_name = "depth-averaged velocity along x"},
    [OB_SHORE_VELOCITY_Y] = {"velocity_y", "m s-1", .long_name = "depth-averaged velocity along y"},
    [OB_SHORE_HS] = {"hs", "m", .long_name = "significant wave height, 4 standard deviations"},
};

const ob_groups_family ob_groups_families[OB_GROUPS_FAMILY_COUNT] = {
    {.angle = -0.32, .window = 17.3, .weight = 0.50, .period = 6.0},
    {.angle = 0.39, .window = 23.7, .weight = 0.35, .period = 7.5},
    {.angle = 0.08, .window = 31.1, .weight = 0.25, .period = 9.5},
};
