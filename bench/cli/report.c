#include "cli/report_files.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static bool has_run_out;

void cli_note_memory(bool succeeded)
{
    has_run_out |= !succeeded;
}

static void *allocate_and_note(size_t bytes)
{
    void *memory = malloc(bytes);
    cli_note_memory(memory != NULL);
    return memory;
}

void cli_watch_json_memory(void)
{
    json_set_alloc_funcs(allocate_and_note, free);
}

ob_status cli_check_memory(ob_error *error)
{
    return has_run_out ? OB_FAIL(error, OB_NO_MEMORY, "out of memory for the report") : OB_OK;
}

void cli_report_note_write(cli_report *report, const cli_sink *sink)
{
    if (report->status == OB_OK && sink->stream && ferror(sink->stream))
        report->status = OB_FAIL(&report->failure, OB_WRITE_FAILED, "cannot write %s: %s",
                                 sink->name, strerror(errno));
}

ob_status cli_report_check(cli_report *report, ob_error *error)
{
    OB_TRY(cli_check_memory(error));
    if (report->status != OB_OK)
        *error = report->failure;
    return report->status;
}

static void flush_sink(cli_report *report, const cli_sink *sink)
{
    if (sink->stream)
        fflush(sink->stream);
    cli_report_note_write(report, sink);
}

static ob_status open_sink(cli_report *report, const char *path, cli_sink *sink, ob_error *error)
{
    if (path && strcmp(path, "-") == 0) {
        *sink = report->text;
        report->text.stream = NULL;
    } else if (path) {
        OB_TRY(ob_atomic_file_begin(path, &sink->file, error));
        sink->stream = ob_atomic_file_stream(sink->file);
        sink->name = path;
    }
    return OB_OK;
}

ob_status cli_report_open(cli_report *report, const char *command, const cli_report_paths *paths,
                          ob_error *error)
{
    *report = (cli_report){
        .command = command,
        .words = paths ? paths->words : NULL,
        .text = {.stream = paths ? stdout : NULL, .name = "standard output"},
        .root = json_pack("{si ss ss sb sn}", "schema", 1, "version", OB_VERSION, "command",
                          command, "pass", false, "scenario"),
        .tests = json_array(),
        .cells = json_array(),
    };
    if (!paths)
        return cli_report_check(report, error);
    OB_TRY(open_sink(report, paths->json, &report->json, error));
    OB_TRY(open_sink(report, paths->csv, &report->csv, error));
    OB_TRY(open_sink(report, paths->junit, &report->junit, error));
    return cli_report_check(report, error);
}

json_t *cli_report_json(cli_report *report)
{
    return report->root;
}

void cli_report_device(cli_report *report, const ob_device_info *device)
{
    const char *type = device->is_gpu ? "gpu" : "cpu";
    json_t *object =
        json_pack("{so ss so so}", "name", ob_json_text(device->name), "type", type, "driver",
                  ob_json_text(device->driver), "platform", ob_json_text(device->platform));
    json_object_set_new(report->root, "device", object);
    cli_report_line(report, "Device: %s (%s; %s, driver %s)", device->name, type, device->platform,
                    device->driver);
}

void cli_report_line(cli_report *report, const char *format, ...)
{
    if (!report->text.stream)
        return;
    cli_progress_clear();
    va_list arguments;
    va_start(arguments, format);
    vfprintf(report->text.stream, format, arguments);
    va_end(arguments);
    fputc('\n', report->text.stream);
    flush_sink(report, &report->text);
}

void cli_report_test(cli_report *report, const char *class_name, const char *name,
                     cli_verdict verdict, const char *message)
{
    report->has_failed_test |= verdict == CLI_FAILED;
    if (report->junit.stream)
        json_array_append_new(report->tests,
                              json_pack("[ooio]", ob_json_text(class_name), ob_json_text(name),
                                        (int)verdict, ob_json_text(message ? message : "")));
}

static void write_junit(cli_report *report, bool pass)
{
    /* A CI server that reads only this file must reach the verdict of the exit code. */
    if (pass ? json_array_size(report->tests) == 0 : !report->has_failed_test)
        cli_report_test(report, report->command, report->command, pass ? CLI_PASSED : CLI_FAILED,
                        pass ? NULL : "the command did not pass");
    cli_junit_write(report);
    flush_sink(report, &report->junit);
}

static void write_json(cli_report *report, bool pass)
{
    json_object_set_new(report->root, "pass", json_boolean(pass));
    json_dumpf(report->root, report->json.stream, JSON_INDENT(2));
    fputc('\n', report->json.stream);
    flush_sink(report, &report->json);
}

ob_status cli_report_finish(cli_report *report, bool *pass, ob_error *error)
{
    cli_progress_clear();
    *pass = *pass && !report->has_failed_test;
    /* Verdicts come last, so that none says "pass" after another write has failed. */
    flush_sink(report, &report->csv);
    OB_TRY(cli_report_check(report, error));
    if (report->junit.stream)
        write_junit(report, *pass);
    OB_TRY(cli_report_check(report, error));
    if (report->json.stream)
        write_json(report, *pass);
    OB_TRY(cli_report_check(report, error));
    OB_TRY(ob_atomic_file_commit(&report->csv.file, error));
    OB_TRY(ob_atomic_file_commit(&report->junit.file, error));
    return ob_atomic_file_commit(&report->json.file, error);
}

void cli_report_close(cli_report *report)
{
    ob_atomic_file_discard(&report->json.file);
    ob_atomic_file_discard(&report->csv.file);
    ob_atomic_file_discard(&report->junit.file);
    json_decref(report->root);
    json_decref(report->tests);
    json_decref(report->cells);
}
