/* A sea's life. */
#include "api/handle.h"
#include "core/memory.h"
#include "sea/dispersion.h"

#include <stdlib.h>
#include <string.h>

const char *oceanbench_version(void)
{
    return OB_VERSION;
}

static ob_status resolve(const oceanbench_params *given, char *text, size_t size, ob_error *error)
{
    OB_API_REQUIRE(text, error);
    oceanbench_params params;
    ob_api_state state = {0};
    OB_TRY(ob_api_copy_params(given, &params, error));
    OB_TRY(ob_api_load_any_state(&params, &state, error));
    const size_t needed = strlen(state.text) + 1;
    if (needed <= size)
        memcpy(text, state.text, needed);
    ob_api_state_clear(&state);
    if (needed <= size)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT, "size is %zu, and the text needs %zu", size, needed);
}

oceanbench_status oceanbench_resolve(const oceanbench_params *params, char *text, size_t size,
                                     oceanbench_error *error)
{
    ob_error cause;
    return ob_api_result(resolve(params, text, size, &cause), &cause, error);
}

ob_status ob_api_open_device(const oceanbench_params *params, ob_device **device, ob_error *error)
{
    if (params->queue && params->device)
        return OB_FAIL(error, OB_BAD_INPUT, "a queue has its own device; leave device NULL");
    if (params->queue)
        return ob_device_adopt(params->queue, device, error);
    return ob_device_open(&(ob_device_params){.choice = params->device}, device, error);
}

static ob_status build(const oceanbench_params *given, oceanbench_sea *sea, ob_error *error)
{
    oceanbench_params params;
    OB_TRY(ob_api_copy_params(given, &params, error));
    OB_TRY(ob_api_check_precision(params.precision, error));
    OB_TRY(ob_api_check_halves(params.halves, params.precision, error));
    if (params.fields & ~OB_API_ALL_FIELDS)
        return OB_FAIL(error, OB_BAD_INPUT, "fields is %#x; set the bit 1 << field for each field",
                       params.fields);
    const unsigned fields = params.fields ? params.fields : OB_API_ALL_FIELDS;
    OB_TRY(ob_api_load_state(&params, &sea->state, error));
    OB_TRY(ob_api_open_device(&params, &sea->device, error));
    const ob_sea_config config = {
        .run = {.plan = OB_PLAN_FUSED,
                .precision = params.precision == OCEANBENCH_FP64 ? OB_FP64 : OB_FP32,
                .storage =
                    params.halves & OCEANBENCH_HALF_STORAGE ? OB_STORAGE_FP16 : OB_STORAGE_NATIVE,
                .intermediate = params.halves & OCEANBENCH_HALF_INTERMEDIATE ? OB_STORAGE_FP16
                                                                             : OB_STORAGE_NATIVE,
                .left_out = OB_API_ALL_FIELDS & ~fields}};
    OB_TRY(ob_sea_create(sea->device, &sea->state.scenario->sea, &config, &sea->sea, error));
    sea->description.info = (oceanbench_info){.precision = params.precision,
                                              .device = sea->device->info.name,
                                              .queue = sea->device->queue,
                                              .fields = fields,
                                              .halves = params.halves};
    if (ob_sea_get_config(sea->sea)->run.intermediate != OB_STORAGE_FP16) /* as in a direct sum */
        sea->description.info.halves &= ~(unsigned)OCEANBENCH_HALF_INTERMEDIATE;
    ob_api_describe(&sea->state.scenario->sea, ob_omega_max, &sea->description);
    return ob_api_advise_on_grid(sea->sea, &sea->state.scenario->sea, &params, error);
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
    ob_api_note_change(*sea);
    ob_sea_destroy(&(*sea)->sea);
    ob_device_close(&(*sea)->device);
    ob_api_state_clear(&(*sea)->state);
    free(*sea);
    *sea = NULL;
}

const oceanbench_info *oceanbench_sea_info(const oceanbench_sea *sea)
{
    return sea ? &sea->description.info : NULL;
}
