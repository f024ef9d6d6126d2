/* SWAN's standard spectral file, 1-D and 2-D: a block for each location at each time. */
#include "core/memory.h"
#include "io/spectra/formats.h"
#include "io/spectra/swan_header.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What a block's reader found. */
typedef struct {
    const char *fault; /* as in ob_record_mark */
    int exceptions;    /* among the densities */
} block;

bool ob_swan_starts(const ob_cursor *line)
{
    ob_cursor cursor = *line;
    double version = 0;
    cursor.comma_separates = true;
    return ob_span_is(ob_cursor_word(&cursor), "SWAN") &&
           ob_cursor_peek_number(&cursor, &version) && version == 1;
}

static ob_status read_time(ob_cursor *cursor, int coding, int64_t *time, ob_error *error)
{
    /* SWAN writes a point between date and time where its manual shows a blank. */
    static const struct {
        const char *example, *formats[2];
        bool has_date;
    } codings[OB_SWAN_TIME_CODINGS] = {
        {"19870530.153000", {"%Y%m%d.%H%M%S", "%Y%m%d,%H%M%S"}, true},
        {"30-May-87 15:30:00", {"%d-%b-%y.%T", "%d-%b-%y %T"}, true},
        {"05/30/87.15:30:00", {"%m/%d/%y.%T", "%m/%d/%y %T"}, true},
        {"15:30:00", {"%T", "%R"}, false},
        {"87/05/30 15:30:00", {"%y/%m/%d.%T", "%y/%m/%d %T"}, true},
        {"8705301530", {"%y%m%d%H%M", "%Y%m%d%H%M"}, true},
    };
    const ob_span text = {ob_cursor_peek(cursor).begin, cursor->line.end};
    for (int i = 0; i < OB_COUNT(codings->formats); i++) {
        ob_span rest = text;
        const int64_t read = ob_time_parse(&rest, codings[coding - 1].formats[i]);
        *time = codings[coding - 1].has_date ? read : OB_NO_TIME;
        if (read != OB_NO_TIME && !isdigit((unsigned char)*rest.begin))
            return OB_OK;
    }
    return OB_FAIL_AT(cursor, error, "expected a time such as %s (coding option %d), not '%.*s'",
                      codings[coding - 1].example, coding, OB_SPAN_ARGS(text));
}

/* NAN for the quantity's exception value. */
static ob_status read_value(ob_cursor *cursor, const char *what, double exception, double *value,
                            ob_error *error)
{
    if (ob_cursor_peek_number(cursor, value) &&
        (*value == exception || (isnan(*value) && isnan(exception)))) {
        ob_cursor_word(cursor);
        *value = NAN;
        return OB_OK;
    }
    return ob_cursor_next_number(cursor, what, value, error);
}

static ob_status read_density(ob_cursor *cursor, const ob_swan_header *header, double factor,
                              double *density, block *found, ob_error *error)
{
    OB_TRY(read_value(cursor, "a density", header->exception[OB_SWAN_DENSITY], density, error));
    found->exceptions += isnan(*density) != 0;
    *density = isnan(*density) ? 0 : *density * factor * header->to_variance;
    return ob_check_density(cursor, *density, error);
}

static ob_status read_2d_table(ob_cursor *cursor, const ob_swan_header *header, ob_bins *bins,
                               block *found, ob_error *error)
{
    double factor = 0;
    OB_TRY(ob_swan_require_line(cursor, "the factor", error));
    OB_TRY(read_value(cursor, "the factor", header->exception[OB_SWAN_DENSITY], &factor, error));
    OB_TRY(ob_swan_end_line(cursor, error));
    if (!(factor >= 0)) {
        found->fault = "has no valid factor";
        factor = 0;
    }
    for (int i = 0; i < bins->frequency_count; i++) {
        double *row = bins->density + i * bins->direction_count;
        for (int j = 0; j < bins->direction_count; j++) {
            if (j == 0 || ob_span_empty(ob_cursor_peek(cursor)))
                OB_TRY(ob_swan_require_line(cursor, "more densities", error));
            OB_TRY(read_density(cursor, header, factor, &row[j], found, error));
        }
        OB_TRY(ob_swan_end_line(cursor, error));
    }
    return OB_OK;
}

static ob_status r1_from_power(const ob_cursor *cursor, double m, double *r1, ob_error *error)
{
    if (m < 0 || m > 1e6)
        return OB_FAIL_AT(cursor, error, "the power of the cosine must be from 0 to 1e6, not %g",
                          m);
    *r1 = exp(2 * lgamma(m / 2 + 1) - lgamma(m / 2 + 0.5) - lgamma(m / 2 + 1.5));
    return OB_OK;
}

static ob_status read_moments(ob_cursor *cursor, const ob_swan_header *header, bool has_energy,
                              ob_moments *moments, ob_error *error)
{
    double direction = NAN, spread = NAN;
    *moments = (ob_moments){NAN, NAN, NAN, NAN};
    OB_TRY(
        read_value(cursor, "a direction", header->exception[OB_SWAN_DIRECTION], &direction, error));
    if (header->quantities > OB_SWAN_SPREAD)
        OB_TRY(read_value(cursor, "a spread", header->exception[OB_SWAN_SPREAD], &spread, error));
    if (!has_energy || isnan(direction) || isnan(spread))
        return OB_OK;
    OB_TRY(ob_check_direction(cursor, direction, error));
    moments->alpha1 = ob_swan_nautical(header, direction);
    return header->spread_is_power ? r1_from_power(cursor, spread, &moments->r1, error)
                                   : ob_r1_from_spread(cursor, spread, &moments->r1, error);
}

