/* Whether the rows of the height, and its columns, follow one another as those of a tile do. */
#include "diagnose/physics/survey.h"

#include <stdlib.h>

enum { BANDS = 4, FEWEST_LINES = 32 };

/* Of a long-crested sea's steps the largest is about 2 ln N times the mean, and N <= 8192. */
#define SEAM_RATIO 50.0

typedef struct {
    int across, along; /* strides */
    int count, length;
    const char *name;
} lines;

/* Of one band of wavenumber across the lines, sums over the wavenumber along them. */
typedef struct {
    double power, moment;
    double square, overlap; /* its power times itself, and times the first band's */
} band;

/* Mode 0 is left out: it is what all lines share, in any order. */
static void sum_bands(const dg_survey *survey, lines of, band bands[BANDS])
{
    const int n = of.count;
    for (int i = 0; i < of.length; i++) {
        double power[BANDS] = {0};
        for (int j = 1; j < n; j++)
            power[(abs(dg_signed(j, n)) - 1) * BANDS / (n / 2)] +=
                dg_power(survey->height[j * of.across + i * of.along]);
        for (int b = 0; b < BANDS; b++) {
            bands[b].power += power[b];
            bands[b].moment += power[b] * abs(dg_signed(i, of.length));
            bands[b].square += power[b] * power[b];
            bands[b].overlap += power[b] * power[0];
        }
    }
}

/* Lines in a wrong order give every band the same power and the same long waves along the lines. In
 * a sea, waves that are shorter one way are shorter the other way too, unless crests are straight.
 */
static bool is_shuffled(const dg_survey *survey, lines of)
{
    band bands[BANDS] = {0};
    sum_bands(survey, of, bands);
    double weakest = INFINITY, strongest = 0, longest = INFINITY, shortest = 0, likeness = 1;
    for (const band *one = bands; one < bands + BANDS; one++) {
        weakest = fmin(weakest, one->power);
        strongest = fmax(strongest, one->power);
        longest = fmin(longest, one->moment / one->power);
        shortest = fmax(shortest, one->moment / one->power);
        likeness = fmin(likeness, one->overlap / sqrt(one->square * bands[0].square));
    }
    const double least = fmax(0.01 * pow(survey->result->hs / 4, 2), pow(survey->height_noise, 2));
    return of.count >= FEWEST_LINES && weakest > least && strongest < 3 * weakest &&
           likeness > 0.75 && longest > 0.5 && shortest < 1.4 * longest &&
           shortest < of.length / 10.0;
}

static double step_after(const dg_survey *survey, lines of, int j)
{
    const int n = of.length;
    const double *line = survey->samples + (size_t)j * of.across;
    const double *next = survey->samples + (size_t)((j + 1) % of.count) * of.across;
    double sum = 0;
    for (size_t i = 0; i < (size_t)n * of.along; i += (size_t)of.along)
        sum += (next[i] - line[i]) * (next[i] - line[i]);
    return sum / n;
}

static bool report_seam(const dg_survey *survey, lines of)
{
    const int n = of.count;
    double largest = 0, second = 0, sum = 0;
    int place = 0;
    for (int j = 0; j < n; j++) {
        const double step = step_after(survey, of, j);
        place = step > largest ? j : place;
        second = fmax(second, fmin(step, largest));
        largest = fmax(largest, step);
        sum += step;
    }
    /* One wrong line has two such steps. Rounding and holes may all lie in one line. */
    const double usual = (sum - largest - second) / (n - 2);
    if (!isfinite(sum) || largest <= SEAM_RATIO * usual + 2 * n * pow(survey->height_noise, 2))
        return false;
    dg_report(survey->result, OB_FAULT_UNEXPLAINED, 1U << survey->height_channel, sqrt(largest),
              dg_format("the height jumps by %.2g m rms from %s %d to %d, and by %.2g m elsewhere: "
                        "this is not one whole periodic tile",
                        sqrt(largest), of.name, place, (place + 1) % n, sqrt(usual)));
    return true;
}

void dg_survey_lines(const dg_survey *survey)
{
    const int nx = survey->grid.shape.nx, ny = survey->grid.shape.ny;
    const lines both[] = {{nx, 1, ny, nx, "row"}, {1, nx, nx, ny, "column"}};
    for (int axis = 0; axis < 2; axis++) {
        if (!report_seam(survey, both[axis]) && is_shuffled(survey, both[axis]))
            dg_report(survey->result, OB_FAULT_UNEXPLAINED, 1U << survey->height_channel, NAN,
                      dg_format("each %s is smooth but unlike the next, as when they are out of "
                                "order or were transformed along one axis only",
                                both[axis].name));
    }
}
