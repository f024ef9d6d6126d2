/* The sea's limits are a promise of the C library too, so their values are in src/norms. */
#include "norms/tolerance.h"
#include "models/sea/hooks.h"

ob_tolerance sea_tolerance(const model_case *current, const tolerance_query *query)
{
    /* `compare` knows the sea's limits, so its dumps state none. */
    if (query->span == SPAN_TWO_RUNS)
        return (ob_tolerance){0};
    const model_variant *variant = query->variant;
    if (query->span != SPAN_INITIAL && variant && !variant->computed_by &&
        ((const ob_sea_config *)variant->config)->run.intermediate == OB_STORAGE_FP16)
        return ob_tolerance_half_intermediate(query->format, query->span == SPAN_END_TO_END);
    const double phase =
        ref_omega_max(&sea_case_of(current)->params, query->cascade) * query->seconds;
    return (query->span == SPAN_ONE_STAGE ? ob_tolerance_from_h0 : ob_tolerance_end_to_end)(
        query->format, query->seconds, phase);
}
