/* Two dumps, judged a field, a time and a cascade at a time. */
#include "commands/compare/kinds.h"
#include "commands/compare/pair.h"
#include "commands/compare/verdicts.h"
#include "core/memory.h"
#include "harness/report.h"
#include "norms/tolerance.h"
#include "reference/sea/reference.h"
#include "scenario/dump/model.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const compare_settings *chosen;
    cli_report *report;
    dump_pair pair;
    plane_meter meter;
    bool has_signal; /* some result, in either file, is away from rest */
    int series_count;
    series_verdict series[OB_H5_MAX_VARIABLES * OB_MAX_CASCADES];
} comparison;

static ob_tolerance surface_tolerance(const comparison *job, const plane_verdict *plane)
{
    const ob_sea_params *params = &job->pair.scenarios[OLD]->sea;
    const ob_surface_settings *surface = &job->pair.surface;
    const double phase = ref_omega_max(params, params->cascades - 1) * fabs(plane->seconds) +
                         ob_window_phase(params, &surface->window);
    const ob_tolerance of_maps =
        ob_tolerance_end_to_end(quantity_coarser_format(plane->of), plane->seconds, phase);
    return ob_surface_tolerance(of_maps, &job->pair.sizes, plane->of->surface_field,
                                &surface->foam);
}

static ob_tolerance usual_tolerance(const comparison *job, const plane_verdict *plane)
{
    if (!job->pair.scenarios[OLD])
        return plane->of->tolerance;
    if (plane->of->kind == QUANTITY_SURFACE)
        return surface_tolerance(job, plane);
    const double omega = ref_omega_max(&job->pair.scenarios[OLD]->sea, plane->cascade);
    return ob_tolerance_end_to_end(quantity_coarser_format(plane->of), plane->seconds,
                                   omega * plane->seconds);
}

static ob_tolerance tolerance_of(const comparison *job, const plane_verdict *plane)
{
    if (job->chosen->exact)
        return (ob_tolerance){0};
    ob_tolerance tolerance = usual_tolerance(job, plane);
    if (!isnan(job->chosen->tolerance)) {
        tolerance.rel_l2 = job->chosen->tolerance;
        tolerance.max_over_rms = 10 * job->chosen->tolerance;
    }
    return tolerance;
}

static int planes_in_frame(const comparison *job, const quantity *judged)
{
    return quantity_has_cascades(judged) ? job->pair.scenarios[OLD]->sea.cascades : 1;
}

static int frames_of(const quantity *judged)
{
    return quantity_has_time(judged) ? (int)judged->parts[0]->shape.lengths[0] : 1;
}

/* Coordinates follow from the scenario, so they are shown only when they are wrong. */
static bool is_shown(const plane_verdict *plane)
{
    return plane->of->kind != QUANTITY_COORDINATE || !plane->verdict.pass;
}

/* Every cascade is measured before any is judged, as the floor depends on them all. */
static ob_status judge_frame(comparison *job, const quantity *judged, int frame, ob_error *error)
{
    const int count = planes_in_frame(job, judged);
    const size_t samples = ob_h5_shape_count(&judged->parts[0]->shape) / count / frames_of(judged);
    plane_verdict planes[OB_MAX_CASCADES];
    double overall_rms = 0;
    for (int i = 0; i < count; i++) {
        planes[i] = (plane_verdict){.of = judged, .cascade = i};
        if (quantity_has_time(judged))
            planes[i].seconds = dump_pair_seconds(&job->pair, frame);
        const ob_h5_span span = {((size_t)frame * count + i) * samples, samples};
        OB_TRY(plane_meter_run(&job->meter, judged, span, &planes[i].measure, error));
        if (isfinite(planes[i].measure.norms.rms))
            overall_rms = hypot(overall_rms, planes[i].measure.norms.rms / sqrt(count));
    }
    for (plane_verdict *plane = planes; plane < planes + count; plane++) {
        plane->tolerance = tolerance_of(job, plane);
        plane->verdict = ob_judge(&plane->measure.norms, &plane->tolerance, overall_rms);
        if (job->chosen->exact)
            plane->verdict.pass = plane->measure.norms.max_error == 0;
        job->has_signal |= judged->kind != QUANTITY_COORDINATE &&
                           (plane->measure.norms.rms != 0 || plane->measure.norms.max_error != 0);
        series_verdict_add(&job->series[job->series_count + plane->cascade], plane);
        if (is_shown(plane))
            verdicts_add_row(job->report, plane);
    }
    return cli_report_check(job->report, error);
}

static ob_status judge_all(comparison *job, ob_error *error)
{
    long done = 0, total = 0;
    for (int i = 0; i < job->pair.count; i++)
        total += frames_of(&job->pair.quantities[i]);
    for (int i = 0; i < job->pair.count; i++) {
        const quantity *judged = &job->pair.quantities[i];
        for (int frame = 0; frame < frames_of(judged); frame++) {
            OB_TRY(judge_frame(job, judged, frame, error));
            cli_report_progress(job->report, "comparing", ++done, total);
        }
        job->series_count += planes_in_frame(job, judged);
    }
    return OB_OK;
}

