/* The sea's versions of `verify`, `sweep` and `dump`. */
#include "models/sea/hooks.h"
#include "sea/surface/points.h"

static const ob_option verify_options[] = {
    {OB_OPTION("with", CHOICES, sea_settings, parts), .choices = sea_part_names,
     .help = "also verify these kernels, which build on a frame"},
    PIPELINE_OPTIONS(
        offsetof(sea_settings, pipeline),
        "run this description of shaders through Vulkan, in place of the default plan"),
    {0},
};

static const ob_option sweep_options[] = {
    {OB_OPTION("peers", FLAG, sea_settings, peers),
     .help = "also the library pipelines: vkfft, cufft-transforms and fftw"},
    {OB_OPTION("points", INT, sea_settings, points), .min = 1, .max = OB_MAX_POINTS,
     .value_name = "COUNT", .help = "also this many interpolated point queries on each fused case"},
    PIPELINE_OPTIONS(offsetof(sea_settings, pipeline),
                     "also run this description of shaders through Vulkan"),
    {0},
};

static const ob_option dump_options[] = {
    {OB_OPTION("fields", TEXT, sea_settings, fields), .value_name = "NAME,...",
     .help = "the fields to write, else all; h0 and variance are always written"},
    {OB_OPTION("fault", TEXT, sea_settings, fault), .value_name = "ID",
     .help = "plant one of the faults that check names, such as gain or time-reversed"},
    {OB_OPTION("surface", FLAG, sea_settings, with_surface),
     .help = "also write all cascades summed on a window, as surface_NAME"},
    {OB_OPTION("no-surface", FLAG, sea_settings, without_surface),
     .help = "leave out the surface of a dump that is given as SCENARIO"},
    {OB_OPTION("surface-fields", TEXT, sea_settings, surface_fields), .value_name = "NAME,...",
     .help = "the surface's fields to write, else all"},
    OB_SURFACE_OPTIONS(offsetof(sea_settings, surface)),
    {0},
};

static const sea_settings defaults = {.surface = OB_SURFACE_SETTINGS_DEFAULT,
                                      .pipeline = PIPELINE_SETTINGS_DEFAULT};
static const ob_setting three_times[] = {{"time", "0,1.5,100"}, {0}};

static ob_status implied_scenario(const cli_call *call, ob_path *source, ob_error *error)
{
    return pipeline_scenario(&((const sea_settings *)call->settings)->pipeline, source, error);
}

static const cli_command verify = {
    .name = "verify",
    .summary = "Run the kernels and the reference; compare every stage and field",
    .example = "ocean-bench verify storm --n 64..1024 --plan all",
    .groups = CLI_SCENARIO | CLI_RUN | CLI_FRAME | CLI_LISTS,
    .options = verify_options,
    .defaults = &defaults,
    .settings_size = sizeof defaults,
    .scenario_defaults = three_times,
    .implied_scenario = implied_scenario,
};

static const cli_command sweep = {
    .name = "sweep",
    .summary = "Verify, then time, over N, cascade count and plan",
    .example = "ocean-bench sweep --n 64..1024 --cascades 1..3 --plan all --json sweep.json",
    .groups = CLI_SCENARIO | CLI_RUN | CLI_FRAME | CLI_LISTS,
    .options = sweep_options,
    .defaults = &defaults,
    .settings_size = sizeof defaults,
    .scenario_defaults = three_times,
    .implied_scenario = implied_scenario,
};

static const cli_command dump = {
    .name = "dump",
    .summary = "Write the open sea's fields to HDF5",
    .example = "ocean-bench dump storm --time 0:10:0.5 --fields height,jacobian -o storm.h5",
    .groups = CLI_SCENARIO | CLI_RUN,
    .options = dump_options,
    .recall = sea_recall_dump,
    .defaults = &defaults,
    .settings_size = sizeof defaults,
};

const cli_command *const sea_commands[] = {&verify, &sweep, &dump, NULL};

ob_status sea_parse_names(const char *option_name, const char *text, const char *const *choices,
                          ob_int_list *list, ob_error *error)
{
    const ob_option option = {.name = option_name, .kind = OB_OPTION_CHOICES, .choices = choices};
    const ob_status status = text ? ob_option_parse(&option, text, list, error) : OB_OK;
    if (status != OB_OK)
        ob_error_prefix(error, "--%s: ", option_name);
    return status;
}
