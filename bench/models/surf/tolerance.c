#include "models/surf/tolerance.h"

#include <math.h>

ob_tolerance ob_surf_tolerance_of(double largest, double scale, ob_format format)
{
    const double limit = format == OB_FORMAT_FP64 ? 1e-6 * largest : largest;
    return (ob_tolerance){.rel_l2 = limit / 4, .max_over_rms = limit, .rms_floor = scale};
}

ob_tolerance ob_surf_tolerance(const ob_surf_params *params, ob_surf_field field, ob_format format)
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
        return ob_surf_tolerance_of(4e-6, gradient, format);
    case OB_SURF_ROTATION:
        return ob_surf_tolerance_of(2e-5, gradient * gradient, format);
    case OB_SURF_FRONT_POSITION:
    case OB_SURF_BUBBLE_X:
    case OB_SURF_BUBBLE_Y:
        return ob_surf_tolerance_of(2e-6, extent, format);
    case OB_SURF_FRONT_HEIGHT:
    case OB_SURF_FRONT_BASE:
    case OB_SURF_FRONT_DEPTH:
    case OB_SURF_BUBBLE_HEIGHT:
    case OB_SURF_BUBBLE_SPEED:
        return ob_surf_tolerance_of(2e-5 * placed, 1, format);
    case OB_SURF_FRONT_SPEED:
    case OB_SURF_FRONT_OWN:
    case OB_SURF_FOAM_SOURCE:
        return ob_surf_tolerance_of(1e-4 * placed, 1, format);
    case OB_SURF_FOAM_FRESH:
    case OB_SURF_FOAM_FILM:
        return ob_surf_tolerance_of(1e-5 * placed, 1, format);
    case OB_SURF_MAP_WEIGHT:
        return ob_surf_tolerance_of(1e-4, 1, format);
    case OB_SURF_BUBBLE_RADIUS:
        return ob_surf_tolerance_of(4e-6, 1e-3, format);
    case OB_SURF_SAND_MOISTURE:
    case OB_SURF_SAND_FILM:
        return ob_surf_tolerance_of(4e-7, 1, format);
    default:
        return ob_surf_tolerance_of(4e-6, 1, format);
    }
}

ob_tolerance ob_surf_run_tolerance(ob_surf_field field)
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
