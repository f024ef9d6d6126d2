/* How the sea's cases are shown, and what its sweep adds: waits, the cost of dispatches, queries.
 */
#include "harness/timing/fit.h"
#include "models/sea/hooks.h"

#include <math.h>
#include <string.h>

#define GRID_COLUMNS                                                                               \
    {"N", "n", .format = "%.0f"}, {"cascades", "cascades", .format = "%.0f"},                      \
    {                                                                                              \
        "bands", .key = "bands"                                                                    \
    }

static const keyed_column *case_columns(const cli_call *call)
{
    static const keyed_column of_fft[] = {GRID_COLUMNS, {"plan", .key = "plan"}, {0}};
    static const keyed_column with_sums[] = {GRID_COLUMNS,
                                             {"waves", "waves", .usual = "fft"},
                                             {"wave count", "wave_count", .format = "%.0f"},
                                             {"plan", .key = "plan"},
                                             {0}};
    return ob_scenario_has_direct_sum(call->scenario) ? with_sums : of_fft;
}

static const keyed_column wait_columns[] = {
    {"build us", "build_us", .format = "%.0f"},
    {"new state us", "state_change_us", .format = "%.0f"},
    {"latency us", "latency_us", .format = "%.1f"},
    {"read-back us", "readback_us", .format = "%.0f"},
    KERNELS_COLUMN,
    {0},
};

static const keyed_column *point_columns(const cli_call *call)
{
    static const keyed_column columns[] = {
        {"queries", "points", .format = "%.0f"},
        {"positions", .key = "positions"},
        {"interpolation", .key = "interpolation"},
        {"time (us)", "queries_us", .format = "%.1f"},
        {"height error (m)", "height_error", .format = "%.2e"},
        {"normal error", "normal_error", .format = "%.2e"},
        {0},
    };
    return ((const sea_settings *)call->settings)->points > 0 ? columns : NULL;
}

/* Whether two timed cases differ in nothing but N and the number of cascades. */
static bool same_series(const json_t *a, const json_t *b)
{
    return report_agree(a, b, (const char *[]){"plan", "bands", "waves", NULL}) &&
           !isnan(report_number(b, "frame_us"));
}

/* The cost of one dispatch, fitted over a case's series; NAN where there is none to fit. */
static double fit_overhead(const model_run *run, const json_t *cases, const json_t *fitted)
{
    if (isnan(report_number(fitted, "dispatches")) || json_object_get(fitted, "waves") ||
        json_object_get(fitted, "pipeline"))
        return NAN;
    /* The empty kernel is a point of every fit, which lets a sweep of one N have a fit too. */
    cost_sums sums = {0};
    cost_add(&sums, 1, 0, run->timer->dispatch_us);
    const json_t *other = NULL;
    size_t i = 0;
    json_array_foreach (cases, i, other) {
        const double n = report_number(other, "n");
        if (same_series(fitted, other))
            cost_add(&sums, report_number(other, "dispatches"),
                     n * n * report_number(other, "cascades") * log2(n),
                     report_number(other, "frame_us"));
    }
    return cost_fit(&sums).overhead;
}

static void conclude(const model_run *run, json_t *cases)
{
    json_t *next = NULL;
    size_t i = 0;
    json_array_foreach (cases, i, next) {
        const double frame = report_number(next, "frame_us");
        if (isnan(frame))
            continue;
        const double overhead = fit_overhead(run, cases, next);
        const char *bound =
            2 * report_number(next, "dispatches") * overhead > frame ? "dispatch" : "work";
        json_object_set_new(next, "overhead_us", ob_json_number(overhead));
        json_object_set_new(next, "bound_by", ob_json_text(isnan(overhead) ? NULL : bound));
    }
}

/* What bounds the series' cases of one N; NULL if it has none. */
static const char *bound_at(const json_t *cases, const json_t *series, int n)
{
    const char *verdict = NULL;
    const json_t *next = NULL;
    size_t i = 0;
    json_array_foreach (cases, i, next) {
        const char *own = report_text(next, "bound_by");
        if (own && report_number(next, "n") == n && same_series(series, next))
            verdict = !verdict || strcmp(verdict, own) == 0 ? own : "either, with the cascades,";
    }
    return verdict;
}

