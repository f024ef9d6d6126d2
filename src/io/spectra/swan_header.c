/* It takes what SWAN's own reader of boundary files takes, which is more than SWAN writes. */
#include "io/spectra/swan_header.h"

#include "io/spectra/formats.h"

#include <math.h>
#include <stddef.h>

enum { MAX_COUNT = 100000000 };

#define SWAN_GRAVITY 9.81

double ob_swan_nautical(const ob_swan_header *header, double degrees)
{
    return header->cartesian ? 270 - degrees : degrees;
}

bool ob_swan_next_line(ob_cursor *cursor)
{
    while (ob_cursor_next_line(cursor))
        if (!ob_span_is_comment(ob_cursor_peek(cursor), "$!#"))
            return true;
    return false;
}

ob_status ob_swan_require_line(ob_cursor *cursor, const char *what, ob_error *error)
{
    if (!ob_swan_next_line(cursor))
        return OB_FAIL_AT(cursor, error, "the file is cut short: %s should follow", what);
    return OB_OK;
}

ob_status ob_swan_end_line(ob_cursor *cursor, ob_error *error)
{
    double extra = 0;
    if (ob_cursor_peek_number(cursor, &extra))
        return OB_FAIL_AT(cursor, error,
                          "the number %g is more than the header announces: is a count wrong, a "
                          "number missing above, or a comma used as a decimal mark?",
                          extra);
    return OB_OK;
}

ob_status ob_swan_skip_line(ob_cursor *cursor, ob_swan_header *header, ob_error *error)
{
    double spare = 0;
    header->has_spare_numbers |= ob_cursor_peek_number(cursor, &spare);
    /* In "7,5" the rest is no spare number. */
    return *cursor->rest.begin == ',' ? ob_swan_end_line(cursor, error) : OB_OK;
}

static ob_status read_count(ob_cursor *cursor, const char *what, int least, int most, int *count,
                            ob_error *error)
{
    double value = 0;
    OB_TRY(ob_swan_require_line(cursor, what, error));
    OB_TRY(ob_cursor_next_number(cursor, what, &value, error));
    if (value < least || value > most || value != floor(value))
        return OB_FAIL_AT(cursor, error, "%s must be a whole number from %d to %d, not %g", what,
                          least, most, value);
    *count = (int)value;
    return OB_OK;
}

static bool has_keyword(const ob_cursor *cursor, const char *keyword)
{
    return ob_span_starts(ob_cursor_peek(cursor), keyword);
}

/* The first letter tells the kind of frequency or direction. */
static bool has_axis(const ob_cursor *cursor, const char *name)
{
    const ob_span word = ob_cursor_peek(cursor);
    return !ob_span_empty(word) && ob_span_starts((ob_span){word.begin + 1, word.end}, name);
}

static bool has_locations(const ob_cursor *cursor)
{
    return has_keyword(cursor, "LOC") || has_keyword(cursor, "LONLAT");
}

bool ob_swan_starts(const ob_cursor *line)
{
    ob_cursor cursor = *line;
    double number = 0;
    cursor.comma_separates = true;
    const ob_span first = ob_cursor_word(&cursor);
    if (ob_span_is(first, "SWAN") && ob_cursor_peek_number(&cursor, &number) && number == 1)
        return true;
    /* Without a version it may be a table's title, so a keyword and its count must follow. */
    return ob_span_starts(first, "SWAN") && ob_swan_next_line(&cursor) &&
           (has_keyword(&cursor, "TIME") || has_locations(&cursor) || has_axis(&cursor, "FREQ")) &&
           ob_swan_next_line(&cursor) && ob_cursor_peek_number(&cursor, &number) && number >= 1 &&
           (ob_cursor_word(&cursor), !ob_cursor_peek_number(&cursor, &number));
}

