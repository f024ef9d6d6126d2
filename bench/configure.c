#include "configure.h"

#include "io/tuning_file.h"

#include <string.h>

ob_status bench_configure(const cli_call *call, const ob_device *device,
                          const ob_sea_params *params, ob_plan plan, ob_sea_config *config,
                          ob_error *error)
{
    *config = (ob_sea_config){.run = call->run};
    config->run.plan = plan;
    if (!call->tuning)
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
            entry->storage != call->run.storage || !suits_shape)
            continue;
        if (!is_own)
            ob_warn(call->warnings, "%s was tuned on %s, not on this device, and may be slow here",
                    call->tuning, file.device);
        config->run.shape = entry->shape;
        config->tuning = entry->tuning;
        return OB_OK;
    }
    ob_warn(call->warnings,
            "%s has no tuning for N = %d with this precision, storage and kernel shape: using the "
            "defaults",
            call->tuning, params->n);
    return OB_OK;
}

ob_status bench_with_device(const cli_call *call,
                            ob_status (*work)(const cli_call *call, ob_device *device, bool *pass,
                                              ob_error *error),
                            bool *pass, ob_error *error)
{
    ob_device *device = NULL;
    OB_TRY(ob_device_open(&call->device, &device, error));
    cli_report_device(call->report, &device->info);
    const ob_status status = work(call, device, pass, error);
    ob_device_close(&device);
    return status;
}

json_t *bench_case_json(const ob_sea_params *params, const ob_sea_config *config)
{
    const ob_run *run = &config->run;
    return json_pack("{s:i, s:i, s:s, s:s, s:s, s:s, s:s}", "n", params->n, "cascades",
                     params->cascades, "bands", ob_bands_names[params->bands], "plan",
                     ob_sea_config_name(config), "precision", ob_precision_names[run->precision],
                     "storage", ob_storage_names[run->storage], "layout",
                     ob_layout_names[run->layout]);
}

void bench_case_name(const ob_sea_params *params, const ob_sea_config *config, char *name,
                     size_t size)
{
    snprintf(name, size, "n=%d cascades=%d bands=%s plan=%s", params->n, params->cascades,
             ob_bands_names[params->bands], ob_sea_config_name(config));
}

void bench_case_cells(cli_report *report, const ob_sea_params *params, const ob_sea_config *config)
{
    cli_cell_integer(report, params->n);
    cli_cell_integer(report, params->cascades);
    cli_cell_text(report, "%s", ob_bands_names[params->bands]);
    cli_cell_text(report, "%s", ob_sea_config_name(config));
}
