#include "io/spectra/ndbc_rows.h"

#include <math.h>

#define MISSING 999.0

/* Moves past the names of the date's columns and counts them; 0 if the line is no header. */
static int skip_time_labels(ob_cursor *cursor)
{
    ob_cursor_learn_separator(cursor);
    ob_span year = ob_cursor_word(cursor);
    if (ob_span_is(year, "#"))
        year = ob_cursor_word(cursor);
    year.begin += ob_span_starts(year, "#");
    if (!(ob_span_is(year, "YY") || ob_span_is(year, "YYYY")) ||
        !ob_span_is(ob_cursor_word(cursor), "MM") || !ob_span_is(ob_cursor_word(cursor), "DD") ||
        !ob_span_is(ob_cursor_word(cursor), "hh"))
        return 0;
    if (!ob_span_is(ob_cursor_peek(cursor), "mm"))
        return 4;
    ob_cursor_word(cursor);
    return 5;
}

bool ob_ndbc_starts(const ob_cursor *line)
{
    ob_cursor cursor = *line;
    return skip_time_labels(&cursor) > 0;
}

static bool line_goes_on(const ob_cursor *cursor)
{
    return !ob_span_empty(ob_cursor_peek(cursor));
}

static ob_status add_frequency(ob_cursor *cursor, ob_ndbc_row *row, ob_error *error)
{
    if (row->count == OB_NDBC_MAX_BINS)
        return OB_FAIL_AT(cursor, error, "an NDBC file may have at most %d frequencies",
                          OB_NDBC_MAX_BINS);
    OB_TRY(ob_cursor_next_number(cursor, "a frequency", &row->frequency[row->count], error));
    return ob_check_frequency(cursor, row->frequency, row->count++, error);
}

ob_status ob_ndbc_read_header(ob_cursor *cursor, ob_ndbc_row *row, ob_error *error)
{
    row->time_columns = skip_time_labels(cursor);
    if (ob_span_has(cursor->rest, "WVHT") || ob_span_has(cursor->rest, "SwH"))
        return OB_FAIL_AT(cursor, error,
                          "this is an NDBC summary of wave heights, not a spectrum: give the "
                          "station's density file, such as 41010.data_spec or 41010w2019.txt");
    row->has_separation_frequency = ob_span_is(ob_cursor_peek(cursor), "Sep_Freq");
    row->real_time = row->has_separation_frequency || ob_span_has(cursor->rest, "freq_1");
    row->first_label = ob_cursor_peek(cursor);
    row->count = 0;
    while (!row->real_time && line_goes_on(cursor))
        OB_TRY(add_frequency(cursor, row, error));
    return OB_OK;
}

static ob_status read_time(ob_cursor *cursor, ob_ndbc_row *row, ob_error *error)
{
    int parts[6] = {0};
    bool whole = true;
    for (int i = 0; i < row->time_columns; i++) {
        double part = 0;
        OB_TRY(ob_cursor_next_number(cursor, "each part of the date", &part, error));
        whole = whole && part >= 0 && part <= 9999 && part == floor(part);
        parts[i] = whole ? (int)part : 0;
    }
    row->time = whole ? ob_time_from_parts(parts) : OB_NO_TIME;
    const ob_span date = {cursor->line.begin, cursor->rest.begin};
    if (row->time == OB_NO_TIME)
        return OB_FAIL_AT(cursor, error, "'%.*s' is not a date and time", OB_SPAN_ARGS(date));
    return OB_OK;
}

static ob_status read_value(ob_cursor *cursor, double *value, ob_error *error)
{
    const ob_span word = ob_cursor_word(cursor);
    *value = MISSING;
    if (!ob_span_is(word, "MM"))
        OB_TRY(ob_cursor_number(cursor, word, "a value", value, error));
    if (*value == MISSING)
        *value = NAN;
    return OB_OK;
}

static ob_status read_pairs(ob_cursor *cursor, ob_ndbc_row *row, ob_error *error)
{
    const int count_above = row->count;
    double value = 0;
    if (row->has_separation_frequency)
        OB_TRY(read_value(cursor, &value, error));
    for (row->count = 0; line_goes_on(cursor);) {
        OB_TRY(read_value(cursor, &value, error));
        OB_TRY(add_frequency(cursor, row, error));
        row->value[row->count - 1] = value;
    }
    const bool open_bracket = ob_span_has(cursor->line, "(") && !ob_span_has(cursor->rest, ")");
    if (open_bracket || (!*cursor->line.end && row->count < count_above))
        return OB_FAIL_AT(cursor, error, "the record is cut short");
    return OB_OK;
}

static ob_status read_columns(ob_cursor *cursor, ob_ndbc_row *row, ob_error *error)
{
    int count = 0;
    for (; count < row->count && line_goes_on(cursor); count++)
        OB_TRY(read_value(cursor, &row->value[count], error));
    if (count < row->count)
        return OB_FAIL_AT(cursor, error,
                          "the record is cut short: it has %d values for %d frequencies", count,
                          row->count);
    if (line_goes_on(cursor))
        return OB_FAIL_AT(cursor, error,
                          "the record has more values than the header's %d frequencies", count);
    return ob_cursor_check_whole(cursor, error);
}

ob_status ob_ndbc_next_row(ob_cursor *cursor, ob_ndbc_row *row, ob_error *error)
{
    while (ob_cursor_next_line(cursor)) {
        const ob_span first = ob_cursor_peek(cursor);
        if (ob_ndbc_starts(cursor)) {
            OB_TRY(ob_ndbc_read_header(cursor, row, error));
        } else if (!ob_span_is_comment(first, "#") && !ob_span_is(first, "yr")) {
            OB_TRY(read_time(cursor, row, error));
            return row->real_time ? read_pairs(cursor, row, error)
                                  : read_columns(cursor, row, error);
        }
    }
    row->time = OB_NO_TIME;
    return OB_OK;
}
