/* A sea's life and its state. */
#include "api/handle.h"
#include "core/memory.h"
#include "sea/dispersion.h"

#include <stdlib.h>

const char *oceanbench_version(void)
{
    return OB_VERSION;
}

static ob_status open_device(const oceanbench_params *params, ob_device **device, ob_error *error)
{
    if (params->queue)
        return ob_device_adopt(params->queue, device, error);
    return ob_device_open(&(ob_device_params){.choice = params->device}, device, error);
}

static ob_status build(const oceanbench_params *given, oceanbench_sea *sea, ob_error *error)
{
    oceanbench_params params;
    OB_TRY(ob_api_copy_params(given, &params, error));
    OB_TRY(ob_api_check_precision(params.precision, error));
    if (params.queue && params.device)
        return OB_FAIL(error, OB_BAD_INPUT, "a queue has its own device; leave device NULL");
    OB_TRY(ob_api_load_scenario(&params, &sea->scenario, error));
    OB_TRY(open_device(&params, &sea->device, error));
    const ob_sea_config config = {
        .run = {.plan = OB_PLAN_FUSED,
                .precision = params.precision == OCEANBENCH_FP64 ? OB_FP64 : OB_FP32}};
    OB_TRY(ob_sea_create(sea->device, &sea->scenario->sea, &config, &sea->sea, error));
    sea->description.info = (oceanbench_info){.precision = params.precision,
                                              .device = sea->device->info.name,
                                              .queue = sea->device->queue};
    ob_api_describe(&sea->scenario->sea, ob_omega_max, &sea->description);
    return OB_OK;
}

static ob_status create(const oceanbench_params *params, oceanbench_sea **sea, ob_error *error)
{
    OB_API_REQUIRE(sea, error);
    OB_TRY(OB_ALLOCATE(*sea, 1, error));
    const ob_status status = build(params, *sea, error);
    if (status != OB_OK)
        oceanbench_sea_destroy(sea);
    return status;
}

oceanbench_status oceanbench_sea_create(const oceanbench_params *params, oceanbench_sea **sea,
                                        oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(create(params, sea, &cause), &cause, error);
}

void oceanbench_sea_destroy(oceanbench_sea **sea)
{
    if (!sea || !*sea)
        return;
    ob_points_destroy(&(*sea)->points);
    ob_sea_destroy(&(*sea)->sea);
    ob_device_close(&(*sea)->device);
    ob_scenario_destroy(&(*sea)->scenario);
    free(*sea);
    *sea = NULL;
}

const oceanbench_info *oceanbench_sea_info(const oceanbench_sea *sea)
{
    return sea ? &sea->description.info : NULL;
}

/* Some states are refused only once the device has built them, so the old one is built again. */
static ob_status change_or_restore(oceanbench_sea *sea, const ob_sea_params *state, ob_error *error)
{
    const oceanbench_info *info = &sea->description.info;
    if (state->n != info->n || state->cascades != info->cascades)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the state has n = %d and cascades = %d, and the sea %d and %d; set both as "
                       "before, or create a new sea",
                       state->n, state->cascades, info->n, info->cascades);
    const ob_status status = ob_sea_set_state(sea->sea, state, error);
    if (status != OB_OK)
        OB_TRY(ob_sea_set_state(sea->sea, &sea->scenario->sea, error));
    return status;
}

static ob_status set_state(oceanbench_sea *sea, const oceanbench_params *given, ob_error *error)
{
    OB_API_REQUIRE(sea, error);
    oceanbench_params params;
    ob_scenario *scenario = NULL;
    OB_TRY(ob_api_copy_params(given, &params, error));
    OB_TRY(ob_api_load_scenario(&params, &scenario, error));
    const ob_status status = change_or_restore(sea, &scenario->sea, error);
    if (status != OB_OK) {
        ob_scenario_destroy(&scenario);
        return status;
    }
    ob_points_destroy(&sea->points); /* they hold the old tiles */
    ob_scenario_destroy(&sea->scenario);
    sea->scenario = scenario;
    sea->has_frame = false;
    ob_api_describe(&scenario->sea, ob_omega_max, &sea->description);
    return OB_OK;
}

oceanbench_status oceanbench_sea_set_state(oceanbench_sea *sea, const oceanbench_params *params,
                                           oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(set_state(sea, params, &cause), &cause, error);
}
