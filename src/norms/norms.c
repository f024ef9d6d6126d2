#include "norms/norms.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

/* A fixed partition, so that the sums do not depend on the number of threads. */
enum { PARTS = 16, BLOCK = 512, PARALLEL_FROM = 1 << 16 };

typedef struct {
    double squares, error_squares, largest_square, worst_square;
    size_t worst;
} tally;

static const struct {
    double epsilon, smallest_normal;
} formats[] = {
    [OB_FORMAT_FP16] = {0x1p-10, 0x1p-14},
    [OB_FORMAT_FP32] = {0x1p-23, 0x1p-126},
    [OB_FORMAT_FP64] = {0x1p-52, 0x1p-1022},
};

static inline double ulp(double value, ob_format format)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bits &= UINT64_C(0x7ff) << 52;
    double power = 0;
    memcpy(&power, &bits, sizeof power);
    const double least = formats[format].smallest_normal;
    return (power > least ? power : least) * formats[format].epsilon;
}

static double actual_at(const ob_comparison *c, size_t i)
{
    return c->actual_is_double ? ((const double *)c->actual)[i] : ((const float *)c->actual)[i];
}

/* Squared errors and squared expected magnitudes of one block of samples. */
static void square_block(const ob_comparison *c, size_t first, size_t count, double *errors,
                         double *sizes)
{
    const size_t width = c->is_complex ? 2 : 1, start = first * width, numbers = count * width;
    const double *expected = c->expected + start;
    if (c->actual_is_double) {
        memcpy(errors, (const double *)c->actual + start, numbers * sizeof *errors);
    } else {
        const float *actual = (const float *)c->actual + start;
#pragma omp simd
        for (size_t i = 0; i < numbers; i++)
            errors[i] = actual[i];
    }
    if (c->forgive_rounding) {
        for (size_t i = 0; i < numbers; i++) {
            /* The expected value was rounded too, which counts where the other is a double. */
            const double rounding = ulp(expected[i], c->storage) + ulp(expected[i], OB_FORMAT_FP64);
            const double excess = fabs(errors[i] - expected[i]) - rounding / 2;
            /* The last term keeps a NaN or an infinity from being forgiven. */
            errors[i] = (excess > 0 ? excess : 0) + 0 * excess;
        }
    } else {
#pragma omp simd
        for (size_t i = 0; i < numbers; i++)
            errors[i] -= expected[i];
    }
    const double rest = c->rest_value;
#pragma omp simd
    for (size_t i = 0; i < numbers; i++) {
        errors[i] *= errors[i];
        sizes[i] = (expected[i] - rest) * (expected[i] - rest);
    }
    for (size_t i = 0; c->is_complex && i < count; i++) {
        errors[i] = errors[2 * i] + errors[2 * i + 1];
        sizes[i] = sizes[2 * i] + sizes[2 * i + 1];
    }
}

static tally tally_range(const ob_comparison *c, size_t first, size_t end)
{
    tally sum = {.worst = first};
    double errors[2 * BLOCK] = {0}, sizes[2 * BLOCK] = {0};
    for (; first < end; first += BLOCK) {
        const size_t count = end - first < BLOCK ? end - first : BLOCK;
        square_block(c, first, count, errors, sizes);
        double squares = 0, error_squares = 0, largest = sum.largest_square, worst = 0;
#pragma omp simd reduction(+ : squares, error_squares) reduction(max : largest, worst)
        for (size_t i = 0; i < count; i++) {
            squares += sizes[i];
            error_squares += errors[i];
            largest = sizes[i] > largest ? sizes[i] : largest;
            worst = errors[i] > worst ? errors[i] : worst;
        }
        sum.squares += squares;
        sum.error_squares += error_squares;
        sum.largest_square = largest;
        if (worst <= sum.worst_square && isfinite(error_squares))
            continue;
        for (size_t i = 0; i < count; i++) {
            const double error = isfinite(errors[i]) ? errors[i] : INFINITY;
            if (error > sum.worst_square) {
                sum.worst_square = error;
                sum.worst = first + i;
            }
        }
    }
    return sum;
}

ob_norms ob_measure(const ob_comparison *comparison)
{
    const size_t count = comparison->count;
    tally parts[PARTS];
#pragma omp parallel for if (count >= PARALLEL_FROM)
    for (size_t part = 0; part < PARTS; part++)
        parts[part] = tally_range(comparison, count * part / PARTS, count * (part + 1) / PARTS);

    tally sum = {0};
    for (int part = 0; part < PARTS; part++) {
        sum.squares += parts[part].squares;
        sum.error_squares += parts[part].error_squares;
        sum.largest_square = fmax(sum.largest_square, parts[part].largest_square);
        if (parts[part].worst_square > sum.worst_square) {
            sum.worst_square = parts[part].worst_square;
            sum.worst = parts[part].worst;
        }
    }
    const bool comparable = count > 0 && isfinite(sum.error_squares) && isfinite(sum.squares);
    ob_norms norms = {
        .rms = sqrt(sum.squares / (double)count),
        .largest = sqrt(sum.largest_square),
        .rms_error = comparable ? sqrt(sum.error_squares / (double)count) : NAN,
        .max_error = comparable ? sqrt(sum.worst_square) : NAN,
        .worst = sum.worst,
        .forgiven =
            comparison->forgive_rounding ? ulp(comparison->rest_value, comparison->storage) / 2 : 0,
        .is_complex = comparison->is_complex,
        .storage = comparison->storage,
    };
    const size_t width = comparison->is_complex ? 2 : 1;
    for (size_t i = 0; count > 0 && i < width; i++) {
        norms.worst_actual[i] = actual_at(comparison, sum.worst * width + i);
        norms.worst_expected[i] = comparison->expected[sum.worst * width + i];
    }
    return norms;
}

/* No error on a field of zeros is no error; any other is infinite. */
static double relative(double error, double scale)
{
    return error == 0 ? 0 : error / scale;
}

ob_verdict ob_judge(const ob_norms *norms, const ob_tolerance *tolerance, double overall_rms)
{
    const double least = fmax(tolerance->rms_floor, tolerance->share_floor * overall_rms);
    const double rms = fmax(norms->rms, least);
    const double scale = norms->is_complex ? fmax(norms->largest, least) : rms;
    ob_verdict verdict = {
        .rel_l2 = relative(norms->rms_error, rms),
        .max_over_rms = relative(norms->max_error, scale),
        .max_ulp = relative(norms->max_error, ulp(scale, norms->storage)),
    };
    verdict.pass =
        verdict.rel_l2 <= tolerance->rel_l2 && verdict.max_over_rms <= tolerance->max_over_rms;
    return verdict;
}
