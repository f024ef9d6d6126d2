#include "cli/groups.h"

#include "cli/models.h"
#include "core/memory.h"
#include "params/fields.h"
#include "scenario/keys.h"

#include <limits.h>
#include <string.h>

#define SHARED(name, kind, member) OB_OPTION(name, kind, cli_shared, member)

static const ob_option device_options[] = {
    {SHARED("device", TEXT, call.device.choice), .value_name = "gpu|cpu|INDEX|NAME-PART",
     .help = "the OpenCL device; else $OCEAN_DEVICE, else the first GPU, else the first device"},
    {SHARED("max-work-group", INT, call.device.max_work_group), .min = 1, .max = INT_MAX,
     .help = "use no more work-items in a group, whatever the device allows"},
    {SHARED("max-local-bytes", INT, call.device.max_local_bytes), .min = 1, .max = INT_MAX,
     .help = "use no more local memory, whatever the device allows"},
    {0},
};

#define PRECISION_OPTION                                                                           \
    SHARED("precision", CHOICE, call.run.precision), .choices = ob_precision_names,                \
                                                     .help = "of the kernels' arithmetic"
#define SHAPE_OPTION SHARED("kernel-shape", CHOICE, call.run.shape), .choices = ob_shape_names
#define MODEL_OPTION SHARED("model", TEXT, call.model), .value_name = "NAME", .help = "the model"

static const ob_option run_options[] = {
    {SHARED("plan", CHOICES, call.plans), .choices = ob_plan_names,
     .help = "how the transforms are dispatched"},
    {PRECISION_OPTION},
    {SHARED("storage", CHOICE, call.run.storage), .choices = ob_storage_names,
     .help = "of the fields on the device"},
    {SHARED("layout", CHOICE, call.run.layout), .choices = ob_layout_names,
     .help = "all nine fields, or height, displacement and slopes (staged and local plans)"},
    {SHAPE_OPTION, .help = "which kind of device the fused kernels are shaped for"},
    {SHARED("tuning", INPUT, call.tuning), .help = "kernel settings that tune has written"},
    {MODEL_OPTION},
    {0},
};

static const ob_option frame_options[] = {
    {SHARED("fields", CHOICES, fields), .choices = ob_field_names,
     .help = "compute and store only these, else all"},
    {SHARED("intermediate", CHOICE, call.run.intermediate), .choices = ob_storage_names,
     .help = "what the fused plan stores between its passes"},
    {0},
};

static const ob_option kernel_options[] = {
    {PRECISION_OPTION},
    {SHAPE_OPTION, .help = "which kind of device the kernels are shaped for"},
    {MODEL_OPTION},
    {0},
};

static const ob_option json_option[] = {
    {SHARED("json", OUTPUT, paths.json),
     .help = "also write the result as JSON; - prints it instead of the text"},
    {0},
};

static const ob_option csv_option[] = {
    {SHARED("csv", OUTPUT, paths.csv),
     .help = "also write the table as CSV; - prints it instead of the text"},
    {0},
};

static const ob_option junit_option[] = {
    {SHARED("junit", OUTPUT, paths.junit),
     .help = "also write the verdicts as JUnit XML; - prints them instead of the text"},
    {0},
};

static const ob_option strict_option[] = {
    {SHARED("strict", FLAG, is_strict), .help = "fail, with exit code 1, if there is any warning"},
    {0},
};

cli_shared cli_shared_default(const cli_command *command)
{
    return (cli_shared){.call = {.command = command,
                                 .model = cli_model_of(command),
                                 .plans = {1, {OB_PLAN_FUSED}}}};
}

static size_t common_offset(const cli_command *command)
{
    return (command->settings_size / sizeof(max_align_t) + 1) * sizeof(max_align_t);
}

void *cli_common_settings(const cli_command *command, void *settings)
{
    return (char *)settings + common_offset(command);
}

void *cli_settings_create(const cli_command *command, ob_error *error)
{
    const cli_command *common = command->common;
    void *settings =
        ob_calloc(common_offset(command) + (common ? common->settings_size : 0), 1, error);
    if (settings && command->defaults)
        memcpy(settings, command->defaults, command->settings_size);
    if (settings && common)
        memcpy(cli_common_settings(command, settings), common->defaults, common->settings_size);
    return settings;
}

static void add_if(cli_groups *all, bool wanted, cli_group group)
{
    if (wanted)
        all->groups[all->count++] = group;
}

/* A command may have a --strict of its own, which forbids more. */
static const bool *find_strict(const cli_groups *all)
{
    for (const cli_group *group = all->groups; group < all->groups + all->count; group++) {
        const ob_option *option = ob_option_find(group->options, strict_option->name);
        if (option)
            return ob_option_value(option, group->settings);
    }
    return NULL;
}

bool cli_is_strict(const cli_groups *all)
{
    const bool *is_strict = find_strict(all);
    return is_strict && *is_strict;
}

cli_groups cli_groups_of(const cli_command *command, void *settings, cli_shared *shared,
                         ob_scenario *scenario)
{
    const unsigned takes = command->groups;
    ob_scenario_system *system = scenario ? scenario->systems : NULL;
    cli_groups all = {0};
    if (command->common)
        all.groups[all.count++] = (cli_group){"Options", command->common->options,
                                              cli_common_settings(command, settings), false};
    add_if(&all, command->options,
           (cli_group){command->common ? NULL : "Options", command->options, settings, false});
    for (const cli_option_table *table = command->tables; table && table->options; table++)
        add_if(&all, true,
               (cli_group){table->title, table->options, (char *)settings + table->offset, false});
    add_if(&all, takes & CLI_SCENARIO, (cli_group){"Sea", ob_sea_keys, scenario, true});
    add_if(&all, takes & CLI_SCENARIO, (cli_group){"Waves", ob_wave_keys, system, true});
    add_if(&all, takes & CLI_RUN, (cli_group){"Run", run_options, shared, false});
    add_if(&all, takes & CLI_FRAME, (cli_group){NULL, frame_options, shared, false});
    add_if(&all, takes & CLI_KERNELS, (cli_group){"Run", kernel_options, shared, false});
    add_if(&all, takes & CLI_DEVICE, (cli_group){"Device", device_options, shared, false});
    add_if(&all, true, (cli_group){"Output", json_option, shared, false});
    add_if(&all, takes & CLI_CSV, (cli_group){NULL, csv_option, shared, false});
    add_if(&all, takes & CLI_JUNIT, (cli_group){NULL, junit_option, shared, false});
    add_if(&all, !find_strict(&all), (cli_group){NULL, strict_option, shared, false});
    return all;
}
