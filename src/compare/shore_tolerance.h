/* How far two shore solvers may differ. docs/shore-validation.md gives the reasons. */
#ifndef OB_COMPARE_SHORE_TOLERANCE_H
#define OB_COMPARE_SHORE_TOLERANCE_H

#include "compare/norms.h"
#include "model/shore.h"

typedef enum { OB_SHORE_ONE_STEP, OB_SHORE_WHOLE_RUN } ob_shore_span;

/* The parent's greatest initial depth, in m. Rounding errors grow with it
 * and not with the waves, so errors are relative to it, and to the discharge that goes with it. */
double ob_shore_depth_scale(const ob_shore_params *params);

ob_tolerance ob_shore_tolerance(ob_shore_span span, ob_format format, ob_shore_field field,
                                double depth_scale);

/* Of a ledger's volumes, relative to that depth over the grid's area. */
double ob_shore_volume_tolerance(ob_shore_span span, ob_format format);

#endif
