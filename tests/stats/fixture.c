#include "stats/fixture.h"

#include "params/surface.h"

#include <stdlib.h>

static ob_device *device;
static ob_sea *sea;
static int sea_n, sea_cascades;

ob_sea_params fixture_params(void)
{
    ob_sea_params params = ob_sea_params_default();
    params.n = 64;
    return params;
}

ob_device *fixture_device(void)
{
    ob_error error;
    if (!device)
        ASSERT_OK(
            ob_device_open(&(ob_device_params){.choice = getenv("OCEAN_DEVICE")}, &device, &error));
    return device;
}

ob_sea *fixture_sea(const ob_sea_params *params)
{
    ob_error error;
    if (params->n != sea_n || params->cascades != sea_cascades)
        ob_sea_destroy(&sea);
    sea_n = params->n;
    sea_cascades = params->cascades;
    const ob_sea_config config = {.run.plan = OB_PLAN_FUSED};
    ASSERT_OK(sea ? ob_sea_set_state(sea, params, &error)
                  : ob_sea_create(fixture_device(), params, &config, &sea, &error));
    return sea;
}

budget fixture_budget(const ob_sea_params *params)
{
    ob_error error;
    budget book;
    const budget_request request = {0, ob_foam_params_default().threshold};
    ASSERT_OK(budget_draw_up(fixture_sea(params), params, request, &book, &error));
    return book;
}

static void close_device(void)
{
    ob_sea_destroy(&sea);
    ob_device_close(&device);
}

void fixture_prepare(TCase *tests)
{
    tcase_set_timeout(tests, 240);
    tcase_add_checked_fixture(tests, NULL, close_device);
}
