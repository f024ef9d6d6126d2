/* A spectrum as its file gives it, and the way from there to a table. */
#pragma once

#include "io/text/lines.h"
#include "params/params.h"

enum { OB_MAX_FREQUENCIES = 16384, OB_MAX_DIRECTIONS = 1441, OB_MAX_BINS = 1 << 21 };

/* How one frequency's energy is spread over direction A: the means of cos(A - alpha1) and
 * cos 2(A - alpha2) are r1 and r2. Degrees, nautical. NAN where not known. */
typedef struct {
    double alpha1, r1, alpha2, r2;
} ob_moments;

/* Owns its arrays. Units are those of ob_spectrum_table. */
typedef struct {
    int frequency_count, direction_count;
    double *frequency;   /* ascending or descending */
    double *direction;   /* in any order and any turn */
    double *density;     /* may be negative */
    ob_moments *moments; /* one a frequency, or NULL; only without directions */
} ob_bins;

/* Make room for a frequency spectrum, then for its directions. They refuse a count that is out of
 * range, with the cursor's line. */
ob_status ob_bins_allocate(ob_bins *bins, int frequencies, const ob_cursor *cursor,
                           ob_error *error);
ob_status ob_bins_add_directions(ob_bins *bins, int directions, const ob_cursor *cursor,
                                 ob_error *error);

/* The number of densities that each frequency has. */
int ob_bins_columns(const ob_bins *bins);

/* Adds `moments`, all unknown. */
ob_status ob_bins_add_moments(ob_bins *bins, ob_error *error);
void ob_bins_free(ob_bins *bins);

/* Whether all energy comes from one direction, with no spread. If so it removes the moments. */
bool ob_bins_take_lone_direction(ob_bins *bins, double *from);

/* Checks of single values, for the reader to make while it knows the line. The frequency at
 * `index` must go on rising, or falling, as those before it do. */
ob_status ob_check_frequency(const ob_cursor *cursor, const double *frequency, int index,
                             ob_error *error);
ob_status ob_check_density(const ob_cursor *cursor, double density, ob_error *error);
ob_status ob_check_direction(const ob_cursor *cursor, double degrees, ob_error *error);

/* r1 of a distribution with the circular spread `degrees`. */
ob_status ob_r1_from_spread(const ob_cursor *cursor, double degrees, double *r1, ob_error *error);

/* Fills `table`, whose arrays the caller frees even after a failure. Changes `bins`. */
ob_status ob_bins_to_table(ob_bins *bins, const char *path, bool tail, const ob_warnings *warnings,
                           ob_spectrum_table *table, ob_error *error);

/* spread.c: from directional moments to a distribution that is nowhere negative. */
enum { OB_SPREAD_KNOTS = 72 };
#define OB_NARROWEST_R1 0.998 /* what knots this far apart can hold */

bool ob_moments_known(const ob_moments *moments);

/* The share of energy per degree at evenly spaced directions from 0. Taken as linear between them,
 * it integrates to 1 and has the given first moment. Isotropic unless the moments are known. */
void ob_spread_from_moments(const ob_moments *moments, double share[OB_SPREAD_KNOTS]);
