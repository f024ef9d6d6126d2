#include "harness/verdicts.h"

#include "harness/comparison.h"

#include <string.h>

static const keyed_column covering_columns[] = {
    {"model", .key = "model"}, {"covering case", .key = "covering"}, {NULL, .key = "label"}, {0}};
static const keyed_column row_columns[] = {
    {"stage", .key = "stage"}, {"field", .key = "name"}, {0}};
static const keyed_column place_columns[] = {
    {"cascade", "cascade", .format = "%.0f"}, {"time", "time", .format = "%.10g"}, {0}};
static const keyed_column verdict_columns[] = {
    {"rel_l2", "rel_l2", .format = "%.2e"},
    {"limit", "rel_l2_limit", .format = "%.2g"},
    {"max_over_rms", "max_over_rms", .format = "%.2e"},
    {"limit", "max_over_rms_limit", .format = "%.2g"},
    {"max_ulp", "max_ulp", .format = "%.1f"},
    {"verdict", .key = "verdict"},
    {NULL, "excused", .format = "%.0f"},
    {0},
};

void verdicts_begin(verdicts *all, const model_run *run)
{
    all->remarks = json_array();
    all->excused = json_object();
    json_object_set_new(cli_report_json(all->report), "cases", json_array());
    keyed_table_add(&all->table, run ? report_case_columns(run) : covering_columns,
                    ON_SCREEN_AND_CSV);
    keyed_table_add(&all->table, row_columns, ON_SCREEN_AND_CSV);
    if (!run || run->model->layout)
        keyed_table_add(&all->table, place_columns, run ? ON_SCREEN_AND_CSV : IN_CSV_ONLY);
    keyed_table_add(&all->table, verdict_columns, ON_SCREEN_AND_CSV);
    cli_table_begin(all->report, all->table.columns);
}

static json_t *row_json(const check_rows *rows, const check_row *row)
{
    json_t *object = json_pack(
        "{ss ss so so so so sb sf sf}", "name", row->name, "stage", rows->stages[row->stage],
        "cascade", row->cascade == NO_CASCADE ? json_null() : json_integer(row->cascade), "rel_l2",
        ob_json_number(row->verdict.rel_l2), "max_over_rms",
        ob_json_number(row->verdict.max_over_rms), "max_ulp", ob_json_number(row->verdict.max_ulp),
        "pass", row->verdict.pass, "rel_l2_limit", row->tolerance.rel_l2, "max_over_rms_limit",
        row->tolerance.max_over_rms);
    if (row->axes[0])
        json_object_set_new(
            object, "worst",
            json_pack("{si si}", row->axes[0], row->place[0], row->axes[1], row->place[1]));
    if (row->excused.reason)
        json_object_update_new(
            object, json_pack("{sI sI ss sf}", "excused", (json_int_t)row->excused.count, "samples",
                              (json_int_t)row->samples, "excused_as", row->excused.reason,
                              "excused_share_limit", row->excused.most));
    return object;
}

/* A variant that is being reported. */
typedef struct {
    verdicts *all;
    const model_case *current;
    const model_variant *variant;
    json_t *keys;
} verified;

static void show_row(const verified *v, const check_row *row)
{
    json_t *cells = row_json(&v->variant->rows, row);
    json_object_set_new(cells, "verdict", json_string(row->verdict.pass ? "pass" : "FAIL"));
    if (row->time != EVERY_TIME)
        json_object_set_new(cells, "time", json_real(model_seconds(v->current, row->time)));
    if (row->tolerance.rel_l2 == 0)
        json_object_del(cells, "max_ulp");
    keyed_table_row(&v->all->table, v->all->report, cells, v->keys);
    json_decref(cells);
}

static void show_rows(const verified *v, check_filter filter)
{
    const check_rows *rows = &v->variant->rows;
    const check_row *worst = check_rows_worst(rows, filter);
    for (const check_row *row = rows->rows; row < rows->rows + rows->count; row++)
        if (v->all->details ? check_row_matches(rows, row, filter) : row == worst)
            show_row(v, row);
}

