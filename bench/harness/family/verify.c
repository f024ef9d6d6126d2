#include "harness/family/run.h"
#include "harness/verdicts.h"

const ob_option family_verify_options[] = {{DETAILS_OPTION(family_settings)}, {0}};

static const cli_column columns[] = {
    {"case", "case", true}, {"stage", "stage", true}, {"field", "name", true}, VERDICT_COLUMNS, {0},
};

static void add_rows(const cli_call *call, const char *name, const check_rows *rows, int stage)
{
    const check_filter filter = {stage, ANY};
    const bool details = ((const family_settings *)call->settings)->details;
    const check *worst = check_list_worst(&rows->list, filter);
    for (const check *shown = rows->list.checks; shown < rows->list.checks + rows->list.count;
         shown++) {
        if (details ? !check_matches(shown, filter) : shown != worst)
            continue;
        cli_cell_text(call->report, "%s", name);
        cli_cell_text(call->report, "%s", rows->stages[stage]);
        cli_cell_text(call->report, "%s", shown->name);
        verdict_cells(call->report, shown);
    }
}

static void report_case(family_run *run, const char *name, const family_case *done, json_t *object)
{
    const check_rows *rows = &done->rows;
    json_t *stages = json_object(), *fields = json_array();
    for (int stage = 0; stage < rows->stage_count; stage++) {
        add_rows(run->call, name, rows, stage);
        const bool passes = check_list_passes(&rows->list, (check_filter){stage, ANY});
        json_object_set_new(stages, rows->stages[stage], json_string(passes ? "pass" : "fail"));
    }
    for (const check *judged = rows->list.checks; judged < rows->list.checks + rows->list.count;
         judged++)
        json_array_append_new(fields, verdict_json(rows->stages[judged->stage], judged));

    const bool pass = check_rows_pass(rows);
    char failure[640] = "";
    if (!pass) {
        check_rows_describe(rows, failure, sizeof failure);
        json_array_append_new(run->remarks, json_sprintf("FAIL %s: first wrong %s", name, failure));
    }
    char suite[64];
    snprintf(suite, sizeof suite, "verify.%s", run->call->model);
    cli_report_test(run->call->report, suite, name, pass ? CLI_PASSED : CLI_FAILED,
                    pass ? NULL : failure);
    json_object_update_new(object,
                           json_pack("{s:b, s:s?, s:o, s:o}", "pass", pass, "failure",
                                     pass ? NULL : failure, "stages", stages, "fields", fields));
}

static ob_status verify(family_run *run, family_cases cases, bool *pass, ob_error *error)
{
    OB_TRY(verdicts_begin(run->call, columns, &run->remarks, error));
    const ob_status status = cases(run->call, run, error);
    return verdicts_end(run->call, run->remarks, status, pass);
}

ob_status family_verify(const cli_call *call, family_cases cases, bool *pass, ob_error *error)
{
    family_run run = {.call = call, .report = report_case};
    return family_with_device(&run, cases, verify, pass, error);
}
