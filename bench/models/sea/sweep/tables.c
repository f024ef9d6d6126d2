#include "core/memory.h"
#include "models/sea/configure.h"
#include "models/sea/sweep/result.h"

#include <math.h>
#include <string.h>

static const cli_column count_columns[] = {BENCH_CASE_COLUMNS, TIMED_COUNT_COLUMNS};
static const cli_column time_columns[] = {TIMED_TIME_COLUMNS, {"bound by", "bound_by", true}};
static const cli_column point_columns[] = {POINT_COLUMNS};

/* Frames and point queries have a table each on the screen, but share the header of the CSV. */
typedef struct {
    cli_column all[OB_COUNT(count_columns) + OB_COUNT(time_columns) + OB_COUNT(point_columns) + 1];
    int count;
} column_list;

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

static void add_columns(column_list *list, const cli_column *columns, int count, bool is_on_screen)
{
    for (int i = 0; i < count; i++) {
        list->all[list->count] = columns[i];
        if (!is_on_screen)
            list->all[list->count].heading = NULL;
        list->count++;
    }
}

static column_list list_columns(const sweep *done, bool for_points)
{
    column_list list = {0};
    add_columns(&list, count_columns, OB_COUNT(count_columns), true);
    if (done->is_timed)
        add_columns(&list, time_columns, OB_COUNT(time_columns), !for_points);
    if (done->has_points)
        add_columns(&list, point_columns, OB_COUNT(point_columns), for_points);
    return list;
}

static void empty_cells(cli_report *report, int count)
{
    for (int i = 0; i < count; i++)
        cli_cell_empty(report);
}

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
    if (done->is_timed) {
        timed_time_cells(&result->timed, &done->yardsticks, sweep_floor_us(done, result), report);
        text_cell(report, sweep_bound_by(result));
    }
    empty_cells(report, done->has_points ? OB_COUNT(point_columns) : 0);
}

static void add_point_rows(const sweep *done, const sweep_result *result, cli_report *report)
{
    for (int row = 0; result->points.count > 0 && row < POINT_ROWS; row++) {
        bench_case_cells(report, &result->params, &result->config);
        timed_count_cells(&result->points.rows[row].timed, report);
        empty_cells(report, done->is_timed ? OB_COUNT(time_columns) : 0);
        sweep_points_cells(&result->points, row, report);
    }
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
    cli_report_line(report, "\nPoint queries; the errors are the rms against exact sums:");
    const column_list columns = list_columns(done, true);
    cli_table_begin(report, columns.all);
    for (int i = 0; i < done->count; i++)
        add_point_rows(done, &done->results[i], report);
    cli_table_end(report);
}

void sweep_print(const sweep *done, cli_report *report)
{
    const column_list columns = list_columns(done, false);
    cli_table_begin(report, columns.all);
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
        if (result->points.rows[POINT_ROWS - 1].timed.is_skipped)
            timed_explain(&result->points.rows[POINT_ROWS - 1].timed, name, report);
    }
}
