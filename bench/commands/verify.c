/* `verify`: every stage and field of every case against the reference. */
#include "core/memory.h"
#include "harness/verdicts.h"
#include "models/sea/configure.h"
#include "models/sea/parts.h"

typedef struct {
    bool details;
    ob_int_list parts;
} settings;

static const ob_option options[] = {
    {DETAILS_OPTION(settings)},
    {OB_OPTION("with", CHOICES, settings, parts), .choices = check_stage_names + FIRST_PART,
     .help = "also verify these kernels, which build on a frame"},
    {0},
};

static const cli_column columns[] = {
    BENCH_CASE_COLUMNS,
    {"stage", "stage", true},
    {"field", "name", true},
    {"cascade", "cascade", false},
    {"time", "time", false},
    VERDICT_COLUMNS,
    {0},
};

enum { CELLS_OF_A_CHECK = 8 };

static bool was_asked_for(const cli_call *call, int stage)
{
    const ob_int_list *parts = &((const settings *)call->settings)->parts;
    bool asked = stage < FIRST_PART;
    for (int i = 0; i < parts->count; i++)
        asked |= stage == FIRST_PART + parts->values[i];
    return asked;
}

/* A stage with no buffer of its own has no check. */
static const char *stage_verdict(const subject *judged, check_filter filter)
{
    const check *worst = check_list_worst(&judged->checks, filter);
    return !worst ? "fused" : worst->verdict.pass ? "pass" : "fail";
}

static void add_row(const verification *job, cli_report *report, const subject *judged,
                    check_stage stage, const check *shown)
{
    bench_case_cells(report, job->params, &judged->config);
    cli_cell_text(report, "%s", check_stage_names[stage]);
    if (!shown) {
        for (int i = 0; i < CELLS_OF_A_CHECK; i++)
            cli_cell_empty(report);
        cli_cell_text(report, "fused");
        return;
    }
    cli_cell_text(report, "%s", shown->name);
    if (shown->cascade == ALL_CASCADES)
        cli_cell_empty(report);
    else
        cli_cell_integer(report, shown->cascade);
    if (shown->time == EVERY_TIME)
        cli_cell_empty(report);
    else
        cli_cell_number(report, "%.10g", ob_times_seconds(job->times, shown->time));
    verdict_cells(report, shown);
}

static void add_rows(const cli_call *call, const verification *job, const subject *judged)
{
    const settings *chosen = call->settings;
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        if (!was_asked_for(call, stage))
            continue;
        const check_filter filter = {stage, ANY};
        const check *worst = check_list_worst(&judged->checks, filter);
        if (!worst || !chosen->details)
            add_row(job, call->report, judged, stage, worst);
        for (size_t i = 0; chosen->details && i < judged->checks.count; i++)
            if (check_matches(&judged->checks.checks[i], filter))
                add_row(job, call->report, judged, stage, &judged->checks.checks[i]);
    }
}

/* One case of the JSON and the JUnit report. A failure's sentence is added to `failures`. */
static void report_time(const cli_call *call, const verification *job, const subject *judged,
                        int time, json_t *failures)
{
    const check_filter filter = {ANY, time};
    const bool pass = check_list_passes(&judged->checks, filter);
    const double seconds = ob_times_seconds(job->times, time);
    char name[128], label[192], failure[640] = "";
    bench_case_name(job->params, &judged->config, name, sizeof name);
    snprintf(label, sizeof label, "%s time=%.10g", name, seconds);
    if (!pass) {
        check_describe(check_list_worst(&judged->checks, filter), failure, sizeof failure);
        json_array_append_new(failures, json_sprintf("FAIL %s: first wrong %s", label, failure));
    }
    cli_report_test(call->report, "verify", label, pass ? CLI_PASSED : CLI_FAILED,
                    pass ? NULL : failure);

    json_t *stages = json_object(), *fields = json_array();
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        if (was_asked_for(call, stage))
            json_object_set_new(stages, check_stage_names[stage],
                                json_string(stage_verdict(judged, (check_filter){stage, time})));
    for (size_t i = 0; i < judged->checks.count; i++)
        if (check_matches(&judged->checks.checks[i], filter))
            json_array_append_new(fields,
                                  verdict_json(check_stage_names[judged->checks.checks[i].stage],
                                               &judged->checks.checks[i]));
    json_t *object = bench_case_json(job->params, &judged->config);
    json_object_update_new(object, json_pack("{s:f, s:b, s:s?, s:I, s:o, s:o}", "time", seconds,
                                             "pass", pass, "failure", pass ? NULL : failure,
                                             "dispatches", (json_int_t)judged->dispatches, "stages",
                                             stages, "fields", fields));
    json_array_append_new(json_object_get(cli_report_json(call->report), "cases"), object);
}

