/* How far two shore solvers may differ. docs/reference/shore-validation.md gives the reasons. */
#include "models/shore/model.h"

/* The limits of a whole run are for waves of at least this share of the depth. They shrink with
 * smaller ones, which they must not swallow, until they meet those of one step. */
#define FULL_WAVE 0.05

#define GROUPS_HEIGHT 0.5 /* m, roughly */

/* Runs that choose their own steps may differ by this share in how many, and in the run-up, which
 * is read off one cell. */
#define LOOSE 0.02

shore_scales shore_scales_of(const ob_shore_params *params)
{
    const ob_shore_grid *grid = &params->grids[OB_SHORE_PARENT];
    shore_scales scales = {.depth = OB_SHORE_WET_DEPTH};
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
    scales.wave = fmax(scales.wave, fmax(shore_incident_reach(params),
                                         shore_has_groups(params) ? GROUPS_HEIGHT : 0));
    const double cell = shore_least_spacing(grid);
    scales.stiffness = params->dispersion.is_on ? 1 + pow(scales.depth / (2 * cell), 2) : 1;
    return scales;
}

/* What a field's errors are relative to. */
static double scale_of(int field, double depth)
{
    const double speed = sqrt(OB_SHORE_GRAVITY * depth);
    switch (field) {
    case OB_SHORE_WETNESS:
        return 1;
    case OB_SHORE_DISCHARGE_X:
    case OB_SHORE_DISCHARGE_Y:
        return depth * speed;
    case OB_SHORE_MAX_SPEED:
        return speed;
    case OB_SHORE_ELEVATION_VARIANCE:
        return depth * depth;
    case OB_SHORE_PRESSURE:
    case OB_SHORE_FIRST_PRESSURE:
        return OB_SHORE_GRAVITY * depth * depth;
    case OB_SHORE_BREAKING:
        return depth / speed;
    default:
        return depth;
    }
}

static ob_tolerance of_plane(const tolerance_query *query, shore_scales scales)
{
    static const ob_tolerance of_step[] = {{.rel_l2 = 2e-7, 2e-6}, {.rel_l2 = 1e-14, 1e-13}};
    static const ob_tolerance of_run[] = {{.rel_l2 = 1e-4, 5e-3}, {.rel_l2 = 1e-8, 5e-7}};
    /* A cell that wets one step sooner has soaked for a whole step more, and the greatest speed is
     * often that of such a cell. So it is with a cell that breaks one step sooner. */
    static const ob_tolerance of_wetness[] = {{.rel_l2 = 5e-3, 0.25}, {.rel_l2 = 1e-8, 5e-7}};
    const bool is_double = query->format == OB_FORMAT_FP64, is_run = query->span != SPAN_ONE_STAGE;
    const int field = query->field->id;
    const bool is_pressure = field == OB_SHORE_PRESSURE || field == OB_SHORE_FIRST_PRESSURE;
    const double amplified = is_pressure ? scales.stiffness : sqrt(scales.stiffness);
    ob_tolerance tolerance = {.rel_l2 = amplified * of_step[is_double].rel_l2,
                              amplified * of_step[is_double].max_over_rms};
    if (is_run &&
        (field == OB_SHORE_WETNESS || field == OB_SHORE_MAX_SPEED || field == OB_SHORE_BREAKING)) {
        tolerance = of_wetness[is_double];
    } else if (is_run) {
        const double share = fmin(1, scales.wave / (FULL_WAVE * scales.depth));
        tolerance.rel_l2 = fmax(tolerance.rel_l2, share * of_run[is_double].rel_l2);
        tolerance.max_over_rms =
            fmax(tolerance.max_over_rms, share * of_run[is_double].max_over_rms);
    }
    tolerance.rms_floor = scale_of(field, scales.depth);
    return tolerance;
}

static ob_tolerance of_ledger(const tolerance_query *query, const shore_case *inputs)
{
    static const double of_step[] = {2e-7, 1e-12}, of_run[] = {1e-5, 1e-9};
    const ob_shore_grid *grid = &inputs->scene.params.grids[query->field->grid];
    const bool is_double = query->format == OB_FORMAT_FP64;
    const double limit = query->span == SPAN_ONE_STAGE
                             ? of_step[is_double] * sqrt(inputs->scales.stiffness)
                             : of_run[is_double];
    const double depth = inputs->scales.depth;
    const bool is_energy = shore_is_energy(query->field->id);
    const double volume = depth * grid->nx * grid->dx * grid->ny * grid->dy;
    return (ob_tolerance){limit, query->span == SPAN_TWO_RUNS ? 10 * limit : limit,
                          .rms_floor = volume * (is_energy ? OB_SHORE_GRAVITY * depth : 1)};
}

ob_tolerance shore_tolerance(const model_case *current, const tolerance_query *query)
{
    const shore_case *inputs = current->inputs;
    const int id = query->field->id;
    /* Every input is a number that fp32 holds. */
    if (query->span == SPAN_INITIAL || (id == SHORE_STEPS && query->span != SPAN_TWO_RUNS))
        return (ob_tolerance){0};
    if (id >= SHORE_RUNUP)
        return (ob_tolerance){LOOSE, LOOSE,
                              .rms_floor = id == SHORE_STEPS ? 1 / LOOSE : inputs->scales.depth};
    return id >= SHORE_VOLUME ? of_ledger(query, inputs) : of_plane(query, inputs->scales);
}