/* Variables that could not be compared. Returns how many of them fail. */
static int report_names(cli_report *report, const char *key, json_t *names, cli_verdict verdict,
                        const char *reason)
{
    json_object_set(cli_report_json(report), key, names);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        cli_report_line(report, "%s %s: %s", verdict == CLI_FAILED ? "FAIL" : "SKIP", name, reason);
        cli_report_test(report, "compare", name, verdict, reason);
        verdicts_begin_table(report, false);
        verdicts_add_absent_row(report, name, verdict == CLI_FAILED ? "FAIL" : "skipped");
        cli_table_end(report);
    }
    return verdict == CLI_FAILED ? (int)json_array_size(names) : 0;
}

static void show_series(const comparison *job)
{
    json_t *results = json_array();
    verdicts_begin_table(job->report, true);
    for (int i = 0; i < job->series_count; i++)
        if (is_shown(&job->series[i].worst))
            verdicts_report_series(job->report, &job->series[i], results);
    cli_table_end(job->report);
    json_object_set_new(cli_report_json(job->report), "fields", results);
}

static bool conclude(const comparison *job)
{
    cli_report *report = job->report;
    show_series(job);
    int compared = 0, failed = 0;
    for (const series_verdict *s = job->series; s < job->series + job->series_count; s++) {
        compared += s->worst.of->kind != QUANTITY_COORDINATE;
        if (s->failed_frames == 0)
            continue;
        ob_error failure;
        verdicts_describe(s, &failure);
        cli_report_line(report, "FAIL %s", failure.message);
        failed++;
    }
    failed += report_names(report, "missing", job->pair.missing, CLI_FAILED,
                           "OLD has it and NEW lacks it");
    failed += report_names(report, "left_out", job->pair.left_out,
                           job->chosen->strict ? CLI_FAILED : CLI_SKIPPED,
                           "left out, as OLD lacks it or it is no part of a dump");
    const bool only_zeros = compared > 0 && !job->has_signal;
    json_object_set_new(cli_report_json(report), "only_zeros", json_boolean(only_zeros));
    if (compared == 0)
        cli_report_line(report, "FAIL: nothing could be compared");
    else if (failed > 0)
        cli_report_line(report, "FAIL: the dumps differ, in %d of the checks above", failed);
    else
        cli_report_line(report, "PASS: all %d checks agree %s%s", compared,
                        job->chosen->exact ? "bit for bit" : "within their limits",
                        only_zeros ? ", but both dumps hold nothing but zeros, which shows little"
                                   : "");
    return compared > 0 && failed == 0;
}

/* What computed the file, in the text and the JSON. */
static ob_status name_origin(cli_report *report, const ob_h5_reader *file, const char *label,
                             const char *key, ob_error *error)
{
    static const char *const of_sea[] = {"source", "device", "plan", "precision", "storage", NULL};
    static const char *const of_model[] = {"source", "device", "precision", NULL};
    json_object_set_new(cli_report_json(report), key, json_object());
    json_t *run = json_object_get(cli_report_json(report), key);
    OB_TRY(ob_dump_get_texts(file, ob_dump_has_model(file) ? of_model : of_sea, run, error));
    char how[512];
    if (ob_dump_has_model(file))
        snprintf(how, sizeof how, "%s", report_text(run, "precision"));
    else
        snprintf(how, sizeof how, "plan %s, %s, storage %s", report_text(run, "plan"),
                 report_text(run, "precision"), report_text(run, "storage"));
    cli_report_line(report, "%s: %s (source %s, device %s, %s)", label, ob_h5_reader_path(file),
                    report_text(run, "source"), report_text(run, "device"), how);
    return OB_OK;
}

static ob_status run(comparison *job, const char *const *paths, bool *pass, ob_error *error)
{
    OB_TRY(dump_pair_open(paths, &job->pair, error));
    job->meter.files = job->pair.files;
    job->meter.exact = job->chosen->exact;
    json_object_update_new(cli_report_json(job->report),
                           json_pack("{ss sO}", "kind", "dumps", "scenario", job->pair.scenario));
    OB_TRY(name_origin(job->report, job->pair.files[OLD], "OLD", "old_run", error));
    OB_TRY(name_origin(job->report, job->pair.files[NEW], "NEW", "new_run", error));
    verdicts_begin_table(job->report, false);
    const ob_status status = judge_all(job, error);
    cli_table_end(job->report);
    *pass = status == OB_OK && conclude(job);
    return status;
}

ob_status compare_dumps(const cli_call *call, bool *pass, ob_error *error)
{
    comparison *job = NULL;
    OB_TRY(OB_ALLOCATE(job, 1, error));
    job->chosen = call->settings;
    job->report = call->report;
    const ob_status status = run(job, call->arguments.values, pass, error);
    dump_pair_close(&job->pair);
    free(job);
    return status;
}
