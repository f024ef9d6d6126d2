/* --model: which model's version of a command runs. */
#pragma once

#include "cli/command.h"

enum { CLI_MAX_MODELS = 16 };

typedef struct {
    int count;
    cli_command versions[CLI_MAX_MODELS]; /* the default first */
    char names[256];                      /* of their models, as a list for people */
} cli_models;

const char *cli_model_of(const cli_command *command);
cli_models cli_models_of(const cli_program *program, const cli_command *command);

/* The last value of an option such as "--model", before parsing; NULL if it has none. */
const char *cli_value_given(char **words, const char *option);

/* The form or the version of the named command that its words ask for. */
ob_status cli_choose_model(const cli_program *program, char **words, const cli_command *named,
                           cli_command *chosen, ob_error *error);
