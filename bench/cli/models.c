#include "cli/models.h"

#include <string.h>

const char *cli_model_of(const cli_command *command)
{
    return command->model ? command->model : "sea";
}

static void add_version(cli_models *models, const cli_command *version)
{
    const size_t used = strlen(models->names);
    snprintf(models->names + used, sizeof models->names - used, "%s%s", used ? ", " : "",
             cli_model_of(version));
    if (models->count < CLI_MAX_MODELS)
        models->versions[models->count++] = *version;
}

cli_models cli_models_of(const cli_program *program, const cli_command *command)
{
    cli_models models = {0};
    if (!(command->groups & CLI_MODELS))
        add_version(&models, command);
    for (int i = 0; program->models && program->models[i]; i++) {
        for (const cli_command *const *own = program->models[i]->commands; *own; own++) {
            if (strcmp((*own)->name, command->name) != 0)
                continue;
            cli_command version = **own;
            version.model = i > 0 ? program->models[i]->name : NULL;
            version.groups |= command->groups;
            version.run = command->run;
            version.common = command;
            version.owner = program->models[i];
            add_version(&models, &version);
        }
    }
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

ob_status cli_choose_model(const cli_program *program, char **words, const cli_command *named,
                           cli_command *chosen, ob_error *error)
{
    const cli_command *form = named->choose_form ? named->choose_form(words) : NULL;
    const char *model = cli_value_given(words, "--model");
    if (form && form->model && model && strcmp(model, form->model) != 0)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--model: the other options ask for '%s', not '%s'; leave it out",
                       form->model, model);
    const cli_models models = cli_models_of(program, named);
    if (form && !form->run) {
        model = form->model;
        form = NULL;
    }
    *chosen = form ? *form : models.versions[0];
    if (form || !model || !(chosen->groups & (CLI_RUN | CLI_KERNELS)))
        return OB_OK;
    for (int i = 0; i < models.count; i++) {
        *chosen = models.versions[i];
        if (strcmp(cli_model_of(chosen), model) == 0)
            return OB_OK;
    }
    return OB_FAIL(error, OB_BAD_INPUT, "--model: %s has no model '%s'; choose from %s",
                   named->name, model, models.names);
}
