#include "commands/stats/figures.h"
#include "commands/stats/output.h"

static json_t *figures_json(const figure *figures, const void *record)
{
    json_t *object = json_object();
    for (const figure *which = figures; which->name; which++)
        json_object_set_new(object, which->name, ob_json_number(figure_value(which, record)));
    return object;
}

json_t *stats_histogram_json(double first_edge, double bin_width, const int64_t *counts, int bins)
{
    json_t *array = json_array();
    for (int i = 0; i < bins; i++)
        json_array_append_new(array, json_integer(counts[i]));
    return json_pack("{sf sf so}", "first_edge", first_edge, "bin_width", bin_width, "counts",
                     array);
}

static json_t *row_json(const budget_row *row)
{
    json_t *object = figures_json(row_figures, row);
    json_object_set_new(object, "jacobian_histogram",
                        stats_histogram_json(JACOBIAN_FIRST_EDGE, 1.0 / JACOBIAN_BINS_PER_UNIT,
                                             row->jacobian.bins, JACOBIAN_BINS));
    return object;
}

json_t *stats_budget_json(const budget *book)
{
    json_t *object = figures_json(sea_figures, book), *cascades = json_array();
    for (int i = 0; i < book->cascade_count; i++)
        json_array_append_new(cascades, row_json(&book->cascades[i]));
    json_object_set_new(object, "mss_diverges", json_boolean(book->mss_diverges));
    json_object_set_new(object, "cascades", cascades);
    json_object_set_new(object, "total", row_json(&book->total));
    return object;
}
