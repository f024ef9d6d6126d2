#include "commands/shore/run.h"

#include "cli/interrupt.h"
#include "core/clock.h"
#include "core/file_guard.h"
#include "core/number.h"
#include "scenario/dump/model.h"

#include <float.h>
#include <stdlib.h>

enum { USUAL_SAMPLES = 500, USUAL_SNAPSHOTS = 5 };

/* The share of an interval by which rounding may put its last multiple beyond the end. */
#define SLACK 1e-7

/* So that three times 0.1 s is 0.3 s. */
static double tidied(double value)
{
    char text[32];
    snprintf(text, sizeof text, "%.15g", value);
    return strtod(text, NULL);
}

double shore_beat_time(const shore_run_state *run, const shore_beat *beat, size_t index)
{
    const double time = tidied((double)index * beat->every), until = run->scene->until;
    return index > 0 && time > until - SLACK * beat->every ? until : time;
}

/* One, two or five times a power of ten. */
static double round_interval(double at_most)
{
    const double power = pow(10, floor(log10(fmax(at_most, 1e-6)) + SLACK)),
                 share = at_most / power + SLACK;
    return tidied(power * (share >= 5 ? 5 : share >= 2 ? 2 : 1));
}

static ob_status set_beat(shore_beat *beat, const char *option, double until, int usual,
                          bool ends_the_run, ob_error *error)
{
    if (isnan(beat->every))
        beat->every = round_interval(until / usual);
    const double intervals = until / beat->every;
    if (intervals > OB_MAX_TIMES)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--%s: that gives %.3g times, and the limit is %d; choose a longer interval",
                       option, intervals, OB_MAX_TIMES);
    beat->count = 1 + (size_t)(ends_the_run ? fmax(ceil(intervals - SLACK), until > 0)
                                            : floor(intervals + SLACK));
    return OB_OK;
}

json_t *shore_run_schedule(const shore_run_state *run)
{
    return json_pack("{so sf so}", "every",
                     ob_json_number(run->gauges.count ? run->samples.every : NAN), "snapshot-every",
                     run->snapshots.every, "gauges", shore_gauges_json(&run->gauges));
}

static ob_status begin_file(shore_run_state *run, ob_error *error)
{
    model_file_lay_out(&run->file, run->snapshots.count, true);
    shore_gauges_lay_out(&run->gauges, &run->file, run->samples.count);
    OB_TRY(model_file_begin(&run->file, run->chosen->output, error));
    json_t *schedule = shore_run_schedule(run);
    const ob_status status = ob_dump_put_object(run->file.writer, "schedule", schedule, error);
    json_decref(schedule);
    OB_TRY(status);
    return shore_gauges_begin_file(&run->gauges, &run->file, error);
}

static ob_status begin(shore_run_state *run, const ob_h5_reader *earlier, ob_error *error)
{
    const double until = run->scene->until;
    if (earlier)
        OB_TRY(shore_resume_check(run, earlier, error));
    OB_TRY(set_beat(&run->snapshots, "snapshot-every", until, USUAL_SNAPSHOTS, true, error));
    if (run->gauges.count > 0) {
        OB_TRY(set_beat(&run->samples, "every", until, USUAL_SAMPLES, false, error));
        cli_table_begin(run->call->report, run->gauges.columns);
    }
    if (run->chosen->output)
        OB_TRY(begin_file(run, error));
    return earlier ? shore_resume(run, earlier, error) : OB_OK;
}

/* The time goes in last, so that a snapshot that has one is whole, whenever the process dies. */
static ob_status save(shore_run_state *run, double time, ob_error *error)
{
    OB_TRY(model_file_write_frame(&run->file, 0, run->saved, error));
    if (run->saved > 0)
        OB_TRY(ob_h5_writer_checkpoint(run->file.writer, error));
    OB_TRY(model_file_write_time(&run->file, run->saved, time, error));
    OB_TRY(ob_h5_writer_checkpoint(run->file.writer, error));
    run->saved++;
    return OB_OK;
}

