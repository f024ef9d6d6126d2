#include "cli/interrupt.h"
#include "core/memory.h"
#include "harness/file.h"

#include <sys/stat.h>

typedef struct {
    const char *path;
    model_source source;
} destination;

static ob_status summarise(const model_case *current, const destination *to, ob_error *error)
{
    const cli_call *call = current->run->call;
    const char *source = model_source_names[to->source];
    const char *precision =
        ob_precision_names[to->source == SOURCE_REFERENCE ? OB_FP64 : call->run.precision];
    struct stat file = {0};
    stat(to->path, &file);
    cli_report_line(call->report, "File:   %s (%.2f MiB)", to->path, (double)file.st_size / OB_MIB);
    cli_report_line(call->report, "Source: %s, %s", source, precision);
    cli_report_line(call->report, "Frames: %d of %s", model_time_count(current), current->name);
    json_object_update(cli_report_json(call->report), current->keys);
    json_object_update_new(cli_report_json(call->report),
                           json_pack("{so sI si ss ss}", "file", ob_json_text(to->path), "bytes",
                                     (json_int_t)file.st_size, "frames", model_time_count(current),
                                     "source", source, "precision", precision));
    for (; current; current = current->companion)
        if (current->model->file.summarise)
            OB_TRY(current->model->file.summarise(current, error));
    return OB_OK;
}

static ob_status dump_case(model_run *run, model_case *current, ob_error *error)
{
    const destination *to = run->context;
    model_file file = {current, .source = to->source};
    /* The file comes before the sides, so that a full disk shows at once. */
    model_file_lay_out(&file, (size_t)model_time_count(current), false);
    ob_status status = model_file_begin(&file, to->path, error);
    if (status == OB_OK)
        status = model_file_write_whole(&file, error);
    model_file_close(&file);
    OB_TRY(status);
    return summarise(current, to, error);
}

ob_status harness_dump(const cli_call *call, const char *path, model_source source, bool *pass,
                       ob_error *error)
{
    model_run run = {call,
                     .purpose = RUN_DUMP,
                     .needs_reference = source != SOURCE_DEVICE,
                     .model = model_of(call),
                     .visit = dump_case,
                     .context = &(destination){path, source}};
    dump_interrupt_watch();
    const ob_status status = source == SOURCE_REFERENCE
                                 ? run.model->cases(&run, error)
                                 : model_with_device(&run, run.model->cases, error);
    dump_interrupt_unwatch();
    /* An interrupt also makes a kernel's build fail, and is then the true cause. */
    if (status != OB_OK)
        OB_TRY(dump_interrupt_check(error));
    *pass = status == OB_OK;
    return status;
}