static ob_status require_keyword(const ob_cursor *cursor, const char *one, const char *other,
                                 ob_error *error)
{
    if (has_keyword(cursor, one) || (other && has_keyword(cursor, other)))
        return OB_OK;
    return OB_FAIL_AT(cursor, error, "expected %s%s%s, not '%.*s'", one, other ? " or " : "",
                      other ? other : "", OB_SPAN_ARGS(ob_cursor_peek(cursor)));
}

/* Ends on the line after the locations, which may be left out for one. */
static ob_status read_time_and_place(ob_cursor *cursor, ob_swan_header *header, ob_error *error)
{
    OB_TRY(ob_swan_require_line(cursor, "LOCATIONS", error));
    if (has_keyword(cursor, "TIME")) {
        OB_TRY(read_count(cursor, "the time coding option", 1, OB_SWAN_TIME_CODINGS,
                          &header->time_coding, error));
        OB_TRY(ob_swan_require_line(cursor, "LOCATIONS", error));
    }
    header->locations = 1;
    if (has_axis(cursor, "FREQ"))
        return OB_OK;
    if (!has_locations(cursor))
        return require_keyword(cursor, "LOCATIONS", "LONLAT", error);
    OB_TRY(read_count(cursor, "the number of locations", 1, MAX_COUNT, &header->locations, error));
    for (int i = 0; i < header->locations; i++) {
        OB_TRY(ob_swan_require_line(cursor, "a location", error));
        if (has_axis(cursor, "FREQ"))
            return OB_FAIL_AT(cursor, error, "%d locations are announced, but %d are listed",
                              header->locations, i);
    }
    return ob_swan_require_line(cursor, "AFREQ", error);
}

static bool has_line_for_each(ob_cursor ahead, int count)
{
    double number = 0;
    while (count > 0 && ob_swan_next_line(&ahead) && ob_cursor_peek_number(&ahead, &number))
        count--;
    return count == 0;
}

/* SWAN wants a line for each value of an axis. Other programs put several on one. */
static ob_status read_axis_value(ob_cursor *cursor, ob_swan_header *header, bool has_own_line,
                                 const char *what, double *value, ob_error *error)
{
    if (has_own_line || !ob_cursor_peek_number(cursor, value))
        OB_TRY(ob_swan_require_line(cursor, what, error));
    OB_TRY(ob_cursor_next_number(cursor, what, value, error));
    return has_own_line ? ob_swan_skip_line(cursor, header, error) : OB_OK;
}

static ob_status read_frequencies(ob_cursor *cursor, ob_swan_header *header, ob_bins *bins,
                                  ob_error *error)
{
    int count = 0;
    if (!has_axis(cursor, "FREQ"))
        return require_keyword(cursor, "AFREQ", "RFREQ", error);
    OB_TRY(read_count(cursor, "the number of frequencies", 1, OB_MAX_FREQUENCIES, &count, error));
    OB_TRY(ob_bins_allocate(bins, count, cursor, error));
    const bool has_own_line = has_line_for_each(*cursor, count);
    for (int i = 0; i < count; i++) {
        OB_TRY(read_axis_value(cursor, header, has_own_line, "a frequency", &bins->frequency[i],
                               error));
        OB_TRY(ob_check_frequency(cursor, bins->frequency, i, error));
    }
    if (!has_own_line)
        OB_TRY(ob_swan_end_line(cursor, error));
    /* SWAN's free format allows commas between numbers. */
    cursor->comma_separates = cursor->comma_separates || cursor->decimal_mark == '.';
    return ob_swan_require_line(cursor, "QUANT", error);
}