/* "pass", "fail", "fused" for a stage with no buffer of its own, or NULL for one that is absent. */
static const char *stage_verdict(const verified *v, check_filter filter)
{
    const check_row *worst = check_rows_worst(&v->variant->rows, filter);
    const model *computing = model_computing(v->current->model, v->variant);
    for (const char *const *fused = computing->fused; !worst && fused && *fused; fused++)
        if (strcmp(*fused, filter.stage) == 0)
            return "fused";
    return !worst ? NULL : worst->verdict.pass ? "pass" : "fail";
}

static void show_stages(const verified *v)
{
    const check_rows *rows = &v->variant->rows;
    for (int stage = 0; stage < rows->stage_count; stage++) {
        const check_filter filter = {.stage = rows->stages[stage]};
        const char *verdict = stage_verdict(v, filter);
        show_rows(v, filter);
        if (verdict && strcmp(verdict, "fused") == 0) {
            json_t *cells = json_pack("{ss ss}", "stage", filter.stage, "verdict", verdict);
            keyed_table_row(&v->all->table, v->all->report, cells, v->keys);
            json_decref(cells);
        }
    }
}

static void count_excuses(const verified *v)
{
    const check_rows *rows = &v->variant->rows;
    for (const check_row *row = rows->rows; row < rows->rows + rows->count; row++) {
        if (!row->excused.reason)
            continue;
        json_int_t count = 0, total = 0;
        json_unpack(v->all->excused, "{s{sI sI}}", row->excused.reason, "excused", &count,
                    "samples", &total);
        json_object_set_new(v->all->excused, row->excused.reason,
                            json_pack("{sI sI}", "excused", count + (json_int_t)row->excused.count,
                                      "samples", total + (json_int_t)row->samples));
    }
}

static void report_test(const verified *v, double seconds, const char *failure)
{
    const model_run *run = v->current->run;
    char label[512], suite[96] = "verify", time[40] = "";
    if (run->model->layout)
        snprintf(time, sizeof time, " time=%.10g", seconds);
    snprintf(label, sizeof label, "%s%s%s%s", run->covering ? run->covering->name : "",
             run->covering ? ": " : "", report_case_name(v->current, v->variant).text, time);
    if (run->call->command->model)
        snprintf(suite, sizeof suite, "verify.%s", run->call->command->model);
    cli_report_test(v->all->report, suite, label, failure ? CLI_FAILED : CLI_PASSED, failure);
    if (failure)
        json_array_append_new(v->all->remarks,
                              json_sprintf("FAIL %s: first wrong %s", label, failure));
}

/* One case of the JSON and the JUnit report. */
static void report_time(const verified *v, int time)
{
    const check_rows *rows = &v->variant->rows;
    const check_filter filter = {NULL, &time}, end_to_end = {STAGE_END_TO_END, &time};
    const bool pass = check_rows_pass(rows, filter);
    const bool only_zeros =
        check_rows_are_zeros(rows, check_rows_worst(rows, end_to_end) ? end_to_end : filter);
    char failure[640];
    check_rows_describe(rows, filter, failure, sizeof failure);
    report_test(v, model_seconds(v->current, time), pass ? NULL : failure);
    v->all->cases++;
    v->all->failed += !pass;
    v->all->only_zeros += only_zeros;

    json_t *stages = json_object(), *fields = json_array(), *object = json_copy(v->keys);
    for (int stage = 0; stage < rows->stage_count; stage++) {
        const char *verdict = stage_verdict(v, (check_filter){rows->stages[stage], &time});
        if (verdict)
            json_object_set_new(stages, rows->stages[stage], json_string(verdict));
    }
    for (const check_row *row = rows->rows; row < rows->rows + rows->count; row++)
        if (check_row_matches(rows, row, filter))
            json_array_append_new(fields, row_json(rows, row));
    if (v->variant->timed.dispatches > 0)
        json_object_set_new(object, "dispatches", json_integer(v->variant->timed.dispatches));
    json_object_update_new(object, json_pack("{sf sb ss? sb so so}", "time",
                                             model_seconds(v->current, time), "pass", pass,
                                             "failure", pass ? NULL : failure, "only_zeros",
                                             only_zeros, "stages", stages, "fields", fields));
    json_array_append_new(json_object_get(cli_report_json(v->all->report), "cases"), object);
}

