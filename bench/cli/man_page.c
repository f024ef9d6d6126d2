/* The man page: man_page.roff, and the commands in the place that it marks. */
#include "cli/describe.h"
#include "cli/help.h"
#include "cli/models.h"
#include "scenario/source.h"

#include <string.h>

#define MARKER ".\\\" The commands go here.\n"

/* Most options belong to many commands. One whose entry would read the same again is only named. */
typedef struct {
    json_t *entries;  /* by name, the latest that was printed */
    json_t *repeated; /* the names of the command's other options */
} page;

/* \& keeps a leading dot from starting a request. */
static void print_line(const char *before, const char *text)
{
    printf("%s\\&", before);
    for (; *text; text++) {
        const char *escape = *text == '-'    ? "\\-"
                             : *text == '\\' ? "\\e"
                             : *text == '^'  ? "\\(ha"
                                             : NULL;
        if (escape)
            fputs(escape, stdout);
        else
            putchar(*text);
    }
    putchar('\n');
}

static void print_group(const cli_group *group, void *context)
{
    const page *so_far = context;
    for (const ob_option *option = group->options; option->name; option++) {
        const cli_phrase spelling = cli_option_spelling(option);
        const cli_phrase meaning = cli_option_meaning(option, group->settings);
        char entry[2 * sizeof(cli_phrase)];
        snprintf(entry, sizeof entry, "%s %s", spelling.text, meaning.text);
        const char *latest = json_string_value(json_object_get(so_far->entries, option->name));
        if (latest && strcmp(latest, entry) == 0) {
            json_array_append_new(so_far->repeated, json_sprintf("--%s", option->name));
            continue;
        }
        json_object_set_new(so_far->entries, option->name, json_string(entry));
        print_line(".TP\n.B\n", spelling.text);
        print_line("", meaning.text);
    }
}

static ob_status print_command(const cli_command *command, page *so_far, ob_error *error)
{
    print_line(".SS ", cli_usage(command).text);
    print_line("", command->summary);
    print_line(".IP\n.B\n", command->example);
    if (command->groups & CLI_LISTS)
        print_line(".PP\n", CLI_LISTS_NOTE);
    json_array_clear(so_far->repeated);
    OB_TRY(cli_visit_groups(command, print_group, so_far, error));
    for (size_t i = 0; i < json_array_size(so_far->repeated); i++)
        print_line(i ? "" : ".PP\nAs last described above:\n",
                   json_string_value(json_array_get(so_far->repeated, i)));
    return OB_OK;
}

static ob_status print_commands(const cli_program *program, page *so_far, ob_error *error)
{
    for (const cli_command *const *command = program->commands; *command; command++) {
        const cli_models models = cli_models_of(program, *command);
        for (int i = 0; i < models.count; i++)
            OB_TRY(print_command(&models.versions[i], so_far, error));
        for (int i = 0; (*command)->forms && (*command)->forms[i]; i++)
            OB_TRY(print_command((*command)->forms[i], so_far, error));
    }
    return cli_check_memory(error);
}

ob_status cli_man_page(const cli_program *program, ob_error *error)
{
    const char *text = ob_embedded_text(cli_texts, "man_page.roff"), *marker = strstr(text, MARKER);
    print_line(".ds version ", OB_VERSION);
    print_line(".ds presets ", ob_preset_list().text);
    fwrite(text, 1, (size_t)(marker - text), stdout);
    page so_far = {json_object(), json_array()};
    const ob_status status = print_commands(program, &so_far, error);
    json_decref(so_far.entries);
    json_decref(so_far.repeated);
    fputs(marker + strlen(MARKER), stdout);
    return status;
}