static ob_status advance(shore_run_state *run, double time, ob_error *error)
{
    const double start = ob_clock_seconds();
    OB_TRY(model_file_advance(&run->file, 0, time, error));
    run->stepping_seconds += ob_clock_seconds() - start;
    return cli_report_check(run->call->report, error);
}

static ob_status step_through(shore_run_state *run, ob_error *error)
{
    shore_beat *samples = &run->samples, *snapshots = &run->snapshots;
    while (snapshots->done < snapshots->count) {
        const double time = shore_beat_time(run, snapshots, snapshots->done);
        for (; samples->done < samples->count; samples->done++) {
            const double reading = shore_beat_time(run, samples, samples->done);
            if (reading > time)
                break;
            OB_TRY(advance(run, reading, error));
            OB_TRY(shore_gauges_read(&run->gauges, &run->file, error));
            OB_TRY(shore_gauges_record(&run->gauges, &run->file, samples->done, reading, error));
        }
        OB_TRY(advance(run, time, error));
        if (run->scene->params.dispersion.is_on)
            OB_TRY(shore_run_check_pressure(run, error));
        for (int id = 0; id < run->scene->params.grid_count; id++)
            OB_TRY(shore_run_check_energy(run, id, error));
        if (run->file.writer)
            OB_TRY(save(run, time, error));
        snapshots->done++;
    }
    return OB_OK;
}

static void tell_what_is_kept(const shore_run_state *run, ob_status status, ob_error *error)
{
    const ob_error cause = *error;
    ob_error_set(error, "%s. %s holds the snapshots up to t = %s s%s", cause.message,
                 run->chosen->output,
                 ob_number_format(shore_beat_time(run, &run->snapshots, run->saved - 1)).text,
                 status == OB_BAD_INPUT ? "" : "; add --resume to go on from there");
}

/* fp32 drops a step's change that is under half the last place of the depth. A long wave then
 * loses 1 % of its height at this share of the depth, and half of it at a fortieth of that. */
#define LEAST_FP32_WAVE 1e-4

static void warn_of_small_waves(const shore_run_state *run)
{
    const shore_scene *scene = run->scene;
    const ob_shore_grid *grid = &scene->params.grids[OB_SHORE_PARENT];
    const double *depths = scene->depths[OB_SHORE_PARENT] ? grid->depth : NULL;
    double deepest = 0, lowest = INFINITY, highest = -INFINITY, wave = 0;
    for (int cell = 0; cell < grid->nx * grid->ny; cell++) {
        deepest = fmax(deepest, -grid->bed[cell]);
        if (depths && depths[cell] > 0) {
            lowest = fmin(lowest, depths[cell] + grid->bed[cell]);
            highest = fmax(highest, depths[cell] + grid->bed[cell]);
        }
    }
    /* A level lake is uneven by the rounding of its depths. */
    if (highest - lowest > 2 * FLT_EPSILON * (deepest + fabs(highest)))
        wave = highest - lowest;
    wave = fmax(wave, shore_incident_reach(&scene->params));
    if (run->call->run.precision == OB_FP32 && wave > 0 && wave < LEAST_FP32_WAVE * deepest)
        ob_warn(run->call->warnings,
                "waves of %.3g m in water %.4g m deep lose height to the rounding of fp32; add "
                "--precision fp64",
                wave, deepest);
}

/* Where gauges may lie. The arrays no longer fit it. */
static ob_shore_params without_margins(const shore_scene *scene)
{
    ob_shore_params params = scene->params;
    ob_shore_grid *grid = &params.grids[OB_SHORE_PARENT];
    grid->x0 += scene->margins[OB_SHORE_WEST] * grid->dx;
    grid->y0 += scene->margins[OB_SHORE_SOUTH] * grid->dy;
    grid->nx -= scene->margins[OB_SHORE_WEST] + scene->margins[OB_SHORE_EAST];
    grid->ny -= scene->margins[OB_SHORE_SOUTH] + scene->margins[OB_SHORE_NORTH];
    return params;
}

