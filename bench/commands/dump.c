/* `dump`: fields from the device, the reference or both, in HDF5. */
#include "harness/file.h"

typedef struct {
    const char *output;
    int source;
} settings;

static const ob_option options[] = {
    {OB_OPTION("output", OUTPUT, settings, output), .letter = 'o', .required = true,
     .help = "the HDF5 file"},
    {OB_OPTION("source", CHOICE, settings, source), .choices = model_source_names,
     .help = "what computes it; both adds the reference's variables as ref_NAME"},
    {0},
};

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    const settings *chosen = call->common_settings;
    return harness_dump(call, chosen->output, chosen->source, pass, error);
}

const cli_command cli_dump = {
    .name = "dump",
    .summary = "Write fields to HDF5",
    .groups = CLI_MODELS | CLI_DEVICE,
    .options = options,
    .defaults = &(const settings){0},
    .settings_size = sizeof(settings),
    .run = run,
};
