#include "io/spectra/swan_header.h"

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

ob_status ob_swan_list_number(ob_cursor *cursor, const char *what, double *value, ob_error *error)
{
    if (!ob_cursor_peek_number(cursor, value))
        OB_TRY(ob_swan_require_line(cursor, what, error));
    return ob_cursor_next_number(cursor, what, value, error);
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

static ob_status read_count(ob_cursor *cursor, const char *what, int most, int *count,
                            ob_error *error)
{
    double value = 0;
    OB_TRY(ob_swan_require_line(cursor, what, error));
    OB_TRY(ob_cursor_next_number(cursor, what, &value, error));
    if (value < 1 || value > most || value != floor(value))
        return OB_FAIL_AT(cursor, error, "%s must be a whole number from 1 to %d, not %g", what,
                          most, value);
    *count = (int)value;
    return OB_OK;
}

static bool has_keyword(const ob_cursor *cursor, const char *keyword)
{
    return ob_span_starts(ob_cursor_peek(cursor), keyword);
}

static ob_status require_keyword(const ob_cursor *cursor, const char *one, const char *other,
                                 ob_error *error)
{
    if (has_keyword(cursor, one) || (other && has_keyword(cursor, other)))
        return OB_OK;
    return OB_FAIL_AT(cursor, error, "expected %s%s%s, not '%.*s'", one, other ? " or " : "",
                      other ? other : "", OB_SPAN_ARGS(ob_cursor_peek(cursor)));
}

static ob_status next_keyword(ob_cursor *cursor, const char *one, const char *other,
                              ob_error *error)
{
    OB_TRY(ob_swan_require_line(cursor, one, error));
    return require_keyword(cursor, one, other, error);
}

static ob_status read_time_and_place(ob_cursor *cursor, ob_swan_header *header, ob_error *error)
{
    OB_TRY(ob_swan_require_line(cursor, "LOCATIONS", error));
    if (has_keyword(cursor, "TIME")) {
        OB_TRY(read_count(cursor, "the time coding option", OB_SWAN_TIME_CODINGS,
                          &header->time_coding, error));
        OB_TRY(ob_swan_require_line(cursor, "LOCATIONS", error));
    }
    OB_TRY(require_keyword(cursor, "LOCATIONS", "LONLAT", error));
    OB_TRY(read_count(cursor, "the number of locations", MAX_COUNT, &header->locations, error));
    for (int i = 0; i < header->locations; i++) {
        OB_TRY(ob_swan_require_line(cursor, "a location", error));
        if (has_keyword(cursor, "AFREQ") || has_keyword(cursor, "RFREQ"))
            return OB_FAIL_AT(cursor, error, "%d locations are announced, but %d are listed",
                              header->locations, i);
    }
    return OB_OK;
}

static ob_status read_axes(ob_cursor *cursor, ob_swan_header *header, ob_bins *bins,
                           ob_error *error)
{
    int frequencies = 0, directions = 0;
    OB_TRY(next_keyword(cursor, "AFREQ", "RFREQ", error));
    OB_TRY(
        read_count(cursor, "the number of frequencies", OB_MAX_FREQUENCIES, &frequencies, error));
    OB_TRY(ob_bins_allocate(bins, frequencies, cursor, error));
    for (int i = 0; i < frequencies; i++) {
        OB_TRY(ob_swan_list_number(cursor, "a frequency", &bins->frequency[i], error));
        OB_TRY(ob_check_frequency(cursor, bins->frequency, i, error));
    }
    OB_TRY(ob_swan_end_line(cursor, error));
    /* SWAN's free format allows commas between numbers. */
    cursor->comma_separates = cursor->comma_separates || cursor->decimal_mark == '.';

    OB_TRY(ob_swan_require_line(cursor, "QUANT", error));
    header->cartesian = has_keyword(cursor, "CDIR");
    if (!header->cartesian && !has_keyword(cursor, "NDIR"))
        return require_keyword(cursor, "QUANT", NULL, error);
    OB_TRY(read_count(cursor, "the number of directions", OB_MAX_DIRECTIONS, &directions, error));
    OB_TRY(ob_bins_add_directions(bins, directions, cursor, error));
    for (int j = 0; j < directions; j++) {
        double degrees = 0;
        OB_TRY(ob_swan_list_number(cursor, "a direction", &degrees, error));
        OB_TRY(ob_check_direction(cursor, degrees, error));
        bins->direction[j] = ob_swan_nautical(header, degrees);
    }
    OB_TRY(ob_swan_end_line(cursor, error));
    return next_keyword(cursor, "QUANT", NULL, error);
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
    return header->spread_is_power ? OB_OK : require_keyword(cursor, "DSPRD", "DEGR", error);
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
    OB_TRY(ob_swan_require_line(cursor, "an exception value", error));
    if (!ob_cursor_peek_number(cursor, &header->exception[quantity]))
        return OB_FAIL_AT(cursor, error, "the exception value must be a number, not '%.*s'",
                          OB_SPAN_ARGS(ob_cursor_peek(cursor)));
    return OB_OK;
}

ob_status ob_swan_read_header(ob_cursor *cursor, ob_swan_header *header, ob_bins *bins,
                              ob_error *error)
{
    ob_cursor_learn_separator(cursor);
    OB_TRY(read_time_and_place(cursor, header, error));
    OB_TRY(read_axes(cursor, header, bins, error));
    OB_TRY(read_count(cursor, "the number of quantities",
                      bins->direction_count ? 1 : OB_SWAN_QUANTITIES, &header->quantities, error));
    for (int i = 0; i < header->quantities; i++)
        OB_TRY(read_quantity(cursor, i, header, error));
    return header->quantities > 1 ? ob_bins_add_moments(bins, error) : OB_OK;
}