typedef struct {
    const cli_call *call;
    verification job;
} verified_case;

static void show_progress(void *context, long done, long total)
{
    cli_report_progress(((verified_case *)context)->call->report, "verifying", done, total);
}

static ob_status verify_parts(void *context, subject *subjects, int count, ob_error *error)
{
    const verified_case *current = context;
    for (int stage = FIRST_PART; stage < STAGE_COUNT; stage++)
        for (int i = 0; i < count && was_asked_for(current->call, stage); i++)
            if (subjects[i].sea)
                OB_TRY(part_verify(&current->job, stage, &subjects[i], error));
    return OB_OK;
}

/* Zeros agree with zeros whatever the transforms do. */
static void warn_if_flat(const cli_call *call, const verification *job, const subject *judged)
{
    for (size_t i = 0; i < judged->checks.count; i++) {
        const check *next = &judged->checks.checks[i];
        if (next->stage == STAGE_END_TO_END && next->norms.rms >= next->tolerance.rms_floor)
            return;
    }
    ob_warn(call->warnings,
            "the sea is flat on this grid (N = %d, %d cascades), so a pass says little of the "
            "kernels; if it should have waves, stats says where they went",
            job->params->n, job->params->cascades);
}

static ob_status verify_case(const cli_call *call, const verification *job, subject *subjects,
                             json_t *failures, ob_error *error)
{
    const int count = bench_plan_count(call, job->params);
    OB_TRY(verification_run(job, subjects, count, error));
    for (const subject *judged = subjects; judged < subjects + count; judged++) {
        if (judged->refusal != OB_OK) {
            *error = judged->reason;
            return judged->refusal;
        }
        add_rows(call, job, judged);
        for (int time = 0; time < job->times->count; time++)
            report_time(call, job, judged, time, failures);
    }
    warn_if_flat(call, job, subjects);
    return cli_report_check(call->report, error);
}

/* With no list for `failures` the cases are only sized, so that one too large is refused at once.
 */
static ob_status visit_cases(const cli_call *call, ob_device *device, json_t *failures,
                             ob_error *error)
{
    cli_call quiet = *call;
    quiet.warnings = NULL;
    for (int index = 0; index < ob_scenario_case_count(call->scenario); index++) {
        const ob_sea_params params = ob_scenario_case(call->scenario, index);
        verified_case current = {call,
                                 {.device = device,
                                  .params = &params,
                                  .times = &call->scenario->time,
                                  .use_batch = verify_parts,
                                  .progress = show_progress,
                                  .context = &current}};
        subject subjects[OB_PLAN_COUNT] = {0};
        for (int i = 0; i < bench_plan_count(call, &params); i++) {
            OB_TRY(bench_configure(failures ? &quiet : call, device, &params, call->plans.values[i],
                                   &subjects[i].config, error));
            OB_TRY(verification_require(&current.job, &subjects[i].config, error));
        }
        const ob_status status =
            failures ? verify_case(call, &current.job, subjects, failures, error) : OB_OK;
        subjects_clear(subjects, OB_COUNT(subjects));
        OB_TRY(status);
    }
    return OB_OK;
}

static ob_status verify(const cli_call *call, ob_device *device, bool *pass, ob_error *error)
{
    OB_TRY(visit_cases(call, device, NULL, error));
    json_t *failures = NULL;
    OB_TRY(verdicts_begin(call, columns, &failures, error));
    const ob_status status = visit_cases(call, device, failures, error);
    return verdicts_end(call, failures, status, pass);
}

static ob_status run(const cli_call *call, bool *pass, ob_error *error)
{
    return bench_with_device(call, verify, pass, error);
}

const cli_command cli_verify = {
    .name = "verify",
    .summary = "Run the kernels and the reference; compare every stage and field",
    .example = "ocean-bench verify storm --n 64..1024 --plan all",
    .groups = CLI_SCENARIO | CLI_DEVICE | CLI_RUN | CLI_LISTS | CLI_CSV | CLI_JUNIT,
    .options = options,
    .defaults = &(const settings){0},
    .settings_size = sizeof(settings),
    .scenario_defaults = (const ob_setting[]){{"time", "0,1.5,100"}, {0}},
    .run = run,
};
