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

/* The direction knot at or anticlockwise of the wave, and the way from it to the next. */
static int direction_below(const spectrum_table *table, wave w, real *fraction)
{
    real azimuth = atan2(-w.point.x, -w.point.y);
    azimuth += azimuth < 0 ? 2 * PI : 0;
    int low = -1, high = table->direction_count;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        if (table->directions[middle].azimuth <= azimuth)
            low = middle;
        else
            high = middle;
    }
    low += low < 0 ? table->direction_count : 0;
    const ob_direction_knot knot = table->directions[low];
    const real2 turn = bearing(w, knot.towards);
    const real angle = atan2(-turn.y, turn.x);
    *fraction =
        clamp((angle < -REAL(1e-5) ? angle + 2 * PI : angle) / knot.width, (real)0, (real)1);
    return low;
}

static real blend(real a, real b, real fraction)
{
    return a * (1 - fraction) + b * fraction;
}

/* The density at the wave, whose frequency is f. `unit_f2` is g k/(2 pi)^2 at radius 1. */
static real table_density(const spectrum_table *table, wave w, ob_scaled_water sea, real f,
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
        return 0;

    const int columns = max(table->direction_count, 1);
    real across = 0;
    const int left = table->direction_count ? direction_below(table, w, &across) : 0;
    const int right = (left + 1) % columns;
    __global const real *row = table->density + low * columns;
    const real below = blend(row[left], row[right], across);

    const ob_frequency_knot knot = table->frequencies[low];
    if (is_beyond)
        return below * pown(knot.frequency / f, 5);
    const real past =
        unit_f2 * rise_from_knot(w, sea, knot, table->knot_r2[low]) / (f + knot.frequency);
    return blend(below, blend(row[columns + left], row[columns + right], across),
                 fmin(past / knot.width, 1));
}
