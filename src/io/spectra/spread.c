#include "io/spectra/bins.h"

#include <complex.h>
#include <math.h>
#include <string.h>

enum { SAMPLES_PER_KNOT = 32, SAMPLES = OB_SPREAD_KNOTS * SAMPLES_PER_KNOT };

#define KNOT_STEP (2 * M_PI / OB_SPREAD_KNOTS)
#define MOMENT_TOLERANCE 5e-4

/* A distribution, up to a factor: maximum entropy with the coefficients a1 and a2 of Lygre and
 * Krogstad (1984), or else cos2s about the unit vector `mean`. */
typedef struct {
    bool maximum_entropy;
    double complex a1, a2, mean;
    double s;
} shape;

static double shape_at(const shape *form, double complex direction)
{
    const double complex back = conj(direction);
    if (!form->maximum_entropy)
        return pow(fmax(0, (1 + creal(form->mean * back)) / 2), form->s);
    const double complex filter = 1 - back * (form->a1 + form->a2 * back);
    return 1 / creal(filter * conj(filter));
}

/* Each sample is shared between its two knots, so a peak narrower than their spacing keeps both
 * its energy and its place. Returns the first moment of the knots. */
static double complex average_onto_knots(const shape *form, double share[OB_SPREAD_KNOTS])
{
    const double complex turn = cexp(I * 2 * M_PI / SAMPLES);
    double complex direction = 1, moment = 0;
    double total = 0;
    memset(share, 0, OB_SPREAD_KNOTS * sizeof *share);
    for (int i = 0; i < SAMPLES; i++, direction *= turn) {
        const int knot = i / SAMPLES_PER_KNOT;
        const double along = (double)(i % SAMPLES_PER_KNOT) / SAMPLES_PER_KNOT;
        const double value = shape_at(form, direction);
        share[knot] += (1 - along) * value;
        share[(knot + 1) % OB_SPREAD_KNOTS] += along * value;
        total += value;
    }
    for (int knot = 0; knot < OB_SPREAD_KNOTS; knot++) {
        moment += share[knot] / total * cexp(I * KNOT_STEP * knot);
        share[knot] *= OB_SPREAD_KNOTS / (360 * total);
    }
    return moment;
}

/* What one linear interpolation between knots leaves of a harmonic. */
static double smoothing(int harmonic)
{
    const double x = harmonic * KNOT_STEP / 2;
    return pow(sin(x) / x, 2);
}

bool ob_moments_known(const ob_moments *moments)
{
    return !isnan(moments->alpha1) && !isnan(moments->r1);
}

void ob_spread_from_moments(const ob_moments *moments, double share[OB_SPREAD_KNOTS])
{
    const bool known = ob_moments_known(moments);
    /* Smoothed twice: onto the knots here, and between them by the table's user. */
    const double r1 = known ? fmin(moments->r1, OB_NARROWEST_R1) / pow(smoothing(1), 2) : 0;
    shape form = {.mean = known ? cexp(I * moments->alpha1 * M_PI / 180) : 1, .s = r1 / (1 - r1)};
    if (known && !isnan(moments->alpha2) && !isnan(moments->r2)) {
        const double complex c1 = r1 * form.mean;
        const double complex c2 =
            moments->r2 / pow(smoothing(2), 2) * cexp(I * moments->alpha2 * M_PI / 90);
        form.a1 = (c1 - c2 * conj(c1)) / (1 - r1 * r1);
        form.a2 = c2 - c1 * form.a1;
        /* No distribution has these moments unless |a2| < 1, and close to that limit the peaks
         * are too sharp to sample. */
        form.maximum_entropy = cabs(form.a2) < 1;
        if (form.maximum_entropy &&
            cabs(average_onto_knots(&form, share) - c1 * smoothing(1)) < MOMENT_TOLERANCE)
            return;
        form.maximum_entropy = false;
    }
    average_onto_knots(&form, share);
}