static ob_status work(shore_run_state *run, ob_error *error)
{
    const ob_shore_params gauged = without_margins(run->scene);
    OB_TRY(shore_gauges_create(&run->chosen->gauges, run->chosen->gauges_file, &gauged,
                               &run->gauges, error));
    OB_TRY(model_file_open_sides(&run->file, error));
    run->solver = run->file.device;
    run->surf = run->file.current->model == &surf_model ? run->file.device : NULL;
    warn_of_small_waves(run);
    ob_h5_reader *earlier = NULL;
    if (run->chosen->resume) {
        ob_output_continue(run->chosen->output);
        OB_TRY(ob_h5_reader_open(run->chosen->output, &earlier, error));
    }
    ob_status status = begin(run, earlier, error);
    ob_h5_reader_close(&earlier);
    OB_TRY(status);

    run->start = run->solver->clock;
    OB_TRY(step_through(run, error));
    if (run->gauges.count > 0)
        cli_table_end(run->call->report);
    if (run->file.writer)
        OB_TRY(ob_h5_writer_commit(&run->file.writer, error));
    return shore_run_summarise(run, error);
}

static ob_status check_options(const cli_call *call, ob_error *error)
{
    const shore_run_settings *chosen = call->common_settings;
    const bool has_gauges = chosen->gauges.count > 0 || chosen->gauges_file;
    if (!has_gauges && cli_table_has_csv(call->report))
        return OB_FAIL(error, OB_BAD_INPUT, "--csv holds the gauges' readings; add --gauge X,Y");
    if (!chosen->output && (chosen->resume || !isnan(chosen->snapshot_every)))
        return OB_FAIL(error, OB_BAD_INPUT, "--%s needs -o FILE.h5",
                       chosen->resume ? "resume" : "snapshot-every");
    if (!has_gauges && !isnan(chosen->every))
        ob_warn(call->warnings,
                "--every is for gauges, and there are none; snapshots have --snapshot-every");
    return OB_OK;
}

static ob_status run_case(model_run *of_model, model_case *current, ob_error *error)
{
    const shore_run_settings *chosen = of_model->call->common_settings;
    shore_run_state run = {of_model->call,
                           {current, .source = SOURCE_DEVICE},
                           &((const shore_case *)current->inputs)->scene,
                           .chosen = chosen,
                           .samples.every = chosen->every,
                           .snapshots.every = chosen->snapshot_every,
                           .pressure_error = NAN};
    json_object_update(cli_report_json(run.call->report), current->keys);
    dump_interrupt_watch();
    ob_status status = work(&run, error);
    dump_interrupt_unwatch();
    /* An interrupt also makes a kernel's build fail, and is then the true cause. */
    if (status != OB_OK && dump_interrupt_name())
        status = OB_FAIL(error, OB_WRITE_FAILED, "interrupted by %s at t = %.6g s",
                         dump_interrupt_name(), run.solver ? run.solver->clock.time : 0);
    if (status != OB_OK && run.saved > 0)
        tell_what_is_kept(&run, status, error);
    model_file_close(&run.file);
    shore_gauges_destroy(&run.gauges);
    return status;
}

ob_status shore_run(const cli_call *call, bool *pass, ob_error *error)
{
    OB_TRY(check_options(call, error));
    if (((const shore_run_settings *)call->common_settings)->output)
        ((shore_settings *)call->settings)->scheme.keeps_maps = true;
    model_run run = {call, .purpose = RUN_DUMP, .model = model_of(call), .visit = run_case};
    OB_TRY(model_with_device(&run, run.model->cases, error));
    *pass = true;
    return OB_OK;
}