static ob_status read_1d_table(ob_cursor *cursor, const ob_swan_header *header, ob_bins *bins,
                               block *found, ob_error *error)
{
    for (int i = 0; i < bins->frequency_count; i++) {
        OB_TRY(ob_swan_require_line(cursor, "more densities", error));
        OB_TRY(read_density(cursor, header, 1, &bins->density[i], found, error));
        if (bins->moments)
            OB_TRY(read_moments(cursor, header, bins->density[i] > 0, &bins->moments[i], error));
        OB_TRY(ob_swan_end_line(cursor, error));
    }
    return OB_OK;
}

/* Reads the block whose keyword is on the current line. */
static ob_status read_block(ob_cursor *cursor, const ob_swan_header *header, ob_bins *bins,
                            block *found, ob_error *error)
{
    const ob_span keyword = ob_cursor_word(cursor);
    const bool two_d = bins->direction_count > 0;
    const char *expected = two_d ? "FACTOR" : "LOCATION";
    *found = (block){.fault = ob_span_is(keyword, "NODATA") ? "is NODATA" : NULL};
    if (found->fault || ob_span_is(keyword, "ZERO"))
        return OB_OK;
    if (!ob_span_starts(keyword, expected))
        return OB_FAIL_AT(cursor, error, "expected %s, ZERO or NODATA, not '%.*s'", expected,
                          OB_SPAN_ARGS(keyword));
    OB_TRY((two_d ? read_2d_table : read_1d_table)(cursor, header, bins, found, error));
    if (found->exceptions == bins->frequency_count * ob_bins_columns(bins))
        found->fault = "holds only exception values";
    return ob_cursor_check_whole(cursor, error);
}

/* Offers the wanted location's block, and keeps the nearest location that has a good one. */
static ob_status read_record(ob_cursor *cursor, const ob_swan_header *header, ob_reading *reading,
                             int *nearest, ob_error *error)
{
    int64_t time = OB_NO_TIME;
    if (header->time_coding)
        OB_TRY(read_time(cursor, header->time_coding, &time, error));
    else if (reading->choice.count > 0)
        return OB_FAIL_AT(cursor, error,
                          "the header announces %d locations and no TIME, but more data follows",
                          header->locations);
    for (int i = 0; i < header->locations; i++) {
        if (i > 0 || header->time_coding)
            OB_TRY(ob_swan_require_line(cursor, "a location's spectrum", error));
        const ob_cursor start = *cursor;
        block found;
        OB_TRY(read_block(cursor, header, &reading->bins, &found, error));
        if (i == reading->location)
            ob_record_choice_offer(&reading->choice, time, found.fault, &start);
        if (!found.fault &&
            (*nearest < 0 || abs(i - reading->location) < abs(*nearest - reading->location)))
            *nearest = i;
    }
    return OB_OK;
}

static ob_status find_record(ob_cursor *cursor, const ob_swan_header *header, ob_reading *reading,
                             ob_error *error)
{
    int nearest = -1;
    if (reading->location < 0 || reading->location >= header->locations)
        return OB_FAIL(error, OB_BAD_INPUT, "%s: there is no location %d: they run from 0 to %d",
                       cursor->path, reading->location, header->locations - 1);
    while (ob_swan_next_line(cursor))
        OB_TRY(read_record(cursor, header, reading, &nearest, error));
    const ob_status status = ob_record_choice_check(&reading->choice, cursor->path, error);
    if (status == OB_OK || reading->choice.any_good || reading->choice.count == 0)
        return status;
    const ob_error cause = *error;
    if (nearest < 0)
        return OB_FAIL(error, status, "%s at any location", cause.message);
    return OB_FAIL(error, status, "%s at location %d, and the nearest good one is location %d",
                   cause.message, reading->location, nearest);
}

ob_status ob_swan_read(ob_cursor *cursor, ob_reading *reading, ob_error *error)
{
    ob_bins *bins = &reading->bins;
    ob_swan_header header = {0};
    block found;
    OB_TRY(ob_swan_read_header(cursor, &header, bins, error));
    OB_TRY(find_record(cursor, &header, reading, error));
    /* The bins hold the file's last table, and a ZERO block writes nothing over it. */
    memset(bins->density, 0, sizeof *bins->density * bins->frequency_count * ob_bins_columns(bins));
    *cursor = reading->choice.chosen.start;
    OB_TRY(read_block(cursor, &header, bins, &found, error));
    /* In a 1-D table they are just SWAN's way to write an empty bin. */
    if (found.exceptions && bins->direction_count)
        ob_warn(reading->warnings, "%s: exception values count as zero (%d of them)", cursor->path,
                found.exceptions);
    return OB_OK;
}
