/* A budget's numbers under their names, as text, CSV and JSON. */
#include "commands/stats/parts.h"
#include "core/memory.h"

#include <math.h>

/* The tables on the screen. */
typedef enum { SHOWN_WINDS, SHOWN_GRID, SHOWN_VARIANCE, SHOWN_MSS, SHOWN_JACOBIAN } figure_table;

/* A list of these ends in {0}. */
typedef struct {
    const char *name;             /* the JSON key and the CSV column */
    size_t offset;                /* of a double */
    const char *heading, *format; /* NULL for a figure that is in none of the screen's tables */
    figure_table shown;
    bool is_appended; /* to the CSV, behind the columns that scripts already count on */
} figure;

#define SEA(member) .name = #member, .offset = offsetof(budget, member)
#define ROW(key, member) .name = (key), .offset = offsetof(budget_row, member)

/* Of a budget. */
static const figure sea_figures[] = {
    {SEA(wind), "wind m/s", "%g", SHOWN_WINDS},
    {SEA(hs_target), "Hs wanted", "%.4f", SHOWN_WINDS},
    {SEA(hs_represented), "represented", "%.4f", SHOWN_WINDS},
    {SEA(hs_realised), "realised", "%.4f", SHOWN_WINDS},
    {SEA(hs_low)},
    {SEA(hs_high)},
    {SEA(hs_coarse), "coarse", "%.4f", SHOWN_WINDS},
    {SEA(represented_share), "share", "%.4f", SHOWN_WINDS},
    {SEA(variance_scatter)},
    {SEA(tp), "Tp s", "%.2f", SHOWN_WINDS},
    {SEA(tm01_target)},
    {SEA(tm02_target)},
    {SEA(tm01), "Tm01 s", "%.2f", SHOWN_WINDS},
    {SEA(tm02), "Tm02 s", "%.2f", SHOWN_WINDS},
    {SEA(from_mean), "from", "%.1f", SHOWN_WINDS},
    {SEA(directional_spread)},
    {SEA(from_measured)},
    {SEA(travel_x)},
    {SEA(travel_y)},
    {SEA(joint_period)},
    {SEA(steepness)},
    {SEA(time)},
    {SEA(foam_threshold)},
    {0},
};

/* Of a budget_row. */
static const figure row_figures[] = {
    {ROW("tile_size", tile_size), "tile m", "%g", SHOWN_GRID},
    {ROW("k_min", k_min), "k from", "%.4g", SHOWN_GRID},
    {ROW("k_max", k_max), "to rad/m", "%.4g", SHOWN_GRID},
    {ROW("hs_cumulative", hs_cumulative), "Hs so far m", "%.4f", SHOWN_GRID},
    {ROW("variance_wanted", variance.wanted), "wanted", "%.4g", SHOWN_VARIANCE},
    {ROW("variance_lost_below", variance.lost_below), "lost below", "%.3g", SHOWN_VARIANCE},
    {ROW("variance_lost_above", variance.lost_above), "lost above", "%.3g", SHOWN_VARIANCE},
    {ROW("variance_counted_twice", variance.counted_twice), "twice", "%.3g", SHOWN_VARIANCE},
    {ROW("variance", variance.represented), "represented", "%.4g", SHOWN_VARIANCE},
    {ROW("variance_realised", variance.realised), "realised", "%.4g", SHOWN_VARIANCE},
    {ROW("mss_wanted", mss.wanted), "wanted", "%.4g", SHOWN_MSS},
    {ROW("mss_lost_below", mss.lost_below), "lost below", "%.3g", SHOWN_MSS},
    {ROW("mss_lost_above", mss.lost_above), "lost above", "%.3g", SHOWN_MSS},
    {ROW("mss_counted_twice", mss.counted_twice), "twice", "%.3g", SHOWN_MSS},
    {ROW("mss", mss.represented), "represented", "%.4g", SHOWN_MSS},
    {ROW("mss_realised", mss.realised), "realised", "%.4g", SHOWN_MSS},
    {ROW("jacobian_min", jacobian.min), "min", "%.3f", SHOWN_JACOBIAN},
    {ROW("jacobian_mean", jacobian.mean), "mean", "%.4f", SHOWN_JACOBIAN},
    {ROW("jacobian_max", jacobian.max), "max", "%.3f", SHOWN_JACOBIAN},
    {ROW("jacobian_sd", jacobian.sd), "sd", "%.4f", SHOWN_JACOBIAN},
    {ROW("jacobian_sd_predicted", jacobian.sd_predicted), "predicted", "%.4f", SHOWN_JACOBIAN},
    {ROW("foam_coverage", jacobian.foam_coverage), "foam", "%.5f", SHOWN_JACOBIAN},
    {ROW("foam_coverage_predicted", jacobian.foam_coverage_predicted), "predicted", "%.5f",
     SHOWN_JACOBIAN},
    {ROW("fold_coverage", jacobian.fold_coverage), "folded", "%.5f", SHOWN_JACOBIAN},
    {ROW("samples_per_shortest_wave", samples_per_wave), "samples a wave", "%.3g", SHOWN_GRID,
     .is_appended = true},
    {0},
};

