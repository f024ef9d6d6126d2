/* Closes a file's bins with zero knots, so that the integral of the piecewise linear table is the
 * sum of density times central-difference bin width. */
#include "core/memory.h"
#include "io/spectra/bins.h"

#include <math.h>
#include <stdlib.h>

#define SAME_DIRECTION 1e-3 /* degrees; files round their axes */
#define ROUNDING_OF_HS 5e-4 /* a relative change that is not worth a warning */

typedef struct {
    double degrees;
    int column; /* in the bins, or -1 for a zero knot */
} knot;

static void swap(double *a, double *b)
{
    const double kept = *a;
    *a = *b;
    *b = kept;
}

static void reverse_frequencies(ob_bins *bins)
{
    const int columns = ob_bins_columns(bins);
    for (int low = 0, high = bins->frequency_count - 1; low < high; low++, high--) {
        swap(&bins->frequency[low], &bins->frequency[high]);
        for (int j = 0; j < columns; j++)
            swap(&bins->density[low * columns + j], &bins->density[high * columns + j]);
    }
}

/* By central differences. */
static double bin_width(const ob_bins *bins, int row)
{
    const int low = row > 0 ? row - 1 : row, high = row < bins->frequency_count - 1 ? row + 1 : row;
    return fabs(bins->frequency[high] - bins->frequency[low]) / (high - low);
}

static void drop_negatives(ob_bins *bins, const char *path, const ob_warnings *warnings)
{
    const int columns = ob_bins_columns(bins);
    int count = 0;
    double lowest = 0, positive = 0, negative = 0;
    for (int i = 0; i < bins->frequency_count * columns; i++) {
        double *density = &bins->density[i];
        count += *density < 0;
        lowest = fmin(lowest, *density);
        *(*density < 0 ? &negative : &positive) += *density * bin_width(bins, i / columns);
        *density = fmax(*density, 0);
    }
    const double rise = sqrt(positive / (positive + negative)) - 1;
    if (count && !(positive + negative > 0))
        ob_warn(warnings,
                "%s: negative densities count as zero (%d of them, down to %g); with them the "
                "variance is not positive, so all of Hs comes from leaving them out",
                path, count, lowest);
    else if (rise > ROUNDING_OF_HS)
        ob_warn(warnings,
                "%s: negative densities count as zero (%d of them, down to %g), which raises Hs by "
                "%.3g %%",
                path, count, lowest, 100 * rise);
    if (positive == 0)
        ob_warn(warnings, "%s: the record holds no energy, so its sea is flat; is it land or ice?",
                path);
}

/* Where the spread is less than the knots can hold. */
static void warn_of_widening(const ob_bins *bins, const char *path, const ob_warnings *warnings)
{
    double total = 0, narrow = 0;
    for (int i = 0; i < bins->frequency_count; i++) {
        const double variance = bins->density[i] * bin_width(bins, i);
        total += variance;
        narrow += bins->moments[i].r1 > OB_NARROWEST_R1 ? variance : 0;
    }
    if (narrow > 2 * ROUNDING_OF_HS * total)
        ob_warn(
            warnings,
            "%s: %.3g %% of the variance has a spread under 3.7 degrees, and is widened to "
            "that. Only a probe's record can be long-crested, with one direction and a spread of 0",
            path, 100 * narrow / total);
}

static ob_status spread_moments(ob_bins *bins, const char *path, const ob_warnings *warnings,
                                ob_error *error)
{
    int directed = 0, undirected = 0;
    for (int i = 0; i < bins->frequency_count; i++) {
        const bool known = ob_moments_known(&bins->moments[i]);
        directed += known;
        undirected += !known && bins->density[i] > 0;
    }
    if (undirected && !directed)
        ob_warn(warnings,
                "%s: the record's directions are missing, so `from` and `spreading` apply", path);
    if (!directed)
        return OB_OK;
    if (undirected)
        ob_warn(warnings, "%s: frequencies with energy but no direction are isotropic (%d of them)",
                path, undirected);
    warn_of_widening(bins, path, warnings);
    double *density = NULL;
    OB_TRY(OB_ALLOCATE(bins->direction, OB_SPREAD_KNOTS, error));
    OB_TRY(OB_ALLOCATE(density, (size_t)bins->frequency_count * OB_SPREAD_KNOTS, error));
    for (int i = 0; i < bins->frequency_count; i++) {
        double *row = density + i * OB_SPREAD_KNOTS;
        ob_spread_from_moments(&bins->moments[i], row);
        for (int j = 0; j < OB_SPREAD_KNOTS; j++)
            row[j] *= bins->density[i];
    }
    for (int j = 0; j < OB_SPREAD_KNOTS; j++)
        bins->direction[j] = 360.0 * j / OB_SPREAD_KNOTS;
    free(bins->density);
    bins->density = density;
    bins->direction_count = OB_SPREAD_KNOTS;
    return OB_OK;
}

static double wrap(double degrees)
{
    const double turned = degrees - 360 * floor(degrees / 360);
    return turned < SAME_DIRECTION || turned > 360 - SAME_DIRECTION ? 0 : turned;
}

static int compare_knots(const void *a, const void *b)
{
    const double left = ((const knot *)a)->degrees, right = ((const knot *)b)->degrees;
    return (left > right) - (left < right);
}

