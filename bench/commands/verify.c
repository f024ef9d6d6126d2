/* `verify`: every stage and field of every case against the reference. */
#include "harness/verify.h"

#include <string.h>

typedef struct {
    verify_settings verify;
    bool all;
    const char *model;
} settings;

static const settings defaults = {0};

#define DETAILS_OPTION                                                                             \
    OB_OPTION("details", FLAG, settings, verify.details), .help = "every row, not only the worst"

static const ob_option options[] = {
    {DETAILS_OPTION},
    {OB_OPTION("all", FLAG, settings, all),
     .help = "run the covering cases of every model instead; add --help for their options"},
    {0},
};

static const ob_option all_options[] = {
    {OB_OPTION("all", FLAG, settings, all), .help = "the covering cases"},
    {OB_OPTION("model", TEXT, settings, model), .value_name = "NAME", .help = "only this model's"},
    {OB_OPTION("only", TEXT, settings, verify.only), .value_name = "NAME,...",
     .help = "only the covering cases of these names"},
    {OB_OPTION("list", FLAG, settings, verify.list),
     .help = "only list the covering cases, with their options"},
    {OB_OPTION("fail-fast", FLAG, settings, verify.fail_fast),
     .help = "stop after the first covering case that fails"},
    {DETAILS_OPTION},
    {0},
};

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    return harness_verify(call, &((const settings *)call->common_settings)->verify, pass, error);
}

static ob_status run_all(const cli_call *call, bool *pass, ob_error *error)
{
    const settings *chosen = call->settings;
    return harness_verify_all(call, chosen->model, &chosen->verify, pass, error);
}

static const cli_command all_form = {
    .name = "verify",
    .arguments = "--all",
    .summary = "With --all: small cases that between them reach all of every model's code",
    .example = "ocean-bench verify --all --model shore",
    .groups = CLI_DEVICE | CLI_CSV | CLI_JUNIT,
    .options = all_options,
    .defaults = &defaults,
    .settings_size = sizeof defaults,
    .run = run_all,
};

static const cli_command *choose_form(char **words)
{
    for (; *words && strcmp(*words, "--") != 0; words++)
        if (strcmp(*words, "--all") == 0)
            return &all_form;
    return NULL;
}

const cli_command cli_verify = {
    .name = "verify",
    .summary = "Run the kernels and the reference; compare every stage and field",
    .groups = CLI_MODELS | CLI_DEVICE | CLI_CSV | CLI_JUNIT,
    .options = options,
    .defaults = &defaults,
    .settings_size = sizeof defaults,
    .forms = (const cli_command *const[]){&all_form, NULL},
    .choose_form = choose_form,
    .run = run,
};