enum { ROW_FIGURES = OB_COUNT(row_figures) };

static double figure_value(const figure *which, const void *record)
{
    return *(const double *)((const char *)record + which->offset);
}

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

static void add_cell(cli_report *report, const figure *which, const void *record)
{
    cli_cell_optional(report, which->format ? which->format : "%g", figure_value(which, record));
}

static void print_rows(cli_report *report, const budget *book, figure_table table,
                       const char *title)
{
    cli_column columns[ROW_FIGURES + 1] = {{title, NULL, true}}, *next = columns + 1;
    for (const figure *which = row_figures; which->name; which++)
        if (which->shown == table)
            next++->heading = which->heading;
    cli_report_line(report, "%s", "");
    cli_table_begin(report, columns);
    for (int i = 0; i <= book->cascade_count; i++) {
        const bool is_total = i == book->cascade_count;
        if (is_total)
            cli_cell_text(report, "total");
        else
            cli_cell_text(report, "cascade %d", i);
        for (const figure *which = row_figures; which->name; which++)
            if (which->shown == table)
                add_cell(report, which, is_total ? &book->total : &book->cascades[i]);
    }
    cli_table_end(report);
}

static void print_sea(cli_report *report, const budget *book)
{
    cli_report_line(report,
                    "Hs:        %.4f m wanted, %.4f m represented (%.2f %% of the variance)",
                    book->hs_target, book->hs_represented, 100 * book->represented_share);
    cli_report_line(report,
                    "           %.4f m realised at %g s; 95 %% of seeds give %.4f to %.4f m",
                    book->hs_realised, book->time, book->hs_low, book->hs_high);
    cli_report_line(report, "           %.4f m in the coarse cascades alone", book->hs_coarse);
    if (!isnan(book->tp))
        cli_report_line(report, "Peak:      Tp %.3f s, steepness %.4f", book->tp, book->steepness);
    cli_report_line(report, "Periods:   Tm01 %.3f s, Tm02 %.3f s (wanted: %.3f s, %.3f s)",
                    book->tm01, book->tm02, book->tm01_target, book->tm02_target);
    if (isnan(book->from_mean))
        cli_report_line(report, "Direction: none");
    else
        cli_report_line(report, "Direction: from %.1f degrees, with a spread of %.1f",
                        book->from_mean, book->directional_spread);
    if (!isnan(book->from_measured))
        cli_report_line(report, "           the fields travel along (%+.3f, %+.3f), from %.1f",
                        book->travel_x, book->travel_y, book->from_measured);
    if (isnan(book->joint_period))
        cli_report_line(report, "Repeats:   not within a million tiles");
    else
        cli_report_line(report, "Repeats:   every %.10g m", book->joint_period);
}

void stats_print_budget(cli_report *report, const budget *book)
{
    print_sea(report, book);
    print_rows(report, book, SHOWN_GRID, "Grid");
    print_rows(report, book, SHOWN_VARIANCE, "Variance m2");
    print_rows(report, book, SHOWN_MSS, "Square slope");
    if (book->mss_diverges)
        cli_report_line(report,
                        "The mean square slope of this spectrum diverges; it is quoted to the "
                        "grid's edge, %.4g rad/m.",
                        book->total.k_max);
    print_rows(report, book, SHOWN_JACOBIAN, "Jacobian");
    cli_report_line(report, "Foam is the share of samples with J < %g.", book->foam_threshold);
}

static void add_cells(cli_report *report, const figure *figures, bool appended, const void *record)
{
    for (const figure *which = figures; which->name; which++)
        if (which->is_appended == appended)
            add_cell(report, which, record);
}

void stats_tabulate(cli_report *report, const budget *books, int count)
{
    cli_column columns[OB_COUNT(sea_figures) + (OB_MAX_CASCADES + 1) * ROW_FIGURES] = {0},
                                                                       *next = columns;
    char names[OB_MAX_CASCADES + 1][ROW_FIGURES][48];
    for (const figure *which = sea_figures; which->name; which++)
        *next++ = (cli_column){count > 1 ? which->heading : NULL, which->name, false};
    const int rows = books->cascade_count + 1;
    for (int turn = 0; turn < 2 * rows; turn++) {
        const int i = turn % rows;
        for (int j = 0; row_figures[j].name; j++) {
            if (i == 0)
                snprintf(names[i][j], sizeof names[i][j], "total_%s", row_figures[j].name);
            else
                snprintf(names[i][j], sizeof names[i][j], "cascade%d_%s", i - 1,
                         row_figures[j].name);
            if (row_figures[j].is_appended == (turn >= rows))
                next++->csv_name = names[i][j];
        }
    }
    if (count > 1)
        cli_report_line(report, "%s", "");
    cli_table_begin(report, columns);
    for (const budget *book = books; book < books + count; book++) {
        add_cells(report, sea_figures, false, book);
        for (int turn = 0; turn < 2 * rows; turn++)
            add_cells(report, row_figures, turn >= rows,
                      turn % rows ? &book->cascades[turn % rows - 1] : &book->total);
    }
    cli_table_end(report);
}
