#include "cli/table.h"

#include "cli/report_files.h"
#include "core/number.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { COLUMN_GAP = 2 };

static void write_csv_cell(cli_report *report, const char *text)
{
    FILE *stream = report->csv.stream;
    double number = 0;
    ob_error ignored;
    const bool quoted = strpbrk(text, ",\"\r\n") != NULL;
    /* A spreadsheet would run such a text as a formula. */
    const bool is_formula = text[0] && strchr("=+-@", text[0]) && text[1] &&
                            strcmp(text, "-inf") != 0 &&
                            ob_number_parse(text, &number, &ignored) != OB_OK;
    fprintf(stream, "%s%s%s", report->csv_row_started ? "," : "", quoted ? "\"" : "",
            is_formula ? "'" : "");
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', stream);
        fputc(*text, stream);
    }
    fputs(quoted ? "\"" : "", stream);
    cli_report_note_write(report, &report->csv);
    report->csv_row_started = true;
}

static void end_csv_row(cli_report *report)
{
    if (!report->csv_row_started)
        return;
    fputc('\n', report->csv.stream);
    cli_report_note_write(report, &report->csv);
    report->csv_row_started = false;
    report->has_csv_header = true;
}

static void hold_for_screen(cli_report *report, const cli_column *column, const char *text)
{
    if (report->text.stream && column->heading)
        json_array_append_new(report->cells, ob_json_text(text));
}

void cli_table_begin(cli_report *report, const cli_column *columns)
{
    report->columns = columns;
    report->column_count = report->next_column = 0;
    for (const cli_column *column = columns; column->heading || column->csv_name; column++) {
        report->column_count++;
        hold_for_screen(report, column, column->heading);
        if (report->csv.stream && column->csv_name && !report->has_csv_header)
            write_csv_cell(report, column->csv_name);
    }
    end_csv_row(report);
}

static void add_cell(cli_report *report, const char *on_screen, const char *in_csv)
{
    const cli_column *column = &report->columns[report->next_column++];
    hold_for_screen(report, column, on_screen);
    if (report->csv.stream && column->csv_name)
        write_csv_cell(report, in_csv);
    if (report->next_column == report->column_count) {
        report->next_column = 0;
        end_csv_row(report);
    }
}

void cli_cell_text(cli_report *report, const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const bool made = vasprintf(&text, format, arguments) >= 0;
    va_end(arguments);
    cli_note_memory(made);
    add_cell(report, made ? text : "", made ? text : "");
    if (made)
        free(text);
}

void cli_cell_integer(cli_report *report, long long value)
{
    cli_cell_text(report, "%lld", value);
}

void cli_cell_number(cli_report *report, const char *format, double value)
{
    if (isnan(value))
        value = NAN; /* whose sign is clear, so that it never prints as -nan */
    char rounded[DBL_MAX_10_EXP + 64];
    snprintf(rounded, sizeof rounded, format, value);
    add_cell(report, rounded, ob_number_format(value).text);
}

void cli_cell_optional(cli_report *report, const char *format, double value)
{
    if (isnan(value))
        cli_cell_empty(report);
    else
        cli_cell_number(report, format, value);
}

void cli_cell_float(cli_report *report, const char *format, float value)
{
    char rounded[FLT_MAX_10_EXP + 64], whole[32];
    snprintf(rounded, sizeof rounded, format, value);
    snprintf(whole, sizeof whole, "%.*g", FLT_DECIMAL_DIG, value);
    add_cell(report, rounded, whole);
}

bool cli_table_has_csv(const cli_report *report)
{
    return report->csv.stream != NULL;
}

void cli_cell_empty(cli_report *report)
{
    add_cell(report, "-", "");
}

static const char *held_text(const cli_report *report, size_t index)
{
    return json_string_value(json_array_get(report->cells, index));
}

/* In characters: the later bytes of one take no room. */
static int text_width(const char *text)
{
    int width = 0;
    for (; *text; text++)
        width += ((unsigned char)*text & 0xc0) != 0x80;
    return width;
}

typedef struct {
    int width;
    bool left;
} screen_column;

static void print_cells(cli_report *report, screen_column *shown, size_t count)
{
    const size_t cells = json_array_size(report->cells);
    for (size_t i = 0; i < cells; i++)
        if (text_width(held_text(report, i)) > shown[i % count].width)
            shown[i % count].width = text_width(held_text(report, i));
    cli_progress_clear();
    /* Spaces wait for the text after them, so that no line ends in any. */
    int spaces = 0;
    for (size_t i = 0; i < cells; i++) {
        const screen_column *column = &shown[i % count];
        const char *text = held_text(report, i);
        const int padding = column->width - text_width(text);
        spaces += column->left ? 0 : padding;
        if (*text) {
            fprintf(report->text.stream, "%*s%s", spaces, "", text);
            spaces = 0;
        }
        spaces += COLUMN_GAP + (column->left ? padding : 0);
        if (i % count == count - 1) {
            cli_report_line(report, "%s", "");
            spaces = 0;
        }
    }
}

void cli_table_end(cli_report *report)
{
    screen_column *shown = calloc((size_t)report->column_count, sizeof *shown);
    cli_note_memory(shown != NULL);
    size_t count = 0;
    for (int i = 0; shown && i < report->column_count; i++)
        if (report->columns[i].heading)
            shown[count++].left = report->columns[i].left;
    if (count > 0)
        print_cells(report, shown, count);
    free(shown);
    json_array_clear(report->cells);
}
