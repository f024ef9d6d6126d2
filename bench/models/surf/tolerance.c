/* How far two surf solvers may differ. docs/guide/surf.md gives the reasons. */
#include "models/surf/model.h"

/* Of a field's samples that hold anything on either side. */
#define MOST_ACROSS_THRESHOLDS 0.02

ob_tolerance surf_tolerance_of(double largest, double scale, ob_format format)
{
    const double limit = format == OB_FORMAT_FP64 ? 1e-6 * largest : largest;
    return (ob_tolerance){.rel_l2 = limit / 4, .max_over_rms = limit, .rms_floor = scale};
}

ob_tolerance surf_stage_tolerance(const ob_surf_params *params, ob_surf_field field,
                                  ob_format format)
{
    /* A difference of velocities of a few m/s, over a cell. */
    const double gradient = 1 / fmin(params->dx, params->dy);
    /* Coordinates round in proportion to this, and so does whatever is sampled at them. */
    const double extent = fmax(fabs(params->x0) + params->nx * params->dx,
                               fabs(params->y0) + params->ny * params->dy);
    const double placed = fmax(1, extent / 25);
    switch (field) {
    case OB_SURF_FRONT_STATE:
    case OB_SURF_FRONT_NEXT:
    case OB_SURF_FRONT_LAST_PHASE:
        return (ob_tolerance){.rms_floor = 1};
    case OB_SURF_DIVERGENCE:
    case OB_SURF_STRAIN_1:
    case OB_SURF_STRAIN_2:
        return surf_tolerance_of(4e-6, gradient, format);
    case OB_SURF_ROTATION:
        return surf_tolerance_of(2e-5, gradient * gradient, format);
    case OB_SURF_FRONT_POSITION:
    case OB_SURF_BUBBLE_X:
    case OB_SURF_BUBBLE_Y:
        return surf_tolerance_of(2e-6, extent, format);
    case OB_SURF_FRONT_HEIGHT:
    case OB_SURF_FRONT_BASE:
    case OB_SURF_FRONT_DEPTH:
    case OB_SURF_BUBBLE_HEIGHT:
    case OB_SURF_BUBBLE_SPEED:
        return surf_tolerance_of(2e-5 * placed, 1, format);
    case OB_SURF_FRONT_SPEED:
    case OB_SURF_FRONT_OWN:
    case OB_SURF_FOAM_SOURCE:
        return surf_tolerance_of(1e-4 * placed, 1, format);
    case OB_SURF_FOAM_FRESH:
    case OB_SURF_FOAM_FILM:
        return surf_tolerance_of(1e-5 * placed, 1, format);
    case OB_SURF_MAP_WEIGHT:
        return surf_tolerance_of(1e-4, 1, format);
    case OB_SURF_BUBBLE_RADIUS:
        return surf_tolerance_of(4e-6, 1e-3, format);
    case OB_SURF_SAND_MOISTURE:
    case OB_SURF_SAND_FILM:
        return surf_tolerance_of(4e-7, 1, format);
    default:
        return surf_tolerance_of(4e-6, 1, format);
    }
}

static ob_tolerance of_run(ob_surf_field field)
{
    /* The stand-in for infinity sets the clocks' rms, so their limits in s are shares of it. */
    if (field == OB_SURF_FRONT_ELAPSED)
        return (ob_tolerance){2e-3 / -OB_SURF_NEVER, 0.05 / -OB_SURF_NEVER,
                              .rms_floor = -OB_SURF_NEVER};
    /* Sand that wets a step sooner, or foam shed a step sooner, changes a cell by that much. */
    if (ob_surf_fields[field].extent == OB_SURF_PER_CELL)
        return (ob_tolerance){1e-3, 0.25, .rms_floor = 1};
    return (ob_tolerance){1e-3, 0.02, .rms_floor = field == OB_SURF_BUBBLE_RADIUS ? 1e-3 : 1};
}

ob_tolerance surf_tolerance(const model_case *current, const tolerance_query *query)
{
    if (query->field->id < SURF_FIRST_ID || query->span == SPAN_INITIAL)
        return shore_tolerance(current, query);
    ob_tolerance tolerance = of_run(query->field->id - SURF_FIRST_ID);
    /* As in the shore, whose water it follows. */
    const double share = query->format == OB_FORMAT_FP64 ? 1e-4 : 1;
    tolerance.rel_l2 *= share;
    tolerance.max_over_rms *= share;
    return tolerance;
}

/* In a free run a front, a bubble or a wet cell may lie across a threshold from the other side's.
 * The checks of single stages hold the thresholds themselves. */
ob_status surf_excuse(void *device, void *reference, const model_field *field, double *actual,
                      const double *expected, check_excuses *excused, ob_error *error)
{
    (void)reference;
    (void)error;
    if (field->id < SURF_FIRST_ID)
        return OB_OK;
    const shore_solver *solver = device;
    const ob_tolerance tolerance =
        surf_tolerance(&solver->inputs->record,
                       &(tolerance_query){field, SPAN_END_TO_END, .format = solver->format});
    const double empty = ob_surf_fields[field->id - SURF_FIRST_ID].empty;
    const size_t count = model_field_samples(field);
    double occupied = 0;
    *excused = (check_excuses){.reason = "across a threshold"};
    for (size_t i = 0; i < count; i++) {
        occupied += actual[i] != empty || expected[i] != empty;
        if (isfinite(actual[i]) &&
            fabs(actual[i] - expected[i]) > tolerance.max_over_rms * tolerance.rms_floor) {
            actual[i] = expected[i];
            excused->count++;
        }
    }
    excused->most = MOST_ACROSS_THRESHOLDS * occupied / (double)count;
    return OB_OK;
}
