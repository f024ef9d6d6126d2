/* Each preset's tiles hold its sea, whose height is the one that the docs give. */
#include "core/memory.h"
#include "reference/sea/reference.h"
#include "scenario/scenario.h"
#include "support/test.h"

#include <stdlib.h>

static const struct {
    const char *name;
    double hs;
} presets[] = {
    {"calm", 0.193}, {"shallow", 1.2}, {"storm", 8.88}, {"three-tiles", 1.73}, {"two-tiles", 3.08},
};

static double represented_hs(const char *preset, const ob_setting *options)
{
    ob_error error;
    ob_scenario *scenario = NULL;
    const ob_scenario_request request = {.source = preset, .options = options};
    ASSERT_OK(ob_scenario_load(&request, NULL, &scenario, &error));
    const ob_sea_params *sea = &scenario->sea;
    double *variance = NULL, sum = 0;
    ASSERT_OK(OB_ALLOCATE(variance, (size_t)sea->n * sea->n, &error));
    for (int cascade = 0; cascade < sea->cascades; cascade++) {
        ASSERT_OK(ref_variance(sea, cascade, variance, &error));
        for (int i = 0; i < sea->n * sea->n; i++)
            sum += variance[i];
    }
    free(variance);
    ob_scenario_destroy(&scenario);
    return 4 * sqrt(sum);
}

TEST_LOOP(tiles_hold_the_sea, 0, OB_COUNT(presets))
{
    static const ob_setting ample_grid[] = {{"tiles", "20000"}, {"cascades", "8"}, {0}};
    const double hs = represented_hs(presets[_i].name, NULL);
    ASSERT_NEAR(hs / represented_hs(presets[_i].name, ample_grid), 1, 0.01);
    ASSERT_NEAR(hs / presets[_i].hs, 1, 0.005);
}
