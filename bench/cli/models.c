#include "cli/models.h"

#include <string.h>

const char *cli_model_of(const cli_command *command)
{
    return command->model ? command->model : "sea";
}

static void add_versions(cli_models *models, const cli_command *const *commands, const char *name)
{
    for (; *commands && models->count < CLI_MAX_MODELS; commands++) {
        if (strcmp((*commands)->name, name) != 0)
            continue;
        const size_t used = strlen(models->names);
        snprintf(models->names + used, sizeof models->names - used, "%s%s", used ? ", " : "",
                 cli_model_of(*commands));
        models->versions[models->count++] = *commands;
    }
}

cli_models cli_models_of(const cli_program *program, const char *command_name)
{
    cli_models models = {0};
    add_versions(&models, program->commands, command_name);
    for (int i = 0; program->families && program->families[i]; i++)
        add_versions(&models, program->families[i], command_name);
    return models;
}

/* The last one counts, as for any option. The parser reports one that has no value. */
static const char *model_asked_for(char **words)
{
    static const char joined[] = "--model=";
    const char *model = NULL;
    for (; *words && strcmp(*words, "--") != 0; words++) {
        if (strncmp(*words, joined, strlen(joined)) == 0)
            model = *words + strlen(joined);
        else if (strcmp(*words, "--model") == 0 && words[1] && strncmp(words[1], "--", 2) != 0)
            model = words[1];
    }
    return model;
}

ob_status cli_choose_model(const cli_program *program, char **words, const cli_command **command,
                           ob_error *error)
{
    const char *model = model_asked_for(words);
    if (!model || !((*command)->groups & (CLI_RUN | CLI_KERNELS)))
        return OB_OK;
    const cli_models models = cli_models_of(program, (*command)->name);
    for (int i = 0; i < models.count; i++) {
        if (strcmp(cli_model_of(models.versions[i]), model) == 0) {
            *command = models.versions[i];
            return OB_OK;
        }
    }
    return OB_FAIL(error, OB_BAD_INPUT, "--model: %s has no model '%s'; choose from %s",
                   (*command)->name, model, models.names);
}
