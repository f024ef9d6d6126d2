#include "compare/shore_tolerance.h"

#include <math.h>

double ob_shore_depth_scale(const ob_shore_params *params)
{
    const ob_shore_grid *grid = &params->grids[OB_SHORE_PARENT];
    double deepest = OB_SHORE_WET_DEPTH;
    for (int cell = 0; cell < grid->nx * grid->ny; cell++)
        deepest = fmax(deepest, grid->depth ? grid->depth[cell] : -grid->bed[cell]);
    return deepest;
}

ob_tolerance ob_shore_tolerance(ob_shore_span span, ob_format format, ob_shore_field field,
                                double depth_scale)
{
    static const ob_tolerance limits[][2] = {
        [OB_SHORE_ONE_STEP] = {{.rel_l2 = 2e-7, 2e-6}, {.rel_l2 = 1e-14, 1e-13}},
        [OB_SHORE_WHOLE_RUN] = {{.rel_l2 = 1e-4, 5e-3}, {.rel_l2 = 1e-8, 5e-7}},
    };
    /* A cell that wets one step sooner has soaked for a whole step more. */
    static const ob_tolerance of_wetness = {.rel_l2 = 5e-3, 0.25};
    const bool is_double = format == OB_FORMAT_FP64;
    ob_tolerance tolerance = field == OB_SHORE_WETNESS && span == OB_SHORE_WHOLE_RUN && !is_double
                                 ? of_wetness
                                 : limits[span][is_double];
    const double speed = sqrt(OB_SHORE_GRAVITY * depth_scale);
    const bool is_discharge = field == OB_SHORE_DISCHARGE_X || field == OB_SHORE_DISCHARGE_Y;
    tolerance.rms_floor = field == OB_SHORE_WETNESS ? 1
                          : is_discharge            ? depth_scale * speed
                                                    : depth_scale;
    return tolerance;
}

double ob_shore_volume_tolerance(ob_shore_span span, ob_format format)
{
    static const double limits[][2] = {
        [OB_SHORE_ONE_STEP] = {2e-7, 1e-12}, [OB_SHORE_WHOLE_RUN] = {1e-5, 1e-9}};
    return limits[span][format == OB_FORMAT_FP64];
}
