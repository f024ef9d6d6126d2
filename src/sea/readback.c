/* Results, from the device's layouts to plain host arrays. */
#include "core/complex.h"
#include "core/half.h"
#include "sea/internal.h"

#include <string.h>

cl_mem ob_sea_field_memory(const ob_sea *sea, int cascade, ob_field field, size_t *offset)
{
    *offset =
        ob_sea_field_slot(sea, cascade, field) * ob_sea_samples(sea) * ob_sea_stored_bytes(sea);
    return sea->buffers[OB_FIELDS].memory;
}

ob_status ob_sea_view_field(ob_sea *sea, int cascade, ob_field field, const void **samples,
                            ob_error *error)
{
    ob_buffer_region region = {.bytes = ob_sea_samples(sea) * ob_sea_stored_bytes(sea)};
    ob_sea_field_memory(sea, cascade, field, &region.offset);
    return ob_buffer_fetch(sea->device, &sea->buffers[OB_FIELDS], region, samples, error);
}

ob_status ob_sea_read_field(ob_sea *sea, int cascade, ob_field field, void *samples,
                            ob_error *error)
{
    const size_t count = ob_sea_samples(sea);
    const void *stored = NULL;
    OB_TRY(ob_sea_view_field(sea, cascade, field, &stored, error));
    if (sea->config.run.storage != OB_STORAGE_FP16) {
        memcpy(samples, stored, count * ob_sea_stored_bytes(sea));
        return OB_OK;
    }
#pragma omp parallel for if (sea->params.n >= 256)
    for (size_t i = 0; i < count; i++)
        ((float *)samples)[i] = ob_half_to_float(((const uint16_t *)stored)[i]);
    return OB_OK;
}

ob_status ob_sea_write_field(ob_sea *sea, int cascade, ob_field field, const double *samples,
                             ob_error *error)
{
    const size_t count = ob_sea_samples(sea);
    return ob_buffer_write_reals(sea->device, &sea->buffers[OB_FIELDS],
                                 ob_sea_field_slot(sea, cascade, field) * count, count, samples,
                                 ob_sea_is_double(sea), error);
}

ob_status ob_sea_read_h0(ob_sea *sea, int cascade, double complex *h0, ob_error *error)
{
    const size_t bytes = 2 * ob_sea_samples(sea) * ob_sea_real_bytes(sea);
    const void *pairs = NULL;
    OB_TRY(ob_buffer_fetch(sea->device, &sea->buffers[OB_PAIRS],
                           (ob_buffer_region){.offset = cascade * bytes, .bytes = bytes}, &pairs,
                           error));
    const int size = sea->params.n, half = size / 2;
    const bool is_double = ob_sea_is_double(sea);
#pragma omp parallel for if (size >= 256)
    for (int m = -half; m < half; m++) {
        double complex *row = h0 + (size_t)(m + half) * size + half;
        row[-half] = 0; /* the Nyquist column is not stored */
        for (int n = 0; n < half; n++) {
            const size_t own = 4 * ob_sea_slot(sea, size, n, m & (size - 1));
            const size_t mirror = 4 * ob_sea_slot(sea, size, n, -m & (size - 1)) + 2;
            row[-n] = CMPLX(ob_real_at(pairs, mirror, is_double),
                            -ob_real_at(pairs, mirror + 1, is_double));
            row[n] =
                CMPLX(ob_real_at(pairs, own, is_double), ob_real_at(pairs, own + 1, is_double));
        }
    }
    return OB_OK;
}

ob_status ob_sea_read_variance(ob_sea *sea, int cascade, double *variance, ob_error *error)
{
    const size_t count = ob_sea_samples(sea), bytes = count * ob_sea_real_bytes(sea);
    const void *values = NULL;
    OB_TRY(ob_buffer_fetch(sea->device, &sea->buffers[OB_VARIANCE],
                           (ob_buffer_region){.offset = cascade * bytes, .bytes = bytes}, &values,
                           error));
    for (size_t i = 0; i < count; i++)
        variance[i] = ob_real_at(values, i, ob_sea_is_double(sea));
    return OB_OK;
}
