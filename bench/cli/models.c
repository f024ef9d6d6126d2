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

const char *cli_value_given(char **words, const char *option)
{
    const size_t length = strlen(option);
    const char *value = NULL;
    for (; *words && strcmp(*words, "--") != 0; words++) {
        if (strncmp(*words, option, length) == 0 && (*words)[length] == '=')
            value = *words + length + 1;
        else if (strcmp(*words, option) == 0 && words[1] && strncmp(words[1], "--", 2) != 0)
            value = words[1];
    }
    return value;
}

ob_status cli_choose_model(const cli_program *program, char **words, const cli_command **command,
                           ob_error *error)
{
    const cli_command *form = (*command)->choose_form ? (*command)->choose_form(words) : NULL;
    *command = form ? form : *command;
    const char *model = cli_value_given(words, "--model");
    if (form && form->model && model && strcmp(model, form->model) != 0)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--model: the other options ask for '%s', not '%s'; leave it out",
                       form->model, model);
    if (form || !model || !((*command)->groups & (CLI_RUN | CLI_KERNELS)))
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
