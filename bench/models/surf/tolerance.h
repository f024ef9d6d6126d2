/* How far two surf solvers may differ. docs/guide/surf.md gives the reasons. */
#ifndef OB_BENCH_MODELS_SURF_TOLERANCE_H
#define OB_BENCH_MODELS_SURF_TOLERANCE_H

#include "norms/norms.h"
#include "params/surf.h"

/* For one stage of one step; for `rotation`, of its signed square. */
ob_tolerance ob_surf_tolerance(const ob_surf_params *params, ob_surf_field field, ob_format format);

/* For two whole runs. A front or a bubble that only one of them has is beyond it. */
ob_tolerance ob_surf_run_tolerance(ob_surf_field field);

/* From the largest error in fp32 and the least scale that it is relative to. */
ob_tolerance ob_surf_tolerance_of(double largest, double scale, ob_format format);

#endif
