#include "harness/verdicts.h"

void verdict_cells(cli_report *report, const check *shown)
{
    cli_cell_number(report, "%.2e", shown->verdict.rel_l2);
    cli_cell_number(report, "%.2g", shown->tolerance.rel_l2);
    cli_cell_number(report, "%.2e", shown->verdict.max_over_rms);
    cli_cell_number(report, "%.2g", shown->tolerance.max_over_rms);
    if (shown->tolerance.rel_l2 > 0)
        cli_cell_number(report, "%.1f", shown->verdict.max_ulp);
    else
        cli_cell_empty(report);
    cli_cell_text(report, "%s", shown->verdict.pass ? "pass" : "FAIL");
}

json_t *verdict_json(const char *stage, const check *judged)
{
    json_t *object = json_pack(
        "{s:s, s:s, s:i, s:o, s:o, s:o, s:b, s:f, s:f}", "name", judged->name, "stage", stage,
        "cascade", judged->cascade, "rel_l2", ob_json_number(judged->verdict.rel_l2),
        "max_over_rms", ob_json_number(judged->verdict.max_over_rms), "max_ulp",
        ob_json_number(judged->verdict.max_ulp), "pass", judged->verdict.pass, "rel_l2_limit",
        judged->tolerance.rel_l2, "max_over_rms_limit", judged->tolerance.max_over_rms);
    if (judged->cascade == ALL_CASCADES)
        json_object_set_new(object, "cascade", json_null());
    if (judged->axes[0])
        json_object_set_new(object, "worst",
                            json_pack("{s:i, s:i}", judged->axes[0], judged->place[0],
                                      judged->axes[1], judged->place[1]));
    return object;
}

ob_status verdicts_begin(const cli_call *call, const cli_column *columns, json_t **failures,
                         ob_error *error)
{
    *failures = json_array();
    if (!*failures)
        return OB_FAIL(error, OB_NO_MEMORY, "out of memory");
    json_object_set_new(cli_report_json(call->report), "cases", json_array());
    cli_table_begin(call->report, columns);
    return OB_OK;
}

ob_status verdicts_end(const cli_call *call, json_t *failures, ob_status status, bool *pass)
{
    cli_table_end(call->report);
    const size_t failed = json_array_size(failures);
    const size_t total = json_array_size(json_object_get(cli_report_json(call->report), "cases"));
    for (size_t i = 0; i < failed; i++)
        cli_report_line(call->report, "%s", json_string_value(json_array_get(failures, i)));
    json_decref(failures);
    OB_TRY(status);
    *pass = total > 0 && failed == 0;
    cli_report_line(call->report, "%s: %zu of %zu cases agree with the reference in %s",
                    *pass ? "PASS" : "FAIL", total - failed, total,
                    ob_precision_names[call->run.precision]);
    return OB_OK;
}
