/* The option tables that commands share. */
#pragma once

#include "cli/command.h"
#include "cli/report_files.h"

/* Where the shared options are stored. */
typedef struct {
    cli_call call;
    cli_report_paths paths;
    ob_int_list fields;
    bool is_strict;
} cli_shared;

cli_shared cli_shared_default(const cli_command *command);

/* The command's own settings at their defaults, for free(); or NULL with the message set. */
void *cli_settings_create(const cli_command *command, ob_error *error);

/* Where the settings that all models share lie within those. */
void *cli_common_settings(const cli_command *command, void *settings);

typedef struct {
    const char *title; /* in help; NULL continues the group before */
    const ob_option *options;
    void *settings;
    bool is_scenario; /* the scenario resolves these itself */
} cli_group;

enum { CLI_MAX_GROUPS = 20 };

typedef struct {
    int count;
    cli_group groups[CLI_MAX_GROUPS];
} cli_groups;

/* The tables that a command takes, bound to where their values lie. `scenario` may be NULL. */
cli_groups cli_groups_of(const cli_command *command, void *settings, cli_shared *shared,
                         ob_scenario *scenario);

bool cli_is_strict(const cli_groups *all);