/* A count of 0 makes the file 1-D. */
static ob_status read_directions(ob_cursor *cursor, ob_swan_header *header, ob_bins *bins,
                                 ob_error *error)
{
    int count = 0;
    header->cartesian = !has_keyword(cursor, "N");
    OB_TRY(read_count(cursor, "the number of directions", 0, OB_MAX_DIRECTIONS, &count, error));
    if (count > 0)
        OB_TRY(ob_bins_add_directions(bins, count, cursor, error));
    const bool has_own_line = has_line_for_each(*cursor, count);
    for (int j = 0; j < count; j++) {
        double degrees = 0;
        OB_TRY(read_axis_value(cursor, header, has_own_line, "a direction", &degrees, error));
        OB_TRY(ob_check_direction(cursor, degrees, error));
        bins->direction[j] = ob_swan_nautical(header, degrees);
    }
    if (!has_own_line)
        OB_TRY(ob_swan_end_line(cursor, error));
    return ob_swan_require_line(cursor, "QUANT", error);
}

static ob_status read_quantity_name(ob_cursor *cursor, int quantity, ob_swan_header *header,
                                    ob_error *error)
{
    OB_TRY(ob_swan_require_line(cursor, "the name of a quantity", error));
    if (quantity == OB_SWAN_DENSITY) {
        header->to_variance =
            has_keyword(cursor, "EnDens") ? 1 / (OB_WATER_DENSITY * SWAN_GRAVITY) : 1;
        return require_keyword(cursor, "VaDens", "EnDens", error);
    }
    if (quantity == OB_SWAN_DIRECTION) {
        header->cartesian = has_keyword(cursor, "CDIR");
        return require_keyword(cursor, "NDIR", "CDIR", error);
    }
    header->spread_is_power = has_keyword(cursor, "DSPRP") || has_keyword(cursor, "POWER");
    return header->spread_is_power ? OB_OK : require_keyword(cursor, "DSPR", "DEGR", error);
}

static ob_status read_quantity(ob_cursor *cursor, int quantity, ob_swan_header *header,
                               ob_error *error)
{
    OB_TRY(read_quantity_name(cursor, quantity, header, error));
    OB_TRY(ob_swan_require_line(cursor, "a unit", error));
    const ob_span unit = ob_cursor_peek(cursor);
    if (ob_span_has(unit, "rad"))
        return OB_FAIL_AT(cursor, error, "the unit is '%.*s', but a SWAN file uses Hz and degrees",
                          OB_SPAN_ARGS(unit));
    if (quantity == OB_SWAN_SPREAD && header->spread_is_power && ob_span_starts(unit, "degr"))
        return OB_FAIL_AT(cursor, error,
                          "the spread is named as a power, but its unit is degrees; name it "
                          "DSPRDEGR, or write - for its unit");
    double *exception = &header->exception[quantity];
    if (ob_span_number(unit, exception)) /* the unit's line was blank */
        return OB_OK;
    OB_TRY(ob_swan_require_line(cursor, "an exception value", error));
    if (ob_cursor_peek_number(cursor, exception))
        return OB_OK;
    *exception = NAN;
    return quantity != OB_SWAN_DENSITY
               ? OB_OK
               : OB_FAIL_AT(cursor, error, "the exception value must be a number, not '%.*s'",
                            OB_SPAN_ARGS(ob_cursor_peek(cursor)));
}

ob_status ob_swan_read_header(ob_cursor *cursor, ob_swan_header *header, ob_bins *bins,
                              ob_error *error)
{
    ob_cursor_learn_separator(cursor);
    OB_TRY(read_time_and_place(cursor, header, error));
    OB_TRY(read_frequencies(cursor, header, bins, error));
    if (has_axis(cursor, "DIR"))
        OB_TRY(read_directions(cursor, header, bins, error));
    OB_TRY(require_keyword(cursor, "QUANT", NULL, error));
    OB_TRY(read_count(cursor, "the number of quantities", 1,
                      bins->direction_count ? 1 : OB_SWAN_QUANTITIES, &header->quantities, error));
    for (int i = 0; i < header->quantities; i++)
        OB_TRY(read_quantity(cursor, i, header, error));
    return header->quantities > 1 ? ob_bins_add_moments(bins, error) : OB_OK;
}
