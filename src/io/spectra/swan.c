/* SWAN's standard spectral file, 1-D and 2-D: a block for each location at each time. */
#include "io/spectra/formats.h"
#include "io/spectra/swan_header.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What a block's reader found. */
typedef struct {
    const char *fault; /* as in ob_record_mark */
    int exceptions;    /* among the densities */
    int too_wide;      /* among the spreads */
} block;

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

static ob_status read_factor(ob_cursor *cursor, const ob_swan_header *header, double *factor,
                             block *found, ob_error *error)
{
    OB_TRY(ob_swan_require_line(cursor, "the factor", error));
    OB_TRY(read_value(cursor, "the factor", header->exception[OB_SWAN_DENSITY], factor, error));
    if (!(*factor >= 0)) {
        found->fault = "has no valid factor";
        *factor = 0;
    }
    return ob_swan_end_line(cursor, error);
}

/* Fortran writes 5*0 for five zeros. Moves past such a count. */
static long take_repeats(ob_cursor *cursor)
{
    const char *word = ob_cursor_peek(cursor).begin, *star = word + strspn(word, "0123456789");
    const long count = *star == '*' ? strtol(word, NULL, 10) : 0;
    if (count < 1)
        return 1;
    cursor->rest.begin = star + 1;
    return count;
}

/* The table is one list, whose lines may end anywhere. */
static ob_status read_2d_table(ob_cursor *cursor, const ob_swan_header *header, double factor,
                               ob_bins *bins, block *found, ob_error *error)
{
    const int total = bins->frequency_count * bins->direction_count;
    for (int i = 0; i < total;) {
        if (i == 0 || ob_span_empty(ob_cursor_peek(cursor)))
            OB_TRY(ob_swan_require_line(cursor, "more densities", error));
        const long repeats = take_repeats(cursor);
        if (repeats > total - i)
            return OB_FAIL_AT(cursor, error, "%ld repeats are more than the header announces",
                              repeats);
        const ob_span rest = cursor->rest;
        for (const int end = i + (int)repeats; i < end; i++) {
            cursor->rest = rest;
            OB_TRY(read_density(cursor, header, factor, &bins->density[i], found, error));
        }
    }
    return ob_swan_end_line(cursor, error);
}

static double r1_from_power(double m)
{
    return exp(2 * lgamma(m / 2 + 1) - lgamma(m / 2 + 0.5) - lgamma(m / 2 + 1.5));
}

/* A value out of range spoils only its own record. */
static ob_status read_moments(ob_cursor *cursor, const ob_swan_header *header, bool has_energy,
                              ob_moments *moments, block *found, ob_error *error)
{
    double direction = NAN, spread = NAN;
    *moments = (ob_moments){NAN, NAN, NAN, NAN};
    OB_TRY(
        read_value(cursor, "a direction", header->exception[OB_SWAN_DIRECTION], &direction, error));
    if (header->quantities > OB_SWAN_SPREAD)
        OB_TRY(read_value(cursor, "a spread", header->exception[OB_SWAN_SPREAD], &spread, error));
    if (!has_energy || isnan(direction) || isnan(spread))
        return OB_OK;
    ob_error ignored;
    moments->alpha1 = ob_swan_nautical(header, direction);
    if (ob_check_direction(cursor, direction, &ignored) != OB_OK) {
        found->fault = "has a direction beyond 720 degrees";
    } else if (spread < 0 || spread > (header->spread_is_power ? 1e6 : 360)) {
        found->fault = "has a spread that is negative, or beyond 360 degrees or a power of 1e6";
    } else if (header->spread_is_power) {
        moments->r1 = r1_from_power(spread);
    } else if (ob_r1_from_spread(cursor, spread, &moments->r1, &ignored) != OB_OK) {
        moments->r1 = r1_from_power(1);
        found->too_wide++;
    }
    return OB_OK;
}

static ob_status read_1d_table(ob_cursor *cursor, ob_swan_header *header, double factor,
                               ob_bins *bins, block *found, ob_error *error)
{
    for (int i = 0; i < bins->frequency_count; i++) {
        OB_TRY(ob_swan_require_line(cursor, "more densities", error));
        OB_TRY(read_density(cursor, header, factor, &bins->density[i], found, error));
        if (bins->moments)
            OB_TRY(read_moments(cursor, header, bins->density[i] > 0, &bins->moments[i], found,
                                error));
        OB_TRY(header->quantities == OB_SWAN_QUANTITIES ? ob_swan_skip_line(cursor, header, error)
                                                        : ob_swan_end_line(cursor, error));
    }
    return OB_OK;
}

/* Reads the block whose heading is the current line. Any words will do to head a 1-D table. */
static ob_status read_block(ob_cursor *cursor, ob_swan_header *header, ob_bins *bins, block *found,
                            ob_error *error)
{
    const ob_span keyword = ob_cursor_word(cursor);
    const bool two_d = bins->direction_count > 0;
    double factor = 1, number = 0;
    *found = (block){.fault = ob_span_starts(keyword, "NODATA") ? "is NODATA" : NULL};
    if (found->fault || ob_span_starts(keyword, "ZERO"))
        return OB_OK;
    if (ob_span_starts(keyword, "FACTOR"))
        OB_TRY(read_factor(cursor, header, &factor, found, error));
    else if (two_d || ob_span_number(keyword, &number))
        return OB_FAIL_AT(cursor, error, "expected %s, ZERO or NODATA, not '%.*s'",
                          two_d ? "FACTOR" : "LOCATION", OB_SPAN_ARGS(keyword));
    OB_TRY(two_d ? read_2d_table(cursor, header, factor, bins, found, error)
                 : read_1d_table(cursor, header, factor, bins, found, error));
    if (found->exceptions == bins->frequency_count * ob_bins_columns(bins))
        found->fault = "holds only exception values";
    return ob_cursor_check_whole(cursor, error);
}

/* Offers the wanted location's block, and keeps the nearest location that has a good one. */
static ob_status read_record(ob_cursor *cursor, ob_swan_header *header, ob_reading *reading,
                             int *nearest, ob_error *error)
{
    int64_t time = OB_NO_TIME;
    if (header->time_coding)
        OB_TRY(ob_swan_read_time(cursor, header->time_coding, &time, error));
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

static ob_status find_record(ob_cursor *cursor, ob_swan_header *header, ob_reading *reading,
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
    if (found.too_wide)
        ob_warn(reading->warnings,
                "%s: no sea has a spread above 81 degrees, so those become a plain cosine, as in "
                "SWAN (%d of them)",
                cursor->path, found.too_wide);
    if (header.has_spare_numbers)
        ob_warn(reading->warnings,
                "%s: some lines have more numbers than the header announces; those are ignored, as "
                "in SWAN",
                cursor->path);
    return OB_OK;
}
