#include "configure.h"
#include "core/memory.h"
#include "sweep/result.h"

#include <math.h>
#include <string.h>

static const cli_column untimed_columns[] = {BENCH_CASE_COLUMNS, TIMED_COUNT_COLUMNS, {0}};

static const cli_column timed_columns[] = {
    BENCH_CASE_COLUMNS,
    TIMED_COUNT_COLUMNS,
    TIMED_TIME_COLUMNS,
    {"bound by", "bound_by", true},
    {0},
};

static const cli_column wait_columns[] = {
    {"N", NULL, false},
    {"cascades", NULL, false},
    {"bands", NULL, true},
    {"waves", NULL, true},
    {"wave count", NULL, false},
    {"plan", NULL, true},
    {"build ms", NULL, false},
    {"new state us", NULL, false},
    {"latency us", NULL, false},
    {"read-back us", NULL, false},
    {"kernels, us a frame", NULL, true},
    {0},
};

static void text_cell(cli_report *report, const char *text)
{
    if (text)
        cli_cell_text(report, "%s", text);
    else
        cli_cell_empty(report);
}

static void add_row(const sweep *done, const sweep_result *result, cli_report *report)
{
    bench_case_cells(report, &result->params, &result->config);
    timed_count_cells(&result->timed, report);
    if (!done->is_timed)
        return;
    timed_time_cells(&result->timed, &done->yardsticks, sweep_floor_us(done, result), report);
    text_cell(report, sweep_bound_by(result));
}

static void add_wait_row(const sweep_result *result, cli_report *report)
{
    bench_case_cells(report, &result->params, &result->config);
    cli_cell_optional(report, "%.0f", 1e3 * result->build_seconds);
    cli_cell_optional(report, "%.0f", result->state_change_us);
    cli_cell_optional(report, "%.1f", result->latency_us);
    cli_cell_optional(report, "%.0f", result->readback_us);
    timed_kernels_cell(&result->timed, report);
}

/* What bounds the series' cases of one N; NULL if it has none. */
static const char *bound_at(const sweep *done, const sweep_result *series, int n)
{
    const char *verdict = NULL;
    for (const sweep_result *result = done->results; result < done->results + done->count;
         result++) {
        const char *own = sweep_bound_by(result);
        if (own && result->params.n == n && sweep_same_series(series, result))
            verdict = !verdict || strcmp(verdict, own) == 0 ? own : "either, with the cascades,";
    }
    return verdict;
}

static void print_fit(const sweep *done, const sweep_result *series, cli_report *report)
{
    char text[512] = "";
    const char *before = NULL;
    for (int n = OB_MIN_N; n <= OB_MAX_N; n *= 2) {
        const char *verdict = bound_at(done, series, n);
        const size_t used = strlen(text);
        if (verdict && before && strcmp(verdict, before) == 0)
            snprintf(text + used, sizeof text - used, ", %d", n);
        else if (verdict)
            snprintf(text + used, sizeof text - used, "; %s dominates at N = %d", verdict, n);
        before = verdict ? verdict : before;
    }
    cli_report_line(report, "  %s, %s: overhead %.2f us%s", ob_sea_config_name(&series->config),
                    ob_bands_names[series->params.bands], series->overhead_us, text);
}

static void print_timing(const sweep *done, cli_report *report)
{
    cli_report_line(report, "%s", "");
    cli_table_begin(report, wait_columns);
    for (int i = 0; i < done->count; i++)
        if (done->results[i].timed.times.count > 0)
            add_wait_row(&done->results[i], report);
    cli_table_end(report);

    cli_report_line(report, "\nA copy moves %.1f GB/s, and an empty dispatch takes %.2f us.",
                    done->yardsticks.copy_bytes_per_us / 1e3, done->yardsticks.dispatch_us);
    cli_report_line(
        report,
        "time = dispatches x overhead + work; where dispatch dominates, a smaller N gains little:");
    for (int i = 0; i < done->count; i++) {
        bool is_first = sweep_bound_by(&done->results[i]) != NULL;
        for (int earlier = 0; earlier < i; earlier++)
            is_first &= !sweep_bound_by(&done->results[earlier]) ||
                        !sweep_same_series(&done->results[earlier], &done->results[i]);
        if (is_first)
            print_fit(done, &done->results[i], report);
    }
}

static void print_points(const sweep *done, cli_report *report)
{
    sweep_points_begin_table(report);
    for (int i = 0; i < done->count; i++)
        sweep_points_add_rows(&done->results[i].points, &done->results[i].params, report);
    cli_table_end(report);
}

void sweep_print(const sweep *done, cli_report *report)
{
    cli_table_begin(report, done->is_timed ? timed_columns : untimed_columns);
    for (int i = 0; i < done->count; i++)
        add_row(done, &done->results[i], report);
    cli_table_end(report);
    if (done->is_timed)
        print_timing(done, report);
    if (done->has_points)
        print_points(done, report);
    for (const sweep_result *result = done->results; result < done->results + done->count;
         result++) {
        char name[128];
        bench_case_name(&result->params, &result->config, name, sizeof name);
        if (result->variant)
            cli_report_line(report, "%s: %s", name, result->variant);
        timed_explain(&result->timed, name, report);
    }
}
