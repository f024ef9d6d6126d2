#include "diagnose/remainder.h"

/* One rounding to fp16 leaves 2e-4, and twenty truncations about 1e-2. */
#define LEAST_NOISE 1e-4
#define MOST_NOISE 3e-2
#define MOST_MODE_ROUNDING 2e-3 /* of a mode that is rounded a few times before the transform */

typedef struct {
    double peak;         /* the largest error over the rms */
    double border_share; /* of the squared error */
    double growth; /* the mean squared error where values are above their rms, over the rest's */
} in_space;

static in_space study_samples(const double *residual, const double *expected, dg_shape shape)
{
    const dg_summary left = dg_summarise(residual, shape), model = dg_summarise(expected, shape);
    double sums[2] = {0}, counts[2] = {0}, border = 0;
    for (int i = 0; i < dg_count(shape); i++) {
        const double square = pow(residual[i] - left.mean, 2);
        const bool is_large = fabs(expected[i] - model.mean) > model.deviation;
        sums[is_large] += square;
        counts[is_large]++;
        border += dg_on_border(shape, i) ? square : 0;
    }
    return (in_space){fmax(left.high - left.mean, left.mean - left.low) / left.deviation,
                      border / (sums[0] + sums[1]), sums[1] / counts[1] / (sums[0] / counts[0])};
}

typedef struct {
    double left, left_squares, model, model_squares; /* sums of powers, and of their squares */
    double quadrature;                               /* the part of `left` that is out of phase */
    double alike, neighbours; /* products of neighbours' errors, and of their sizes */
    double on_strong, strong_count, on_weak, weak_count, weak_model;
} in_modes;

/* A gain is taken off first, since truncation shrinks every value a little. */
static in_modes study_modes(const double complex *left, const double complex *model, dg_shape shape)
{
    const int count = dg_count(shape);
    in_modes s = {0};
    double both = 0;
    for (int i = 1; i < count; i++) {
        s.model += dg_power(model[i]);
        both += creal(left[i] * conj(model[i]));
    }
    double complex before = 0;
    for (int i = 1; i < count; i++) {
        const double power = dg_power(model[i]);
        const double complex error = left[i] - both / s.model * model[i];
        const double complex turned = power > 0 ? error * conj(model[i]) / sqrt(power) : 0;
        const bool is_strong = power * count > s.model, is_weak = power * count < 0.1 * s.model;
        s.left += dg_power(error);
        s.left_squares += pow(dg_power(error), 2);
        s.model_squares += power * power;
        s.quadrature += pow(cimag(turned), 2);
        s.alike += creal(turned * conj(before));
        s.neighbours += sqrt(dg_power(turned) * dg_power(before));
        s.on_strong += is_strong * dg_power(error);
        s.strong_count += is_strong;
        s.on_weak += is_weak * dg_power(error);
        s.weak_model += is_weak * power;
        s.weak_count += is_weak;
        before = turned;
    }
    return s;
}

ob_status dg_study_remainder(const double *residual, const double *expected, dg_shape shape,
                             unsigned axes, double complex *const work[2], dg_remainder *remainder,
                             ob_error *error)
{
    OB_TRY(dg_analyse(residual, shape, axes, work[0], error));
    OB_TRY(dg_analyse(expected, shape, axes, work[1], error));
    const in_space samples = study_samples(residual, expected, shape);
    const in_modes s = study_modes(work[0], work[1], shape);
    const bool is_spatial = axes == DG_ALONG_BOTH;
    const double size = sqrt(s.left / s.model);
    const bool is_spread =
        s.left * s.left / s.left_squares > fmax(4, 0.1 * s.model * s.model / s.model_squares);
    const bool is_noise = size > LEAST_NOISE && size < MOST_NOISE && is_spread &&
                          s.alike < 0.5 * s.neighbours && (!is_spatial || samples.peak < 10);
    /* The passes of a transform leave a floor, raised where the waves are. A rounded spectrum
     * leaves the same share of every mode. */
    const double floor = s.on_weak / s.weak_count;
    const bool has_floor =
        floor * dg_count(shape) > 0.02 * s.left && s.on_weak > 10 * size * size * s.weak_model;
    const bool is_raised = s.on_strong / s.strong_count > (1.3 + 6 / sqrt(s.strong_count)) * floor;
    const bool is_even = size < MOST_MODE_ROUNDING && s.on_weak < 4 * size * size * s.weak_model;
    *remainder = (dg_remainder){
        .size = dg_summarise(residual, shape).deviation / dg_summarise(expected, shape).deviation,
        .is_at_border = is_spatial && samples.border_share > 0.9,
        .is_in_phase = s.quadrature < 0.1 * s.left,
        .is_noise = is_noise,
        .is_rounding = is_noise && (is_even || (has_floor && (is_raised || samples.growth > 2))),
    };
    return OB_OK;
}

bool dg_name_rounding(const dg_remainder *remainder, int channel, dg_result *result)
{
    if (!remainder->is_rounding &&
        !(remainder->is_noise && dg_has_fault(result, OB_FAULT_STORAGE_PRECISION)))
        return false;
    dg_weigh(dg_report(
                 result, OB_FAULT_STORAGE_PRECISION, 1U << channel, remainder->size,
                 dg_format(
                     "the values carry more rounding noise than the file's format explains, "
                     "as from fp16 or low precision in the spectrum or between the passes, or from "
                     "inexact twiddles")),
             remainder->size * remainder->size);
    return true;
}
