#include "models/sea/configure.h"

#include "core/memory.h"
#include "io/tuning_file.h"
#include "sea/components.h"

#include <math.h>
#include <string.h>

ob_status bench_configure(const cli_call *call, const ob_device *device,
                          const ob_sea_params *params, ob_plan plan, ob_sea_config *config,
                          ob_error *error)
{
    *config = (ob_sea_config){.run = call->run, .is_direct = params->waves != OB_WAVES_FFT};
    /* A direct sum gives all that the fused plan does. */
    config->run.plan = config->is_direct ? OB_PLAN_FUSED : plan;
    if (!call->tuning || config->is_direct)
        return OB_OK;
    ob_tuning_file file;
    OB_TRY(ob_tuning_file_read(call->tuning, &file, error));
    if (plan != OB_PLAN_FUSED)
        return OB_OK;
    const bool is_own = strcmp(file.device, device->info.name) == 0;
    for (const ob_tuning_entry *entry = file.entries; entry < file.entries + file.count; entry++) {
        const bool suits_shape =
            call->run.shape == OB_SHAPE_AUTO || call->run.shape == entry->shape;
        if (entry->n != params->n || entry->precision != call->run.precision ||
            entry->storage != call->run.storage || entry->intermediate != call->run.intermediate ||
            !suits_shape)
            continue;
        if (!is_own)
            ob_warn(call->warnings, "%s was tuned on %s, not on this device, and may be slow here",
                    call->tuning, file.device);
        config->run.shape = entry->shape;
        config->tuning = entry->tuning;
        return OB_OK;
    }
    ob_warn(call->warnings,
            "%s has no tuning for N = %d with this precision, storage, intermediate and kernel "
            "shape: using the defaults",
            call->tuning, params->n);
    return OB_OK;
}

ob_status bench_warn_of_folds(const cli_call *call, ob_error *error)
{
    for (int index = 0; index < ob_scenario_case_count(call->scenario); index++) {
        const ob_sea_params params = ob_scenario_case(call->scenario, index);
        if (params.waves == OB_WAVES_FFT)
            continue;
        ob_components list = {0};
        const ob_status status = ob_components_draw(&params, &list, error);
        const double steepness = status == OB_OK ? ob_components_steepness(&list) : 0;
        ob_components_free(&list);
        OB_TRY(status);
        if (steepness <= 1)
            continue;
        ob_warn(call->warnings,
                "--waves %s with %d waves may fold over, since their Q k a add up to %.3g; a "
                "--choppiness below %.3g rules that out",
                ob_waves_names[params.waves], ob_wave_count(&params), steepness,
                0.995 * params.choppiness / steepness);
        break;
    }
    return OB_OK;
}

void bench_warn_of_frame_options(const cli_call *call, const char *where)
{
    const char *const given[] = {
        call->run.plan != OB_PLAN_FUSED ? "plan" : NULL,
        call->run.storage != OB_STORAGE_NATIVE ? "storage" : NULL,
        call->run.layout != OB_LAYOUT_FULL ? "layout" : NULL,
        call->tuning ? "tuning" : NULL,
    };
    for (int i = 0; i < OB_COUNT(given); i++)
        if (given[i])
            ob_warn(call->warnings, "--%s: has no effect %s", given[i], where);
}

ob_status bench_with_device(const cli_call *call,
                            ob_status (*work)(const cli_call *call, ob_device *device, bool *pass,
                                              ob_error *error),
                            bool *pass, ob_error *error)
{
    if (call->scenario)
        OB_TRY(bench_warn_of_folds(call, error));
    ob_device *device = NULL;
    OB_TRY(ob_device_open(&call->device, &device, error));
    cli_report_device(call->report, &device->info);
    const ob_status status = work(call, device, pass, error);
    ob_device_close(&device);
    return status;
}

json_t *sea_case_keys(const ob_sea_params *params, const ob_sea_config *config)
{
    const ob_run *run = &config->run;
    json_t *object = json_pack(
        "{s:i, s:i, s:s, s:s, s:s, s:s, s:s}", "n", params->n, "cascades", params->cascades,
        "bands", ob_bands_names[params->bands], "plan", ob_sea_config_name(config), "precision",
        ob_precision_names[run->precision], "storage", ob_storage_names[run->storage], "layout",
        ob_layout_names[run->layout]);
    if (run->intermediate != OB_STORAGE_NATIVE && ob_sea_config_is_fused(config))
        json_object_set_new(object, "intermediate",
                            json_string(ob_storage_names[run->intermediate]));
    if (run->left_out)
        json_object_set_new(object, "chosen_fields",
                            json_string(ob_fields_format(OB_ALL_FIELDS & ~run->left_out).text));
    if (params->waves != OB_WAVES_FFT)
        json_object_update_new(object,
                               json_pack("{s:s, s:i}", "waves", ob_waves_names[params->waves],
                                         "wave_count", ob_wave_count(params)));
    return object;
}
