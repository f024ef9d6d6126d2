#include "cli/help.h"

#include "cli/describe.h"
#include "cli/models.h"
#include "scenario/source.h"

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
          "ocean-bench --version gives the version.\n"
          "ocean-bench --man-page and --bash-completion print those files.\n\n"
          "Exit codes: 0 passed; 1 a comparison failed; 2 bad usage or input;\n"
          "3 no usable device, out of memory, or a write failed.\n",
          stream);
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

static void print_group(const cli_group *group, void *context)
{
    (void)context;
    if (group->title)
        printf("\n%s:\n", group->title);
    for (const ob_option *option = group->options; option->name; option++) {
        const int width = printf("  %s", cli_option_spelling(option).text);
        print_wrapped(cli_option_meaning(option, group->settings).text,
                      width < HELP_COLUMN - 1 ? width : PAGE_WIDTH);
    }
}

static void print_usage(const cli_command *command)
{
    printf("Usage: %s\n\n%s\n\nExample:\n  %s\n", cli_usage(command).text, command->summary,
           command->example);
    if (command->groups & CLI_SCENARIO)
        printf("\nSCENARIO is an INI file or a preset: %s.\n"
               "Its keys are the options under Sea and Waves, which override it.\n",
               ob_preset_list().text);
    if (command->groups & CLI_LISTS)
        puts(CLI_LISTS_NOTE);
}

ob_status cli_help_command(const cli_program *program, const cli_command *named,
                           const cli_command *command, ob_error *error)
{
    print_usage(command);
    OB_TRY(cli_visit_groups(command, print_group, NULL, error));
    const cli_models models = cli_models_of(program, named);
    if (models.count > 1)
        printf("\nModels: %s. Each has its own options: ocean-bench %s --model NAME --help\n",
               models.names, command->name);
    return OB_OK;
}
