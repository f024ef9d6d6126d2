#include "cli/warnings.h"

#include "cli/ranks.h"
#include "cli/report_files.h"
#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

/* A rank's warnings, each with its NUL, up to an empty one. */
typedef struct {
    char texts[1 << 14];
} packed_warnings;

void cli_print_diagnostic(const char *kind, const char *message)
{
    cli_progress_clear();
    fprintf(stderr, "ocean-bench: %s: %s\n", kind, message);
}

static bool is_listed(const json_t *list, const char *message)
{
    json_t *text = ob_json_text(message);
    bool found = false;
    for (size_t i = 0; i < json_array_size(list); i++)
        found |= json_equal(json_array_get(list, i), text);
    json_decref(text);
    return found;
}

static void take_warning(void *list, const char *message)
{
    if (is_listed(list, message))
        return;
    json_array_append_new(list, ob_json_text(message));
    if (cli_ranks_own()->index == 0)
        cli_print_diagnostic("warning", message);
}

ob_warnings cli_warnings_create(void)
{
    return (ob_warnings){take_warning, json_array()};
}

void cli_warnings_destroy(const ob_warnings *warnings)
{
    json_decref(warnings->context);
}

/* Ranks mostly warn alike, but each has a device and files of its own. */
static ob_status gather_from_ranks(const ob_warnings *warnings, ob_error *error)
{
    const json_t *list = warnings->context;
    packed_warnings own = {""}, *all = NULL;
    for (size_t i = 0, used = 0; i < json_array_size(list); i++) {
        const json_t *text = json_array_get(list, i);
        const size_t size = json_string_length(text) + 1;
        if (used + size >= sizeof own.texts)
            break;
        memcpy(own.texts + used, json_string_value(text), size);
        used += size;
    }
    const int gathered = cli_ranks_own()->index == 0 ? cli_ranks_own()->count : 1;
    OB_TRY(OB_ALLOCATE(all, gathered, error));
    cli_ranks_gather(&own, sizeof own, all);
    for (int rank = 1; rank < gathered; rank++)
        for (const char *text = all[rank].texts; *text; text += strlen(text) + 1)
            if (!is_listed(list, text))
                ob_warn(warnings, "rank %d: %s", rank, text);
    free(all);
    return OB_OK;
}

ob_status cli_warnings_report(const ob_warnings *warnings, bool is_strict, cli_report *report,
                              ob_error *error)
{
    OB_TRY(gather_from_ranks(warnings, error));
    json_t *list = warnings->context;
    json_object_set(cli_report_json(report), "warnings", list);
    const size_t count = is_strict ? json_array_size(list) : 0;
    for (size_t i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "warning %zu", i + 1);
        cli_report_test(report, "strict", name, CLI_FAILED,
                        json_string_value(json_array_get(list, i)));
    }
    if (count > 0)
        cli_report_line(report, "FAIL: --strict allows no warning, and the run gave %zu", count);
    return OB_OK;
}
