#include "diagnose/plane.h"

#include "core/memory.h"

#include <fftw3.h>

enum { BLOCK = 8 };

static void transpose(double complex *plane, int n)
{
#pragma omp parallel for schedule(dynamic) num_threads(ob_host_cores()) if (n > DG_SMALL_N)
    for (int top = 0; top < n; top += BLOCK)
        for (int x = top; x < n; x++)
            for (int y = top; y < top + BLOCK && y < x; y++) {
                const double complex held = plane[y * n + x];
                plane[y * n + x] = plane[x * n + y];
                plane[x * n + y] = held;
            }
}

static ob_status transform_lines(double complex *plane, int length, int stride, int count,
                                 int spacing, int sign, ob_error *error)
{
    fftw_plan line = fftw_plan_many_dft(1, &length, 1, plane, NULL, stride, 0, plane, NULL, stride,
                                        0, sign, FFTW_ESTIMATE);
    if (!line)
        return OB_FAIL(error, OB_NO_MEMORY, "FFTW cannot plan a transform of %d samples", length);
#pragma omp parallel for num_threads(ob_host_cores()) if (length > DG_SMALL_N)
    for (int i = 0; i < count; i++)
        fftw_execute_dft(line, plane + i * spacing, plane + i * spacing);
    fftw_destroy_plan(line);
    return OB_OK;
}

ob_status dg_transform(double complex *plane, dg_shape shape, unsigned axes, int sign,
                       ob_error *error)
{
    const int n = shape.nx;
    if (axes & DG_ALONG_X)
        OB_TRY(transform_lines(plane, n, 1, shape.ny, n, sign, error));
    if (!(axes & DG_ALONG_Y))
        return OB_OK;
    if (shape.ny != n)
        return transform_lines(plane, shape.ny, n, n, 1, sign, error);
    transpose(plane, n);
    OB_TRY(transform_lines(plane, n, 1, n, n, sign, error));
    transpose(plane, n);
    return OB_OK;
}

ob_status dg_analyse(const double *samples, dg_shape shape, unsigned axes, double complex *modes,
                     ob_error *error)
{
    const double scale =
        1.0 / (axes & DG_ALONG_X ? shape.nx : 1) / (axes & DG_ALONG_Y ? shape.ny : 1);
    const double mean = dg_summarise(samples, shape).mean;
    for (int i = 0; i < dg_count(shape); i++)
        modes[i] = scale * (isfinite(samples[i]) ? samples[i] : mean);
    return dg_transform(modes, shape, axes, DG_FORWARD, error);
}

dg_summary dg_summarise(const double *samples, dg_shape shape)
{
    dg_summary summary = {.low = INFINITY, .high = -INFINITY};
    double origin = NAN, sum = 0, squares = 0;
    for (int i = 0; i < dg_count(shape); i++) {
        const double value = samples[i];
        if (!isfinite(value)) {
            if (summary.non_finite++ == 0)
                summary.first_non_finite = i;
            continue;
        }
        origin = isnan(origin) ? value : origin;
        sum += value - origin;
        squares += (value - origin) * (value - origin);
        summary.low = value < summary.low ? value : summary.low;
        summary.high = value > summary.high ? value : summary.high;
    }
    const double count = dg_count(shape) - (double)summary.non_finite;
    if (count > 0) {
        summary.mean = origin + sum / count;
        summary.deviation = sqrt(fmax(0, squares / count - sum * sum / (count * count)));
    }
    return summary;
}

void dg_regress(const double *data, const double *first, const double *second, dg_shape shape,
                double factors[2])
{
    double count = 0, sum[3] = {0}, product[2][3] = {{0}};
    for (int i = 0; i < dg_count(shape); i++) {
        const double terms[3] = {first[i], second ? second[i] : 0, data[i]};
        if (!isfinite(data[i]))
            continue;
        count++;
        for (int k = 0; k < 3; k++) {
            sum[k] += terms[k];
            product[0][k] += terms[0] * terms[k];
            product[1][k] += terms[1] * terms[k];
        }
    }
    for (int k = 0; k < 6; k++)
        product[k / 3][k % 3] -= sum[k / 3] * sum[k % 3] / count;
    const bool has_second = product[1][1] > 1e-20 * product[0][0];
    const double share = has_second ? product[0][1] / product[1][1] : 0;
    factors[0] = (product[0][2] - share * product[1][2]) / (product[0][0] - share * product[0][1]);
    factors[1] = has_second ? product[1][2] / product[1][1] - share * factors[0] : 0;
}

void dg_ranking_offer(dg_ranking *ranking, dg_mode mode, double strength)
{
    const bool full = ranking->count == ranking->capacity;
    if (!(strength > (full ? ranking->strength[ranking->count - 1] : 0)))
        return;
    int place = full ? ranking->count - 1 : ranking->count++;
    for (; place > 0 && ranking->strength[place - 1] < strength; place--) {
        ranking->strength[place] = ranking->strength[place - 1];
        ranking->modes[place] = ranking->modes[place - 1];
    }
    ranking->strength[place] = strength;
    ranking->modes[place] = mode;
}

int dg_octave(double radius)
{
    return (int)fmin(fmax(logb(radius * (1 + 1e-12)), 0), DG_OCTAVES - 1);
}

/* Golden section, down to 1e-9 of the interval. */
double dg_minimise(dg_objective *objective, void *context, double low, double high)
{
    const double part = (3 - sqrt(5)) / 2;
    double x = low + part * (high - low), best = objective(x, context);
    for (int i = 0; i < 44; i++) {
        const bool right = high - x > x - low;
        const double trial = x + part * ((right ? high : low) - x);
        const double value = objective(trial, context);
        if (value < best) {
            *(right ? &low : &high) = x;
            x = trial;
            best = value;
        } else {
            *(right ? &high : &low) = trial;
        }
    }
    return x;
}