static void report_variant(verified *v)
{
    const model_run *run = v->current->run;
    v->keys = report_case_keys(v->current, v->variant);
    if (run->covering) {
        json_object_update_new(
            v->keys, json_pack("{ss ss so}", "model", run->model->usage.name, "covering",
                               run->covering->name, "label",
                               ob_json_text(report_case_name(v->current, v->variant).text)));
        show_rows(v, ALL_ROWS);
    } else {
        show_stages(v);
    }
    if (v->current->stand_in) {
        const char *name = v->current->stand_in->name;
        json_object_set_new(v->keys, "stand_in", json_string(name));
        json_array_append_new(
            v->all->remarks,
            json_sprintf("The case is too large or too long to run free, so that was done on %s.",
                         name));
    }
    for (int time = 0; time < model_time_count(v->current); time++)
        report_time(v, time);
    json_array_extend(v->all->remarks, json_object_get(v->keys, "remarks"));
    count_excuses(v);
    json_decref(v->keys);
}

ob_status verdicts_add_case(model_run *run, model_case *current, ob_error *error)
{
    verdicts *all = run->context;
    OB_TRY(model_verify(current, NULL, error));
    const int zeros_before = all->only_zeros;
    for (const model_variant *variant = current->variants;
         variant < current->variants + current->variant_count; variant++) {
        if (variant->refusal != OB_OK) {
            *error = variant->reason;
            return variant->refusal;
        }
        report_variant(&(verified){all, current, .variant = variant});
    }
    if (all->only_zeros - zeros_before < current->variant_count * model_time_count(current))
        all->exercised |= current->exercised;
    else
        ob_warn(run->call->warnings,
                "%s: every field is flat, so a pass says little of the kernels%s%s", current->name,
                run->model->flat_remedy ? "; " : "",
                run->model->flat_remedy ? run->model->flat_remedy : "");
    return OB_OK;
}

void verdicts_end(verdicts *all)
{
    cli_table_end(all->report);
    const char *reason = NULL;
    json_t *counts = NULL;
    json_object_foreach (all->excused, reason, counts)
        cli_report_line(all->report, "Excused as %s: %lld of %lld samples.", reason,
                        json_integer_value(json_object_get(counts, "excused")),
                        json_integer_value(json_object_get(counts, "samples")));
    for (size_t i = 0; i < json_array_size(all->remarks); i++)
        cli_report_line(all->report, "%s", json_string_value(json_array_get(all->remarks, i)));
    json_object_set_new(cli_report_json(all->report), "excused", all->excused);
    json_decref(all->remarks);
}

bool verdicts_conclude(const verdicts *all, const char *scope, bool may_pass)
{
    const bool pass = may_pass && all->cases > 0 && all->failed == 0;
    char zeros[64] = "";
    if (all->only_zeros > 0)
        snprintf(zeros, sizeof zeros, ", but %d compared nothing but zeros", all->only_zeros);
    json_object_set_new(cli_report_json(all->report), "only_zeros",
                        json_boolean(all->cases > 0 && all->only_zeros == all->cases));
    cli_report_line(all->report, "%s: %d of %d cases agree with the reference%s%s",
                    pass ? "PASS" : "FAIL", all->cases - all->failed, all->cases, scope, zeros);
    return pass;
}
