#include "cli/table.h"
#include "models/sea/sweep/points.h"
#include "params/surface.h"

static const char *const order_names[ORDER_COUNT] = {"ordered", "random"};

void sweep_points_cells(const point_results *results, int row, cli_report *report)
{
    const point_result *result = &results->rows[row];
    cli_cell_integer(report, results->count);
    cli_cell_text(report, "%s", order_names[row / INTERPOLATIONS]);
    cli_cell_text(report, "%s", ob_interpolation_names[row % INTERPOLATIONS]);
    cli_cell_optional(report, "%.1f", samples_median(&result->timed.times));
    cli_cell_optional(report, "%.2e", result->height_error);
    cli_cell_optional(report, "%.2e", result->normal_error);
}

json_t *sweep_points_json(const point_results *results)
{
    json_t *list = json_array();
    for (int i = 0; i < POINT_ROWS; i++) {
        const point_result *result = &results->rows[i];
        json_t *row =
            json_pack("{si ss ss so so so si}", "count", results->count, "positions",
                      order_names[i / INTERPOLATIONS], "interpolation",
                      ob_interpolation_names[i % INTERPOLATIONS], "queries_us",
                      ob_json_number(samples_median(&result->timed.times)), "height_error",
                      ob_json_number(result->height_error), "normal_error",
                      ob_json_number(result->normal_error), "exact_count", results->exact_count);
        timed_add_verdict(&result->timed, row);
        timed_add_noise(&result->timed, row);
        json_array_append_new(list, row);
    }
    return list;
}
