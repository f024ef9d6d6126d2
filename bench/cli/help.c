#include "cli/help.h"

#include "cli/groups.h"
#include "cli/models.h"
#include "scenario/keys.h"
#include "scenario/source.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { HELP_COLUMN = 28, PAGE_WIDTH = 100 };

void cli_help_program(const cli_command *const *commands, FILE *stream)
{
    fputs("Usage: ocean-bench COMMAND [SCENARIO] [OPTION...]\n\n"
          "Validates and benchmarks GPU ocean simulation against a double-precision reference.\n\n"
          "Commands:\n",
          stream);
    for (; *commands; commands++)
        fprintf(stream, "  %-10s %s\n", (*commands)->name, (*commands)->summary);
    fputs("\nocean-bench COMMAND --help gives a command's options and an example.\n"
          "ocean-bench --version gives the version.\n\n"
          "Exit codes: 0 passed; 1 a comparison failed; 2 bad usage or input;\n"
          "3 no usable device, out of memory, or a write failed.\n",
          stream);
}

static const char *value_name(const ob_option *option)
{
    static const char *const names[] = {
        [OB_OPTION_INT] = "INTEGER",      [OB_OPTION_REAL] = "NUMBER",
        [OB_OPTION_SEED] = "INTEGER",     [OB_OPTION_TEXT] = "TEXT",
        [OB_OPTION_INPUT] = "FILE",       [OB_OPTION_OUTPUT] = "FILE",
        [OB_OPTION_INTS] = "INTEGER",     [OB_OPTION_SIZES] = "INTEGER",
        [OB_OPTION_REALS] = "NUMBER,...", [OB_OPTION_TIMES] = "TIMES",
        [OB_OPTION_TEXTS] = "TEXT",
    };
    return option->value_name ? option->value_name : names[option->kind];
}

/* Returns the width printed. */
static int print_spelling(const ob_option *option)
{
    int width = option->letter ? printf("  -%c, ", option->letter) : printf("  ");
    width += printf("--%s", option->name);
    if (value_name(option))
        width += printf(" %s", value_name(option));
    else
        for (int i = 0; option->choices && option->choices[i]; i++)
            width += printf("%c%s", i ? '|' : ' ', option->choices[i]);
    if (option->word)
        width += printf("|%s", option->word);
    return width;
}

static void describe(const ob_option *option, const void *defaults, FILE *stream)
{
    fputs(option->help, stream);
    if (option->max > option->min && option->max < INT_MAX)
        fprintf(stream, "; %.10g to %.10g", option->min, option->max);
    else if (option->units)
        fputs("; in", stream);
    if (option->units)
        fprintf(stream, " %s", option->units);
    if (option->kind == OB_OPTION_TEXTS) {
        fputs(" (may be repeated)", stream);
    } else if (option->required) {
        fputs(" (required)", stream);
    } else if (option->kind != OB_OPTION_FLAG && ob_option_is_set(option, defaults)) {
        fputs(" (default ", stream);
        ob_option_write(option, defaults, stream);
        fputs(")", stream);
    }
}

static void print_wrapped(const char *text, int column)
{
    while (*text) {
        const int length = (int)strcspn(text, " ");
        if (column + 1 + length > PAGE_WIDTH) {
            putchar('\n');
            column = 0;
        }
        column +=
            printf("%*s%.*s", column < HELP_COLUMN ? HELP_COLUMN - column : 1, "", length, text);
        text += length + (text[length] == ' ');
    }
    putchar('\n');
}

static void print_option(const ob_option *option, const void *defaults)
{
    char text[1024] = "";
    FILE *stream = fmemopen(text, sizeof text - 1, "w");
    if (stream) {
        describe(option, defaults, stream);
        fclose(stream);
    }
    const int width = print_spelling(option);
    print_wrapped(text, width < HELP_COLUMN - 1 ? width : PAGE_WIDTH);
}

static void print_usage(const cli_command *command)
{
    printf("Usage: ocean-bench %s%s%s%s [OPTION...]\n\n%s\n\nExample:\n  %s\n", command->name,
           command->groups & CLI_SCENARIO ? " [SCENARIO]" : "", command->arguments ? " " : "",
           command->arguments ? command->arguments : "", command->summary, command->example);
    if (command->groups & CLI_SCENARIO)
        printf("\nSCENARIO is an INI file or a preset: %s.\n"
               "Its keys are the options under Sea and Waves, which override it.\n",
               ob_preset_list().text);
    if (command->groups & CLI_LISTS)
        puts("--n, --cascades, --bands, --waves, --wave-count and --plan take lists: 256,1024 or\n"
             "64..4096 or 1..4 or all.");
}

ob_status cli_help_command(const cli_program *program, const cli_command *command, ob_error *error)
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
    print_usage(command);
    for (const cli_group *group = all.groups; group < all.groups + all.count; group++) {
        if (group->title)
            printf("\n%s:\n", group->title);
        for (const ob_option *option = group->options; option->name; option++)
            print_option(option, group->settings);
    }
    const cli_models models = cli_models_of(program, command->name);
    if (models.count > 1)
        printf("\nModels: %s. Each has its own options: ocean-bench %s --model NAME --help\n",
               models.names, command->name);
    free(settings);
    return OB_OK;
}