static bool same_columns(const ob_bins *bins, int a, int b)
{
    for (int i = 0; i < bins->frequency_count; i++) {
        const double *row = bins->density + i * bins->direction_count;
        if (fabs(row[a] - row[b]) > 1e-6 * row[a] + 1e-12)
            return false;
    }
    return true;
}

/* A direction may come twice, as 0 and 360 often do, if it says the same both times. */
static ob_status sort_directions(const ob_bins *bins, const char *path, knot *knots, int *count,
                                 ob_error *error)
{
    for (int j = 0; j < bins->direction_count; j++)
        knots[j] = (knot){wrap(bins->direction[j]), j};
    qsort(knots, bins->direction_count, sizeof *knots, compare_knots);
    *count = 1;
    for (int j = 1; j < bins->direction_count; j++) {
        const knot last = knots[*count - 1];
        if (knots[j].degrees - last.degrees >= SAME_DIRECTION)
            knots[(*count)++] = knots[j];
        else if (!same_columns(bins, last.column, knots[j].column))
            return OB_FAIL(error, OB_BAD_INPUT,
                           "%s: the direction %g (nautical) comes twice, with different densities",
                           path, last.degrees);
    }
    if (*count < 2)
        return OB_FAIL(error, OB_BAD_INPUT, "%s: a table needs 2 or more different directions",
                       path);
    return OB_OK;
}

/* A sector that narrow holds a 57th of the variance that radians would. */
static void warn_of_radians(const ob_bins *bins, const char *path, const ob_warnings *warnings)
{
    double low = INFINITY, high = -INFINITY;
    for (int j = 0; j < bins->direction_count; j++) {
        low = fmin(low, bins->direction[j]);
        high = fmax(high, bins->direction[j]);
    }
    if (bins->direction_count > 3 && high - low < 6.3)
        ob_warn(warnings,
                "%s: its directions span only %.3g degrees; if they are radians, state that unit",
                path, high - low);
}

static double gap_after(const knot *knots, int count, int index)
{
    return wrap(knots[(index + 1) % count].degrees - knots[index % count].degrees);
}

/* The directions are a sector if their widest gap has room for a bin width from each side. */
static int close_sector(knot *knots, int count)
{
    int last = 0;
    for (int j = 1; j < count; j++)
        if (gap_after(knots, count, j) > gap_after(knots, count, last))
            last = j;
    const double before = gap_after(knots, count, last + count - 1);
    const double after = gap_after(knots, count, last + 1);
    const double room = gap_after(knots, count, last) - before - after;
    const double rounding = 0.01 * (before + after);
    if (room < -rounding || after + room < SAME_DIRECTION)
        return count;
    int closed = count;
    knots[closed++] = (knot){wrap(knots[last].degrees + before), -1};
    if (room > rounding)
        knots[closed++] = (knot){wrap(knots[(last + 1) % count].degrees - after), -1};
    qsort(knots, closed, sizeof *knots, compare_knots);
    return closed;
}

static ob_status fill_table(const ob_bins *bins, const knot *knots, ob_spectrum_table *table,
                            ob_error *error)
{
    const double *f = bins->frequency;
    const int count = bins->frequency_count, below = f[0] > 0;
    const int columns = table->direction_count ? table->direction_count : 1;
    table->frequency_count = below + count + !table->tail;
    OB_TRY(OB_ALLOCATE(table->frequency, table->frequency_count, error));
    OB_TRY(OB_ALLOCATE(table->density, (size_t)table->frequency_count * columns, error));
    if (table->direction_count)
        OB_TRY(OB_ALLOCATE(table->direction, columns, error));
    for (int j = 0; j < table->direction_count; j++)
        table->direction[j] = knots[j].degrees;

    /* Where zero frequency cuts the first bin short, its density rises to keep its energy. */
    const double width = f[1] - f[0], reach = fmin(width, f[0]);
    table->frequency[0] = f[0] - reach;
    if (!table->tail)
        table->frequency[below + count] = 2 * f[count - 1] - f[count - 2];
    for (int i = 0; i < count; i++) {
        const double *row = bins->density + i * ob_bins_columns(bins);
        const double scale = i == 0 ? 2 * width / (width + reach) : 1;
        table->frequency[below + i] = f[i];
        for (int j = 0; j < columns; j++)
            if (knots[j].column >= 0)
                table->density[(below + i) * columns + j] = scale * row[knots[j].column];
    }
    return OB_OK;
}

ob_status ob_bins_to_table(ob_bins *bins, const char *path, bool tail, const ob_warnings *warnings,
                           ob_spectrum_table *table, ob_error *error)
{
    knot knots[OB_MAX_DIRECTIONS + 2] = {0};
    table->tail = tail;
    drop_negatives(bins, path, warnings);
    if (bins->moments)
        OB_TRY(spread_moments(bins, path, warnings, error));
    if (bins->frequency[1] < bins->frequency[0])
        reverse_frequencies(bins);
    if (bins->direction_count) {
        int count = 0;
        OB_TRY(sort_directions(bins, path, knots, &count, error));
        warn_of_radians(bins, path, warnings);
        table->direction_count = close_sector(knots, count);
    }
    return fill_table(bins, knots, table, error);
}
