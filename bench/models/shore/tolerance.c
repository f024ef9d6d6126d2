#include "models/shore/tolerance.h"

#include <math.h>

/* The limits of a whole run are for waves of at least this share of the depth. They shrink with
 * smaller ones, which they must not swallow, until they meet those of one step. */
#define FULL_WAVE 0.05

#define GROUPS_HEIGHT 0.5 /* m, roughly */

static double incident_height(const ob_shore_boundary *boundary)
{
    const ob_shore_series *series = &boundary->series;
    double highest = boundary->kind == OB_SHORE_GROUPS ? GROUPS_HEIGHT : 0;
    for (size_t i = 0;
         boundary->kind == OB_SHORE_SERIES && i < (size_t)series->count * series->columns; i++)
        highest = fmax(highest, fabs(series->levels[i]));
    return highest;
}

ob_shore_scales ob_shore_scales_of(const ob_shore_params *params)
{
    const ob_shore_grid *grid = &params->grids[OB_SHORE_PARENT];
    ob_shore_scales scales = {.depth = OB_SHORE_WET_DEPTH};
    for (int cell = 0; cell < grid->nx * grid->ny; cell++) {
        const double depth = grid->depth ? grid->depth[cell] : -grid->bed[cell];
        if (depth <= 0)
            continue;
        const double discharge = hypot(grid->discharge_x ? grid->discharge_x[cell] : 0,
                                       grid->discharge_y ? grid->discharge_y[cell] : 0);
        scales.depth = fmax(scales.depth, depth);
        scales.wave = fmax(scales.wave, fmax(fabs(depth + grid->bed[cell]),
                                             discharge / sqrt(OB_SHORE_GRAVITY * depth)));
    }
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        scales.wave = fmax(scales.wave, incident_height(&params->boundaries[side]));
    return scales;
}

ob_tolerance ob_shore_tolerance(ob_shore_span span, ob_format format, ob_shore_field field,
                                ob_shore_scales scales)
{
    static const ob_tolerance of_step[] = {{.rel_l2 = 2e-7, 2e-6}, {.rel_l2 = 1e-14, 1e-13}};
    static const ob_tolerance of_run[] = {{.rel_l2 = 1e-4, 5e-3}, {.rel_l2 = 1e-8, 5e-7}};
    /* A cell that wets one step sooner has soaked for a whole step more. */
    static const ob_tolerance of_wetness[] = {{.rel_l2 = 5e-3, 0.25}, {.rel_l2 = 1e-8, 5e-7}};
    const bool is_double = format == OB_FORMAT_FP64;
    ob_tolerance tolerance = of_step[is_double];
    if (span == OB_SHORE_WHOLE_RUN && field == OB_SHORE_WETNESS) {
        tolerance = of_wetness[is_double];
    } else if (span == OB_SHORE_WHOLE_RUN) {
        const double share = fmin(1, scales.wave / (FULL_WAVE * scales.depth));
        tolerance.rel_l2 = fmax(tolerance.rel_l2, share * of_run[is_double].rel_l2);
        tolerance.max_over_rms =
            fmax(tolerance.max_over_rms, share * of_run[is_double].max_over_rms);
    }
    const bool is_discharge = field == OB_SHORE_DISCHARGE_X || field == OB_SHORE_DISCHARGE_Y;
    tolerance.rms_floor =
        field == OB_SHORE_WETNESS
            ? 1
            : scales.depth * (is_discharge ? sqrt(OB_SHORE_GRAVITY * scales.depth) : 1);
    return tolerance;
}

double ob_shore_volume_tolerance(ob_shore_span span, ob_format format)
{
    static const double limits[][2] = {
        [OB_SHORE_ONE_STEP] = {2e-7, 1e-12}, [OB_SHORE_WHOLE_RUN] = {1e-5, 1e-9}};
    return limits[span][format == OB_FORMAT_FP64];
}
