/* `dump --model shore`: the fields at chosen times, from the device, the reference or both. */
#include "core/memory.h"
#include "models/shore/commands.h"

#include <sys/stat.h>

const ob_option shore_dump_options[] = {
    {OB_OPTION("output", OUTPUT, shore_dump_settings, output), .letter = 'o', .required = true,
     .help = "the HDF5 file"},
    {OB_OPTION("source", CHOICE, shore_dump_settings, source), .choices = shore_source_names,
     .help = "what computes it; both adds the reference's variables as ref_NAME, from the device's "
             "steps"},
    {OB_OPTION("time", TIMES, shore_dump_settings, times), .units = "s",
     .help = "increasing times to write, as a list or start:stop:step; else the end alone"},
    {0},
};

static ob_status check_times(const shore_dump_settings *chosen, ob_error *error)
{
    const ob_times *times = &chosen->times;
    if (times->count > 0 && !isnan(chosen->shore.until))
        return OB_FAIL(error, OB_BAD_INPUT, "--time sets the end too; leave out --until");
    const int checked = times->is_range && times->count > 2 ? 2 : times->count;
    for (int i = 0; i < checked; i++)
        if (i == 0 ? ob_times_tick(times, i) < 0
                   : ob_times_tick(times, i) <= ob_times_tick(times, i - 1))
            return OB_FAIL(error, OB_BAD_INPUT,
                           "--time: the shore can only step forward from 0, and not to %g s; give "
                           "increasing times",
                           ob_times_seconds(times, i));
    return OB_OK;
}

static ob_status write_file(shore_job *job, void *context, ob_error *error)
{
    (void)context;
    const shore_dump_settings *chosen = job->call->settings;
    const int count = chosen->times.count > 0 ? chosen->times.count : 1;
    shore_job_lay_out(job, (size_t)count, false);
    OB_TRY(shore_job_begin_file(job, chosen->output, error));
    for (int i = 0; i < count; i++) {
        const double time =
            chosen->times.count > 0 ? ob_times_seconds(&chosen->times, i) : job->scene.until;
        OB_TRY(shore_job_advance(job, time, error));
        OB_TRY(shore_job_write_state(job, (size_t)i, error));
        OB_TRY(shore_job_write_time(job, (size_t)i, time, error));
    }
    OB_TRY(ob_h5_writer_commit(&job->writer, error));

    cli_report *report = job->call->report;
    struct stat file = {0};
    stat(chosen->output, &file);
    cli_report_line(report, "File:   %s (%.2f MiB)", chosen->output, (double)file.st_size / OB_MIB);
    cli_report_line(report, "Source: %s", shore_source_names[job->source]);
    cli_report_line(report, "Frames: %d of %s", count, job->scene.name);
    json_object_update_new(cli_report_json(report),
                           json_pack("{so sI si ss}", "file", ob_json_text(chosen->output), "bytes",
                                     (json_int_t)file.st_size, "frames", count, "source",
                                     shore_source_names[job->source]));
    return OB_OK;
}

ob_status shore_dump(const cli_call *call, shore_rider rider, bool *pass, ob_error *error)
{
    const shore_dump_settings *chosen = call->settings;
    const ob_times *times = &chosen->times;
    OB_TRY(check_times(chosen, error));
    shore_job job = {call, &chosen->shore, rider, .source = chosen->source};
    OB_TRY(shore_job_run(&job, times->count > 0 ? ob_times_seconds(times, times->count - 1) : NAN,
                         write_file, NULL, error));
    *pass = true;
    return OB_OK;
}

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    return shore_dump(call, (shore_rider){0}, pass, error);
}

const cli_command shore_dump_command = {
    SHORE_DUMP_COMMAND("shore"),
    .summary = "Write the shore's fields to HDF5",
    .example = "ocean-bench dump --model shore basin --time 0:2:0.5 --source both -o basin.h5",
    .tables = (const cli_option_table[]){SHORE_TABLES(0), {0}},
    .defaults = &(const shore_dump_settings)SHORE_DUMP_DEFAULT,
    .settings_size = sizeof(shore_dump_settings),
    .run = run,
};
