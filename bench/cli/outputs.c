#include "cli/arguments.h"

#include "core/file_guard.h"
#include "core/memory.h"
#include "io/atomic_file.h"
#include "io/extension.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_OUTPUTS = 16 };

typedef struct {
    const char *path, *option;
    bool is_report;
} named_file;

typedef struct {
    int count;
    named_file files[MAX_OUTPUTS];
} file_list;

/* Readers note their files too, but those that are named here can be refused before any work. */
static ob_status list_files(const cli_arguments *arguments, file_list *outputs, ob_error *error)
{
    const cli_call *call = &arguments->shared.call;
    for (int i = 0; i < call->arguments.count; i++)
        OB_TRY(ob_input_note(call->arguments.values[i], error));
    for (int i = 0; i < arguments->groups.count; i++) {
        const cli_group *group = &arguments->groups.groups[i];
        for (const ob_option *option = group->options; option->name && !group->is_scenario;
             option++) {
            const char *const *path = ob_option_value(option, group->settings);
            if (option->kind == OB_OPTION_INPUT && *path)
                OB_TRY(ob_input_note(*path, error));
            if (option->kind == OB_OPTION_OUTPUT && *path && outputs->count < MAX_OUTPUTS)
                outputs->files[outputs->count++] =
                    (named_file){*path, option->name, group->settings == &arguments->shared};
        }
    }
    return OB_OK;
}

/* The format of -o is its writer's to check. */
static ob_status check_extension(const named_file *output, ob_error *error)
{
    static const char *const options[] = {[OB_FILE_HDF5] = "",
                                          [OB_FILE_JSON] = "json",
                                          [OB_FILE_CSV] = "csv",
                                          [OB_FILE_XML] = "junit",
                                          [OB_FILE_PNG] = "png"};
    for (int format = 0; format < OB_COUNT(options); format++)
        if (strcmp(output->option, options[format]) == 0)
            return ob_extension_check(output->path, (ob_file_format)format, error);
    return OB_OK;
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
        if (other != output && (is_dash(output->path) ? is_dash(other->path)
                                                      : ob_same_file(output->path, other->path)))
            return OB_FAIL(error, OB_BAD_INPUT, "--%s writes to %s too; give each its own file",
                           other->option, is_dash(other->path) ? "standard output" : other->path);
    }
    if (is_dash(output->path))
        return OB_OK;
    OB_TRY(ob_output_announce(output->path, output->option, error));
    OB_TRY(check_extension(output, error));
    return ob_atomic_file_check(output->path, error);
}

ob_status cli_outputs_check(cli_arguments *arguments, ob_error *error)
{
    redirect_to_dash(&arguments->shared.paths.json);
    redirect_to_dash(&arguments->shared.paths.csv);
    redirect_to_dash(&arguments->shared.paths.junit);
    file_list list = {0};
    OB_TRY(list_files(arguments, &list, error));
    for (const named_file *file = list.files; file < list.files + list.count; file++) {
        const ob_status status = check_output(&list, file, error);
        if (status != OB_OK) {
            ob_error_prefix(error, "--%s: ", file->option);
            return status;
        }
    }
    return OB_OK;
}
