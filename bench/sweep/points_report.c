#include "cli/table.h"
#include "model/surface.h"
#include "sweep/points.h"

static const char *const order_names[ORDER_COUNT] = {"ordered", "random"};

static const cli_column columns[] = {
    {"N", NULL, false},         {"cascades", NULL, false},         {"bands", NULL, true},
    {"queries", NULL, false},   {"positions", NULL, true},         {"interpolation", NULL, true},
    {"time (us)", NULL, false}, {"height error (m)", NULL, false}, {"normal error", NULL, false},
    {"rel_l2", NULL, false},    {"verdict", NULL, true},           {0},
};

void sweep_points_begin_table(cli_report *report)
{
    cli_report_line(report, "\nPoint queries; the errors are the rms against exact sums:");
    cli_table_begin(report, columns);
}

void sweep_points_add_rows(const point_results *results, const ob_sea_params *params,
                           cli_report *report)
{
    for (int i = 0; results->count > 0 && i < ORDER_COUNT * INTERPOLATIONS; i++) {
        const point_result *result = &results->results[i / INTERPOLATIONS][i % INTERPOLATIONS];
        cli_cell_integer(report, params->n);
        cli_cell_integer(report, params->cascades);
        cli_cell_text(report, "%s", ob_bands_names[params->bands]);
        cli_cell_integer(report, results->count);
        cli_cell_text(report, "%s", order_names[i / INTERPOLATIONS]);
        cli_cell_text(report, "%s", ob_interpolation_names[i % INTERPOLATIONS]);
        if (result->times.count > 0)
            cli_cell_number(report, "%.1f", samples_median(&result->times));
        else
            cli_cell_empty(report);
        cli_cell_number(report, "%.2e", result->height_error);
        cli_cell_number(report, "%.2e", result->normal_error);
        cli_cell_number(report, "%.2e", result->rel_l2);
        cli_cell_text(report, "%s", result->is_verified ? "pass" : "FAIL");
    }
}

json_t *sweep_points_json(const point_results *results)
{
    json_t *list = json_array();
    for (int i = 0; i < ORDER_COUNT * INTERPOLATIONS; i++) {
        const point_result *result = &results->results[i / INTERPOLATIONS][i % INTERPOLATIONS];
        json_array_append_new(
            list,
            json_pack("{si ss ss so so so so si so sb}", "count", results->count, "positions",
                      order_names[i / INTERPOLATIONS], "interpolation",
                      ob_interpolation_names[i % INTERPOLATIONS], "queries_us",
                      ob_json_number(samples_median(&result->times)), "spread",
                      ob_json_number(samples_spread(&result->times)), "height_error",
                      ob_json_number(result->height_error), "normal_error",
                      ob_json_number(result->normal_error), "exact_count", results->exact_count,
                      "rel_l2", ob_json_number(result->rel_l2), "verified", result->is_verified));
    }
    return list;
}
