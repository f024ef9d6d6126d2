#include "cli/outputs.h"

#include "io/atomic_file.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_FILES = OB_MAX_TEXTS + 64 };

#define REPLACES_INPUT "that would replace the input %s; choose another path"

typedef struct {
    const char *path;
    const char *option; /* that writes the file; NULL for an input */
    bool is_report;
} named_file;

typedef struct {
    int count;
    named_file files[MAX_FILES];
} file_list;

static void add_file(file_list *list, named_file file)
{
    if (file.path)
        list->files[list->count++] = file;
}

static void list_files(const cli_arguments *arguments, file_list *list)
{
    const cli_call *call = &arguments->shared.call;
    add_file(list, (named_file){.path = arguments->scenario_source});
    for (int i = 0; i < call->arguments.count; i++)
        add_file(list, (named_file){.path = call->arguments.values[i]});
    for (int i = 0; call->scenario && i < call->scenario->sea.system_count; i++)
        add_file(list, (named_file){.path = call->scenario->systems[i].spectrum_file});
    for (int i = 0; i < arguments->groups.count; i++) {
        const cli_group *group = &arguments->groups.groups[i];
        for (const ob_option *option = group->options; option->name; option++) {
            const bool is_output = option->kind == OB_OPTION_OUTPUT;
            if (group->is_scenario || (!is_output && option->kind != OB_OPTION_INPUT))
                continue;
            const char *const *path = ob_option_value(option, group->settings);
            add_file(list, (named_file){*path, is_output ? option->name : NULL,
                                        group->settings == &arguments->shared});
        }
    }
}

static bool is_dash(const char *path)
{
    return strcmp(path, "-") == 0;
}

/* Two writers on one stream would garble it. Only a terminal or /dev/null may be shared. */
static void redirect_to_dash(const char **path)
{
    struct stat file, output;
    if (*path && stat(*path, &file) == 0 && fstat(STDOUT_FILENO, &output) == 0 &&
        !S_ISCHR(file.st_mode) && file.st_dev == output.st_dev && file.st_ino == output.st_ino)
        *path = "-";
}

static ob_status check_output(const file_list *list, const named_file *output, ob_error *error)
{
    if (is_dash(output->path) && !output->is_report)
        return OB_FAIL(error, OB_BAD_INPUT, "this cannot go to standard output; name a file");
    for (const named_file *other = list->files; other < list->files + list->count; other++) {
        const bool clash = is_dash(output->path) ? other->option && is_dash(other->path)
                                                 : ob_same_file(output->path, other->path);
        if (other == output || !clash)
            continue;
        if (other->option)
            return OB_FAIL(error, OB_BAD_INPUT, "--%s writes to %s too; give each its own file",
                           other->option, is_dash(other->path) ? "standard output" : other->path);
        return OB_FAIL(error, OB_BAD_INPUT, REPLACES_INPUT, other->path);
    }
    return is_dash(output->path) ? OB_OK : ob_atomic_file_check(output->path, error);
}

ob_status cli_outputs_check(cli_arguments *arguments, ob_error *error)
{
    redirect_to_dash(&arguments->shared.paths.json);
    redirect_to_dash(&arguments->shared.paths.csv);
    redirect_to_dash(&arguments->shared.paths.junit);
    file_list list = {0};
    list_files(arguments, &list);
    int outputs = 0;
    for (const named_file *file = list.files; file < list.files + list.count; file++) {
        if (file->option && !is_dash(file->path) && outputs < CLI_MAX_OUTPUTS)
            arguments->shared.call.outputs[outputs++] = (ob_setting){file->option, file->path};
        const ob_status status = file->option ? check_output(&list, file, error) : OB_OK;
        if (status != OB_OK) {
            ob_error_prefix(error, "--%s: ", file->option);
            return status;
        }
    }
    return OB_OK;
}

ob_status cli_protect_input(const cli_call *call, const char *path, ob_error *error)
{
    for (const ob_setting *output = call->outputs; output->name; output++)
        if (ob_same_file(output->value, path))
            return OB_FAIL(error, OB_BAD_INPUT, "--%s: " REPLACES_INPUT, output->name, path);
    return OB_OK;
}
