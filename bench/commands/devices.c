/* `devices`: what the OpenCL loader lists. */
#include "cli/command.h"
#include "core/memory.h"

static const cli_column columns[] = {
    {"index", "index", false},
    {"type", "type", true},
    {"name", "name", true},
    {"driver", "driver", true},
    {NULL, "platform", true},
    {"units", "compute_units", false},
    {"work-group", "max_work_group", false},
    {"local bytes", "local_bytes", false},
    {"memory MiB", "memory_mib", false},
    {"buffer MiB", "max_buffer_mib", false},
    {"fp64", "fp64", true},
    {0},
};

static void add_row(cli_report *report, int index, const ob_device_info *info)
{
    cli_cell_integer(report, index);
    cli_cell_text(report, "%s", ob_device_type(info));
    cli_cell_text(report, "%s", info->name);
    cli_cell_text(report, "%s", info->driver);
    cli_cell_text(report, "%s", info->platform);
    cli_cell_integer(report, info->compute_units);
    cli_cell_integer(report, (long long)info->max_work_group);
    cli_cell_integer(report, (long long)info->local_bytes);
    cli_cell_number(report, "%.0f", (double)info->global_bytes / OB_MIB);
    cli_cell_number(report, "%.0f", (double)info->max_buffer_bytes / OB_MIB);
    cli_cell_text(report, "%s", info->has_fp64 ? "yes" : "no");
}

static json_t *to_json(int index, const ob_device_info *info)
{
    return json_pack("{s:i, s:o, s:s, s:o, s:o, s:i, s:I, s:I, s:I, s:I, s:b}", "index", index,
                     "name", ob_json_text(info->name), "type", ob_device_type(info), "driver",
                     ob_json_text(info->driver), "platform", ob_json_text(info->platform),
                     "compute_units", info->compute_units, "max_work_group",
                     (json_int_t)info->max_work_group, "local_bytes", (json_int_t)info->local_bytes,
                     "global_bytes", (json_int_t)info->global_bytes, "max_buffer_bytes",
                     (json_int_t)info->max_buffer_bytes, "fp64", info->has_fp64);
}

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    ob_device_info devices[OB_MAX_DEVICES];
    int count = 0;
    OB_TRY(ob_device_list(devices, &count, error));
    json_t *list = json_array();
    json_object_set_new(cli_report_json(call->report), "devices", list);
    cli_table_begin(call->report, columns);
    for (int i = 0; i < count; i++) {
        add_row(call->report, i, &devices[i]);
        json_array_append_new(list, to_json(i, &devices[i]));
    }
    cli_table_end(call->report);
    *pass = true;
    return OB_OK;
}

const cli_command cli_devices = {
    .name = "devices",
    .summary = "List OpenCL devices and their limits",
    .example = "ocean-bench devices --json -",
    .groups = CLI_CSV,
    .run = run,
};
