#include "reference/sea/table.h"

#include <math.h>

/* A value on one axis is the weighted sum of the values at two knots. */
typedef struct {
    int knot[2];
    double weight[2];
} blend;

static blend blend_between(int low, int high, double from_low, double to_high)
{
    const double width = from_low + to_high;
    return (blend){{low, high}, {to_high / width, from_low / width}};
}

/* For x within the knots' range. */
static blend blend_inside(const double *knots, int count, double x)
{
    int low = 0, high = count - 1;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        if (knots[middle] <= x)
            low = middle;
        else
            high = middle;
    }
    return blend_between(low, high, x - knots[low], knots[high] - x);
}

static blend frequency_blend(const ob_spectrum_table *table, double f)
{
    const int last = table->frequency_count - 1;
    if (f >= table->frequency[0] && f <= table->frequency[last])
        return blend_inside(table->frequency, table->frequency_count, f);
    const bool in_tail = table->tail && f > table->frequency[last];
    return (blend){{last, last}, {in_tail ? pow(f / table->frequency[last], -5) : 0, 0}};
}

static blend direction_blend(const ob_spectrum_table *table, double from)
{
    const int last = table->direction_count - 1;
    const double *knots = table->direction;
    from -= 360 * floor(from / 360);
    if (from < knots[0])
        return blend_between(last, 0, from + (360 - knots[last]), knots[0] - from);
    if (from > knots[last])
        return blend_between(last, 0, from - knots[last], knots[0] + (360 - from));
    return blend_inside(knots, table->direction_count, from);
}

/* S(f) at a knot: the trapezium rule round the circle is exact for a piecewise linear row. */
static double row_density(const ob_spectrum_table *table, int row)
{
    const int count = table->direction_count;
    if (count == 0)
        return table->density[row];
    const double *density = table->density + row * count, *knots = table->direction;
    double sum = (density[count - 1] + density[0]) * (knots[0] + (360 - knots[count - 1]));
    for (int i = 1; i < count; i++)
        sum += (density[i - 1] + density[i]) * (knots[i] - knots[i - 1]);
    return sum / 2;
}

double ref_table_density(const ob_spectrum_table *table, double frequency)
{
    const blend f = frequency_blend(table, frequency);
    return f.weight[0] * row_density(table, f.knot[0]) +
           f.weight[1] * row_density(table, f.knot[1]);
}

double ref_table_directional_density(const ob_spectrum_table *table, double frequency, double from)
{
    const blend f = frequency_blend(table, frequency), d = direction_blend(table, from);
    double sum = 0;
    for (int i = 0; i < 2; i++) {
        const double *row = table->density + f.knot[i] * table->direction_count;
        sum += f.weight[i] * (d.weight[0] * row[d.knot[0]] + d.weight[1] * row[d.knot[1]]);
    }
    return sum;
}

double ref_table_m0(const ob_spectrum_table *table)
{
    const int last = table->frequency_count - 1;
    const double *f = table->frequency;
    long double sum = table->tail ? row_density(table, last) * f[last] / 4 : 0;
    for (int i = 0; i < last; i++)
        sum += (row_density(table, i) + row_density(table, i + 1)) / 2 * (f[i + 1] - f[i]);
    return (double)sum;
}

double ref_table_peak(const ob_spectrum_table *table)
{
    int peak = table->frequency[0] > 0 ? 0 : 1;
    for (int i = peak + 1; i < table->frequency_count; i++)
        if (row_density(table, i) > row_density(table, peak))
            peak = i;
    return table->frequency[peak];
}
