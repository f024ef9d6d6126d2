#include "cli/describe.h"

#include "scenario/keys.h"

#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

__attribute__((format(printf, 2, 3))) static void append(cli_phrase *phrase, const char *format,
                                                         ...)
{
    const size_t used = strlen(phrase->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase->text + used, sizeof phrase->text - used, format, arguments);
    va_end(arguments);
}

cli_phrase cli_usage(const cli_command *command)
{
    cli_phrase usage = {""};
    append(&usage, "ocean-bench %s", command->name);
    if (command->model && strcmp(command->model, command->name) != 0)
        append(&usage, " --model %s", command->model);
    if (command->groups & CLI_SCENARIO)
        append(&usage, " [SCENARIO]");
    if (command->arguments)
        append(&usage, " %s", command->arguments);
    append(&usage, " [OPTION...]");
    return usage;
}

cli_phrase cli_option_placeholder(const ob_option *option)
{
    static const char *const names[] = {
        [OB_OPTION_INT] = "INTEGER",      [OB_OPTION_REAL] = "NUMBER",
        [OB_OPTION_SEED] = "INTEGER",     [OB_OPTION_TEXT] = "TEXT",
        [OB_OPTION_INPUT] = "FILE",       [OB_OPTION_OUTPUT] = "FILE",
        [OB_OPTION_INTS] = "INTEGER",     [OB_OPTION_SIZES] = "INTEGER",
        [OB_OPTION_REALS] = "NUMBER,...", [OB_OPTION_TIMES] = "TIMES",
        [OB_OPTION_TEXTS] = "TEXT",
    };
    const char *name = option->value_name ? option->value_name : names[option->kind];
    cli_phrase value = {""};
    if (name)
        append(&value, "%s", name);
    for (int i = 0; !name && option->choices && option->choices[i]; i++)
        append(&value, "%s%s", i ? "|" : "", option->choices[i]);
    if (option->word)
        append(&value, "|%s", option->word);
    return value;
}

cli_phrase cli_option_spelling(const ob_option *option)
{
    const cli_phrase value = cli_option_placeholder(option);
    cli_phrase spelling = {""};
    if (option->letter)
        append(&spelling, "-%c, ", option->letter);
    append(&spelling, "--%s%s%s", option->name, *value.text ? " " : "", value.text);
    return spelling;
}

cli_phrase cli_option_meaning(const ob_option *option, const void *defaults)
{
    cli_phrase meaning = {""};
    append(&meaning, "%s", option->help);
    if (option->max > option->min && option->max < INT_MAX)
        append(&meaning, "; %.10g to %.10g", option->min, option->max);
    else if (option->units)
        append(&meaning, "; in");
    if (option->units)
        append(&meaning, " %s", option->units);
    if (option->kind == OB_OPTION_TEXTS)
        append(&meaning, " (may be repeated)");
    else if (option->required)
        append(&meaning, " (required)");
    else if (option->kind != OB_OPTION_FLAG && ob_option_is_set(option, defaults))
        append(&meaning, " (default %s)", ob_option_format(option, defaults).text);
    return meaning;
}

ob_status cli_visit_groups(const cli_command *command, cli_group_visitor *visit, void *context,
                           ob_error *error)
{
    ob_scenario scenario = ob_scenario_default();
    for (const ob_setting *own = command->scenario_defaults; own && own->name; own++) {
        const ob_option *key = ob_key_find(own->name);
        void *settings = ob_key_is_wave(key) ? (void *)scenario.systems : (void *)&scenario;
        OB_TRY(ob_option_parse(key, own->value, settings, error));
    }
    cli_shared shared = cli_shared_default(command);
    void *settings = cli_settings_create(command, error);
    if (!settings)
        return OB_NO_MEMORY;
    const cli_groups all = cli_groups_of(command, settings, &shared, &scenario);
    for (int i = 0; i < all.count; i++)
        visit(&all.groups[i], context);
    free(settings);
    return OB_OK;
}
