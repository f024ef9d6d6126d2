#include "cli/table.h"
#include "commands/stats/figures.h"
#include "commands/stats/output.h"

#include <math.h>
#include <stdio.h>

static void add_cell(cli_report *report, const figure *which, const void *record)
{
    const double value = figure_value(which, record);
    if (isnan(value))
        cli_cell_empty(report);
    else
        cli_cell_number(report, which->format ? which->format : "%g", value);
}

static void print_rows(cli_report *report, const budget *book, figure_table table,
                       const char *title)
{
    cli_column columns[MAX_FIGURES + 1] = {{title, NULL, true}}, *next = columns + 1;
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

static void add_cells(cli_report *report, const figure *figures, const void *record)
{
    for (const figure *which = figures; which->name; which++)
        add_cell(report, which, record);
}

void stats_tabulate(cli_report *report, const budget *books, int count)
{
    cli_column columns[(OB_MAX_CASCADES + 2) * MAX_FIGURES] = {0}, *next = columns;
    char names[OB_MAX_CASCADES + 1][MAX_FIGURES][48];
    for (const figure *which = sea_figures; which->name; which++)
        *next++ = (cli_column){count > 1 ? which->heading : NULL, which->name, false};
    for (int i = 0; i <= books->cascade_count; i++) {
        for (int j = 0; row_figures[j].name; j++) {
            if (i == 0)
                snprintf(names[i][j], sizeof names[i][j], "total_%s", row_figures[j].name);
            else
                snprintf(names[i][j], sizeof names[i][j], "cascade%d_%s", i - 1,
                         row_figures[j].name);
            next++->csv_name = names[i][j];
        }
    }
    if (count > 1)
        cli_report_line(report, "%s", "");
    cli_table_begin(report, columns);
    for (const budget *book = books; book < books + count; book++) {
        add_cells(report, sea_figures, book);
        add_cells(report, row_figures, &book->total);
        for (int i = 0; i < book->cascade_count; i++)
            add_cells(report, row_figures, &book->cascades[i]);
    }
    cli_table_end(report);
}
