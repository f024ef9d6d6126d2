#include "reference/sea/transform.h"

#include "core/memory.h"

#include <stdlib.h>

/* Columns are copied out a few at a time, since FFTW's estimated plans are slow on long strides.
 * The gap between the copies keeps them out of each other's cache sets. */
enum { BLOCK = 16, GAP = 4 };

static size_t worker_scratch_count(int n)
{
    return (size_t)(BLOCK + 1) * (n + GAP);
}

size_t ref_transform_bytes(int n)
{
    return ob_host_cores() * worker_scratch_count(n) * sizeof(double complex);
}

ob_status ref_transform_plan(int n, ref_transform *transform, ob_error *error)
{
    *transform = (ref_transform){.n = n, .workers = ob_host_cores()};
    OB_TRY(OB_ALLOCATE(transform->scratch, transform->workers * worker_scratch_count(n), error));
    double complex *in = transform->scratch, *out = in + n + GAP;
    transform->column = fftw_plan_dft_1d(n, in, out, FFTW_BACKWARD, FFTW_ESTIMATE);
    transform->row = fftw_plan_dft_c2r_1d(n, in, (double *)out, FFTW_ESTIMATE);
    if (!transform->column || !transform->row)
        return OB_FAIL(error, OB_NO_MEMORY, "FFTW cannot plan %d points: lower --n", n);
    return OB_OK;
}

void ref_transform_release(ref_transform *transform)
{
    fftw_destroy_plan(transform->column);
    fftw_destroy_plan(transform->row);
    free(transform->scratch);
}

/* Column i is copied to line i + 1 of the scratch, and transformed into line i. */
static void transform_block(const ref_transform *transform, double complex *block, int width,
                            double complex *scratch)
{
    const int n = transform->n, pitch = n / 2 + 1, line = n + GAP;
    for (int y = 0; y < n; y++)
        for (int i = 0; i < width; i++)
            scratch[(i + 1) * line + y] = block[y * pitch + i];
    for (int i = 0; i < width; i++)
        fftw_execute_dft(transform->column, scratch + (i + 1) * line, scratch + i * line);
    for (int y = 0; y < n; y++)
        for (int i = 0; i < width; i++)
            block[y * pitch + i] = scratch[i * line + y];
}

void ref_transform_y(ref_transform *transform, double complex *half, int columns)
{
    const int workers = transform->workers;
#pragma omp parallel for num_threads(workers)
    for (int worker = 0; worker < workers; worker++) {
        double complex *scratch = transform->scratch + worker * worker_scratch_count(transform->n);
        const int end = columns * (worker + 1) / workers;
        for (int first = columns * worker / workers; first < end; first += BLOCK)
            transform_block(transform, half + first, end - first < BLOCK ? end - first : BLOCK,
                            scratch);
    }
}

void ref_transform_x(const ref_transform *transform, double complex *half, double *samples)
{
    const int n = transform->n;
#pragma omp parallel for num_threads(transform->workers)
    for (int y = 0; y < n; y++)
        fftw_execute_dft_c2r(transform->row, half + y * (n / 2 + 1), samples + y * n);
}
