/* A tabulated spectrum, linear between its knots. A measured table can be so jagged that the
 * rounding of f itself would show, so a wave is placed by its distance from the knot below. */

#include "sea/spectrum_layout.h"

typedef struct {
    __global const long *knot_r2;
    __global const ob_frequency_knot *frequencies;
    __global const ob_direction_knot *directions;
    __global const real *density;
    int frequency_count, direction_count, has_tail;
} spectrum_table;

/* omega^2 at the wave less omega^2 at the knot, over g k at radius 1. */
static real rise_from_knot(wave w, ob_scaled_water sea, ob_frequency_knot knot, long knot_r2)
{
    const real step = ((real)(w.r2 - knot_r2) + knot.r2_excess) / (w.r + knot.r);
    const real tanh_step = tanh(fmin(step * sea.depth, 20)) * (1 - w.tanh_kd * knot.tanh_kd);
    const real cubic = sea.stiffness * (w.r * (w.r + knot.r) + knot.r * knot.r);
    return step * (1 + cubic) * w.tanh_kd +
           knot.r * (1 + sea.stiffness * knot.r * knot.r) * tanh_step;
}

/* The direction knot at or anticlockwise of an azimuth. */
static int knot_below(const spectrum_table *table, real azimuth)
{
    azimuth += azimuth < 0 ? 2 * PI : 0;
    int low = -1, high = table->direction_count;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        if (table->directions[middle].azimuth <= azimuth)
            low = middle;
        else
            high = middle;
    }
    return low < 0 ? table->direction_count - 1 : low;
}

/* Finds each point's knot, and returns the way from it to the next. */
static bundle place_directions(const spectrum_table *table, cplx point, real r, int knots[BUNDLE])
{
    const bundle azimuth = atan2(-point.re, -point.im);
    cplx towards, rest;
    bundle width;
    ROLLED
    for (int i = 0; i < BUNDLE; i++) {
        knots[i] = knot_below(table, MEMBER(azimuth, i));
        __global const ob_direction_knot *knot = table->directions + knots[i];
        MEMBER(towards, i) = knot->towards.x;
        MEMBER(towards, BUNDLE + i) = knot->towards.y;
        MEMBER(rest, i) = knot->towards.x_rest;
        MEMBER(rest, BUNDLE + i) = knot->towards.y_rest;
        MEMBER(width, i) = knot->width;
    }
    const cplx turn = bearing(point, r, towards, rest);
    const bundle angle = atan2(-turn.im, turn.re);
    return clamp((angle < -REAL(1e-5) ? angle + 2 * PI : angle) / width, (real)0, (real)1);
}

static real blend(real a, real b, real fraction)
{
    return a * (1 - fraction) + b * fraction;
}

/* The two rows of a table that a frequency lies between, and the weight of each. */
typedef struct {
    int below, above;
    real below_weight, above_weight;
} table_rows;

/* For the wave, whose frequency is f. `unit_f2` is g k/(2 pi)^2 at radius 1. */
static table_rows rows_at(const spectrum_table *table, wave w, ob_scaled_water sea, real f,
                          real unit_f2)
{
    int low = -1, high = table->frequency_count;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        if (table->knot_r2[middle] <= w.r2)
            low = middle;
        else
            high = middle;
    }
    const bool is_beyond = high == table->frequency_count;
    if (low < 0 || (is_beyond && !table->has_tail))
        return (table_rows){0, 0, 0, 0};
    const ob_frequency_knot knot = table->frequencies[low];
    if (is_beyond) {
        const real ratio = knot.frequency / f, squared = ratio * ratio;
        return (table_rows){low, low, squared * squared * ratio, 0};
    }
    const real past =
        unit_f2 * rise_from_knot(w, sea, knot, table->knot_r2[low]) / (f + knot.frequency);
    const real fraction = fmin(past / knot.width, 1);
    return (table_rows){low, high, 1 - fraction, fraction};
}

static bundle table_density(const spectrum_table *table, table_rows rows, cplx point, real r)
{
    const int columns = table->direction_count;
    if (columns == 0)
        return rows.below_weight * table->density[rows.below] +
               rows.above_weight * table->density[rows.above];
    __global const real *below = table->density + rows.below * columns,
                        *above = table->density + rows.above * columns;
    int knots[BUNDLE];
    const bundle across = place_directions(table, point, r, knots);
    bundle density;
    ROLLED
    for (int i = 0; i < BUNDLE; i++) {
        const int left = knots[i], right = left + 1 < columns ? left + 1 : 0;
        MEMBER(density, i) =
            rows.below_weight * blend(below[left], below[right], MEMBER(across, i)) +
            rows.above_weight * blend(above[left], above[right], MEMBER(across, i));
    }
    return density;
}
