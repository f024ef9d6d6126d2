/* Bash completion: completion.bash, and the table of words that it describes. */
#include "cli/describe.h"
#include "cli/help.h"
#include "cli/models.h"
#include "scenario/source.h"

#include <string.h>

typedef struct {
    const cli_command *command;
    const cli_models *models;
} version;

/* Starts a row, whose words a quote and a newline end. */
static void begin_row(const cli_command *command, const char *separator, const char *option)
{
    printf("    ['%s/%s%s%s']='", command->name, cli_model_of(command), separator, option);
}

/* Of the alternatives in a list, those that are typed as they stand, and not placeholders. */
static void print_words(const char *list)
{
    for (size_t length = 0; *list; list += length + strspn(list + length, "|, ")) {
        length = strcspn(list, "|, ");
        if (strspn(list, "abcdefghijklmnopqrstuvwxyz0123456789_+-") == length)
            printf(" %.*s", (int)length, list);
    }
}

static void print_values(const version *of, const ob_option *option)
{
    const cli_phrase value = cli_option_placeholder(option);
    if (!option->choices)
        print_words(strcmp(option->name, "model") == 0 ? of->models->names : value.text);
    for (int i = 0; option->choices && option->choices[i]; i++)
        print_words(option->choices[i]);
    if (option->kind == OB_OPTION_CHOICES && (of->command->groups & CLI_LISTS))
        print_words("all");
    const bool is_path = option->kind == OB_OPTION_INPUT || option->kind == OB_OPTION_OUTPUT ||
                         strstr(value.text, "FILE") || strstr(value.text, "DIR");
    puts(is_path ? " FILE'" : "'");
}

static void print_value_rows(const cli_group *group, void *context)
{
    const version *of = context;
    for (const ob_option *option = group->options; option->name; option++) {
        if (option->kind == OB_OPTION_FLAG)
            continue;
        begin_row(of->command, "/--", option->name);
        print_values(of, option);
        if (option->letter) {
            begin_row(of->command, "/-", (char[]){option->letter, '\0'});
            print_values(of, option);
        }
    }
}

static void print_option_names(const cli_group *group, void *context)
{
    (void)context;
    for (const ob_option *option = group->options; option->name; option++)
        printf("--%s ", option->name);
}

static ob_status print_rows(version *of, ob_error *error)
{
    const cli_command *command = of->command;
    begin_row(command, "", "");
    OB_TRY(cli_visit_groups(command, print_option_names, NULL, error));
    puts("--help'");
    begin_row(command, "/", "");
    if (command->groups & CLI_SCENARIO)
        print_words(ob_preset_list().text);
    puts((command->groups & CLI_SCENARIO) || command->arguments ? " FILE'" : "'");
    return cli_visit_groups(command, print_value_rows, of, error);
}

ob_status cli_bash_completion(const cli_program *program, ob_error *error)
{
    printf("%s\n_ocean_bench_words=(\n    [commands]='",
           ob_embedded_text(cli_texts, "completion.bash"));
    for (const cli_command *const *command = program->commands; *command; command++)
        printf("%s ", (*command)->name);
    puts("help --help --version --man-page --bash-completion'");
    for (const cli_command *const *command = program->commands; *command; command++) {
        const cli_models models = cli_models_of(program, *command);
        printf("    ['%s:model']='%s'\n", (*command)->name, cli_model_of(*command));
        for (int i = 0; i < models.count; i++)
            OB_TRY(print_rows(&(version){&models.versions[i], &models}, error));
    }
    puts(")");
    return OB_OK;
}
