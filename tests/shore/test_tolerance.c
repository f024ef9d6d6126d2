/* Why a whole run's tolerance is what it is, shown on the reference alone. */
#include "core/memory.h"
#include "shore/fixture.h"

#include <stdlib.h>

static ob_error error;

/* The depth's verdict between two references that take the same steps from nearly the same start.
 */
static ob_verdict diverge(const ob_shore_params *params, const ob_shore_params *changed,
                          double until)
{
    ref_shore *twins[2];
    ASSERT_OK(ref_shore_create(params, &twins[0], &error));
    ASSERT_OK(ref_shore_create(changed, &twins[1], &error));
    while (ref_shore_time(twins[0]) < until) {
        const double step = ref_shore_allowed_step(twins[0]);
        for (int i = 0; i < 2; i++)
            ASSERT_OK(ref_shore_step(twins[i], step, &error));
    }
    const size_t count = shore_cell_count(&params->grids[OB_SHORE_PARENT]);
    double *depths = calloc(2 * count, sizeof *depths);
    for (int i = 0; i < 2; i++) {
        ref_shore_read(twins[i], OB_SHORE_PARENT, OB_SHORE_DEPTH, depths + i * count);
        ref_shore_destroy(&twins[i]);
    }
    const ob_norms norms =
        ob_measure(&(ob_comparison){depths + count, true, depths, .count = count});
    free(depths);
    const shore_case inputs = {.scales = shore_scales_of(params)};
    const tolerance_query query = {&(model_field){.id = OB_SHORE_DEPTH}, SPAN_END_TO_END,
                                   .format = OB_FORMAT_FP32};
    const ob_tolerance limit = shore_tolerance(&(model_case){.inputs = &inputs}, &query);
    return ob_judge(&norms, &limit, 0);
}

static ob_verdict with_a_rounded_bed(ob_shore_preset preset, double coarsen, double until)
{
    const ob_shore_params *params = fixture_preset(preset, coarsen);
    ob_shore_params changed = *params;
    const size_t count = shore_cell_count(&params->grids[OB_SHORE_PARENT]);
    double *bed = calloc(count, sizeof *bed);
    uint64_t seed = 1;
    for (size_t cell = 0; cell < count; cell++)
        bed[cell] = params->grids[0].bed[cell] * (1 + 0x1p-23 * (test_uniform(&seed) - 0.5));
    changed.grids[0].bed = bed;
    const ob_verdict verdict = diverge(params, &changed, until);
    free(bed);
    return verdict;
}

START_TEST(wet_fronts_amplify_one_rounding_of_the_bed)
{
    const ob_verdict smooth = with_a_rounded_bed(OB_SHORE_SMOOTH_WAVE, 8, 1);
    const ob_verdict fronts = with_a_rounded_bed(OB_SHORE_THACKER, 3, 13.4571);
    ck_assert_double_lt(smooth.rel_l2, 1e-7);
    ck_assert_double_gt(fronts.rel_l2, 1e-6);
    ck_assert(fronts.pass);
}
END_TEST

START_TEST(a_small_wave_on_deep_water_cannot_hide)
{
    enum { CELLS = 50 };
    double bed[CELLS];
    for (int i = 0; i < CELLS; i++)
        bed[i] = -4000;
    const double times[] = {0, 1000}, levels[] = {0.5, 0.5}, lower[] = {0.49, 0.49};
    ob_shore_params params = ob_shore_defaults;
    params.grids[0] = (ob_shore_grid){CELLS, 1, 1000, 1000, .bed = bed};
    params.boundaries[OB_SHORE_WEST] = (ob_shore_boundary){OB_SHORE_SERIES, {2, 1, times, levels}};
    ob_shore_params changed = params;
    changed.boundaries[OB_SHORE_WEST].series.levels = lower;
    ck_assert(!diverge(&params, &changed, 200).pass);
}
END_TEST

void test_register(TCase *tests)
{
    tcase_add_test(tests, wet_fronts_amplify_one_rounding_of_the_bed);
    tcase_add_test(tests, a_small_wave_on_deep_water_cannot_hide);
}
