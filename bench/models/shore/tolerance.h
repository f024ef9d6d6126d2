/* How far two shore solvers may differ. docs/reference/shore-validation.md gives the reasons. */
#ifndef OB_BENCH_MODELS_SHORE_TOLERANCE_H
#define OB_BENCH_MODELS_SHORE_TOLERANCE_H

#include "norms/norms.h"
#include "params/shore.h"

typedef enum { OB_SHORE_ONE_STEP, OB_SHORE_WHOLE_RUN } ob_shore_span;

/* Of the parent grid, in m. */
typedef struct {
    double depth; /* the greatest at the start. Rounding errors grow with it, so errors are relative
                     to it */
    double wave;  /* the greatest disturbance, at the start or coming in */
} ob_shore_scales;

ob_shore_scales ob_shore_scales_of(const ob_shore_params *params);

ob_tolerance ob_shore_tolerance(ob_shore_span span, ob_format format, ob_shore_field field,
                                ob_shore_scales scales);

/* Of a ledger's volumes, relative to that depth over the grid's area. */
double ob_shore_volume_tolerance(ob_shore_span span, ob_format format);

#endif