static void print_fit(const json_t *cases, const json_t *series, cli_report *report)
{
    char text[512] = "";
    const char *before = NULL;
    for (int n = OB_MIN_N; n <= OB_MAX_N; n *= 2) {
        const char *verdict = bound_at(cases, series, n);
        const size_t used = strlen(text);
        if (verdict && before && strcmp(verdict, before) == 0)
            snprintf(text + used, sizeof text - used, ", %d", n);
        else if (verdict)
            snprintf(text + used, sizeof text - used, "; %s dominates at N = %d", verdict, n);
        before = verdict ? verdict : before;
    }
    cli_report_line(report, "  %s, %s: overhead %.2f us%s", report_text(series, "plan"),
                    report_text(series, "bands"), report_number(series, "overhead_us"), text);
}

static void print_timing(const model_run *run, const json_t *cases)
{
    cli_report *report = run->call->report;
    keyed_table table = {0};
    keyed_table_add(&table, case_columns(run->call), ON_SCREEN_ONLY);
    keyed_table_add(&table, wait_columns, ON_SCREEN_ONLY);
    json_t *next = NULL;
    size_t i = 0;
    cli_report_line(report, "%s", "");
    cli_table_begin(report, table.columns);
    json_array_foreach (cases, i, next)
        if (!isnan(report_number(next, "frame_us")))
            sweep_table_row(run, &table, next, NULL);
    cli_table_end(report);

    cli_report_line(report, "\nA copy moves %.1f GB/s, and an empty dispatch takes %.2f us.",
                    run->timer->copy_bytes_per_us / 1e3, run->timer->dispatch_us);
    cli_report_line(
        report,
        "time = dispatches x overhead + work; where dispatch dominates, a smaller N gains little:");
    json_array_foreach (cases, i, next) {
        bool is_first = report_text(next, "bound_by") != NULL;
        for (size_t earlier = 0; earlier < i; earlier++)
            is_first &= !same_series(next, json_array_get(cases, earlier));
        if (is_first)
            print_fit(cases, next, report);
    }
}

/* Returns whether the last row of any case passed. */
static bool print_points(const model_run *run, const json_t *cases)
{
    cli_report *report = run->call->report;
    keyed_table table = {0};
    sweep_table_add_columns(run, &table, IN_CSV_ONLY);
    keyed_table_add(&table, point_columns(run->call), ON_SCREEN_AND_CSV);
    cli_report_line(report, "\nPoint queries; the errors are the rms against exact sums:");
    cli_table_begin(report, table.columns);
    const json_t *frame = NULL, *row = NULL, *skipped = NULL;
    size_t i = 0, j = 0;
    bool any_passed = false;
    json_array_foreach (cases, i, frame) {
        bool passed = false;
        json_array_foreach (json_object_get(frame, "points"), j, row) {
            json_t *cells = json_deep_copy(row);
            json_object_set(cells, "points", json_object_get(row, "count"));
            json_object_del(cells, "spread");
            json_object_del(cells, "stopped_by");
            for (const keyed_column *column = case_columns(run->call); column->key; column++)
                json_object_set(cells, column->key, json_object_get(frame, column->key));
            sweep_table_row(run, &table, cells, NULL);
            json_decref(cells);
            passed = json_is_true(json_object_get(row, "verified"));
            skipped = json_is_true(json_object_get(row, "skipped")) ? row : skipped;
        }
        any_passed |= passed;
    }
    cli_table_end(report);
    if (skipped)
        cli_report_line(report, "SKIPPED point queries: %s", report_text(skipped, "reason"));
    return any_passed;
}

static const char *report_sweep(const model_run *run, json_t *cases)
{
    if (run->timer)
        print_timing(run, cases);
    const bool lacks_points = point_columns(run->call) && !print_points(run, cases);
    sea_report_crossovers(cases, run->call->report);
    return lacks_points ? "no case's point queries passed" : NULL;
}

const report_layout sea_layout = {
    .case_columns = case_columns,
    .time_columns = (const keyed_column[]){{"bound by", .key = "bound_by"},
                                           {"fields' floor us", "fields_floor_us", .format = "%.1f",
                                            .is_screen_only = true},
                                           {0}},
    .further_columns = point_columns,
    .conclude = conclude,
    .report = report_sweep,
};
