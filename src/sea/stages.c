#include "sea/stages.h"

#include "core/complex.h"
#include "core/half.h"
#include "sea/internal.h"
#include "sea/peer.h"

#include <string.h>

ob_status ob_sea_read_noise(ob_sea *sea, int cascade, uint32_t *words, ob_error *error)
{
    const size_t bytes = ob_sea_samples(sea) * 2 * sizeof *words;
    OB_TRY(ob_buffer_poison(sea->device, &sea->buffers[OB_WORK], cascade * bytes, bytes, error));
    OB_TRY(ob_state_draw_noise(sea, error));
    return ob_buffer_read(sea->device, &sea->buffers[OB_WORK], cascade * bytes, bytes, words,
                          error);
}

static ob_status poison_cascade(ob_sea *sea, ob_sea_buffer which, int cascade, ob_error *error)
{
    const size_t bytes =
        which == OB_WORK && ob_sea_is_fused(sea)
            ? ob_sea_samples(sea) * sea->pairing.plane_count * ob_sea_plane_real_bytes(sea)
            : sea->buffers[which].bytes / (size_t)sea->params.cascades;
    return ob_buffer_poison(sea->device, &sea->buffers[which], cascade * bytes, bytes, error);
}

ob_status ob_sea_run_poisoned(ob_sea *sea, int cascade, int64_t ticks, ob_error *error)
{
    OB_TRY(poison_cascade(sea, OB_WORK, cascade, error));
    OB_TRY(poison_cascade(sea, OB_FIELDS, cascade, error));
    for (int spare = OB_SPARE; spare <= OB_OTHER_SPARE; spare++)
        OB_TRY(ob_buffer_poison(sea->device, &sea->buffers[spare], 0, sea->buffers[spare].bytes,
                                error));
    OB_TRY(sea->config.peer ? sea->config.peer->deliver(sea, ticks, error)
                            : ob_sea_enqueue_frame(sea, ticks, error));
    return ob_device_finish(sea->device, error);
}

bool ob_sea_has_spectra(const ob_sea *sea)
{
    return !sea->config.peer && !sea->config.is_direct && !ob_sea_is_fused(sea);
}

bool ob_sea_has_spectrum(const ob_sea *sea, ob_field field)
{
    return ob_sea_has_spectra(sea) && field != OB_JACOBIAN && ob_sea_has_field(sea, field);
}

ob_status ob_sea_evolve_poisoned(ob_sea *sea, int cascade, int64_t ticks, ob_error *error)
{
    OB_TRY(poison_cascade(sea, OB_WORK, cascade, error));
    return ob_launch_enqueue(sea->device, &sea->frame, 0, sea->evolve_launches, ticks, error);
}

/* The packed array that holds the field, and whether the field is its imaginary part. */
static ob_status fetch_packed(ob_sea *sea, int cascade, ob_field field, const void **array,
                              int *is_second, ob_error *error)
{
    int place = 0;
    while (ob_packed_fields(sea)[place] != (int)field)
        place++;
    *is_second = place % 2;
    const size_t bytes = 2 * ob_sea_samples(sea) * ob_sea_real_bytes(sea);
    const ob_buffer_region region = {
        .offset = (cascade * ob_packed_transforms(sea) + place / 2) * bytes, .bytes = bytes};
    return ob_buffer_fetch(sea->device, &sea->buffers[OB_WORK], region, array, error);
}

ob_status ob_sea_read_spectrum(ob_sea *sea, int cascade, ob_field field, double complex *half,
                               ob_error *error)
{
    const void *packed = NULL;
    int is_second = 0;
    OB_TRY(fetch_packed(sea, cascade, field, &packed, &is_second, error));
    const size_t size = (size_t)sea->params.n, columns = size / 2 + 1;
    const bool is_double = ob_sea_is_double(sea);
    const double gain = sea->gains[cascade].out[field] / 2;
    /* With Z = F + i G, the conjugate of Z(-k) is F - i G. */
#pragma omp parallel for if (size >= 256)
    for (size_t m = 0; m < size; m++) {
        for (size_t n = 0; n < columns; n++) {
            const size_t own = 2 * (m * size + n),
                         mirror = 2 * ((-m & (size - 1)) * size + (-n & (size - 1)));
            const double a = ob_real_at(packed, own, is_double),
                         b = ob_real_at(packed, own + 1, is_double);
            const double c = ob_real_at(packed, mirror, is_double),
                         d = ob_real_at(packed, mirror + 1, is_double);
            half[m * columns + n] = gain * (is_second ? CMPLX(b + d, c - a) : CMPLX(a + c, b - d));
        }
    }
    return OB_OK;
}

ob_status ob_sea_read_transformed(ob_sea *sea, int cascade, ob_field field, double *samples,
                                  ob_error *error)
{
    const void *packed = NULL;
    int is_second = 0;
    OB_TRY(fetch_packed(sea, cascade, field, &packed, &is_second, error));
    const size_t count = ob_sea_samples(sea);
    const bool is_double = ob_sea_is_double(sea);
    const double gain = sea->gains[cascade].out[field];
#pragma omp parallel for if (sea->params.n >= 256)
    for (size_t i = 0; i < count; i++)
        samples[i] = gain * ob_real_at(packed, 2 * i + is_second, is_double);
    return OB_OK;
}

/* The pair whose planes hold the field's own spectrum, or NULL. */
static const field_pair *pair_holding(const ob_sea *sea, ob_field field)
{
    for (int i = 0; i < sea->pairing.pair_count; i++) {
        const field_pair *pair = &sea->pairing.pairs[i];
        const int base = ob_pair_base(pair);
        if (base == NO_FIELD ? pair->even_field == (int)field || pair->odd_field == (int)field
                             : base == (int)field)
            return pair;
    }
    return NULL;
}

bool ob_sea_has_after_y(const ob_sea *sea, ob_field field)
{
    return ob_sea_is_fused(sea) && pair_holding(sea, field);
}

static double plane_value(const ob_sea *sea, const void *values, size_t index)
{
    if (sea->config.run.intermediate == OB_STORAGE_FP16)
        return ob_half_to_float(((const uint16_t *)values)[index]);
    return ob_real_at(values, index, ob_sea_is_double(sea));
}

static ob_status add_plane(ob_sea *sea, int cascade, int plane, double complex factor,
                           double complex *half, ob_error *error)
{
    const size_t size = (size_t)sea->params.n, tile = (size_t)sea->config.tuning.tile;
    const size_t run = size * tile, run_bytes = run * ob_sea_plane_real_bytes(sea),
                 runs = size / tile, planes = (size_t)sea->pairing.plane_count;
    const ob_buffer_region region = {(cascade * runs * planes + plane) * run_bytes, run_bytes, runs,
                                     planes * run_bytes};
    const void *values = NULL;
    OB_TRY(ob_buffer_fetch(sea->device, &sea->buffers[OB_WORK], region, &values, error));
    const bool parts_apart = sea->config.run.shape == OB_SHAPE_CPU;
    const size_t live = (size_t)sea->live_columns[cascade];
#pragma omp parallel for if (size >= 256)
    for (size_t y = 0; y < size; y++) {
        const size_t first = y / tile * run + y % tile * (parts_apart ? 1 : 2);
        for (size_t n = 0; n < live; n++) {
            const size_t at = first + n * 2 * tile;
            half[y * (size / 2 + 1) + n] +=
                factor * CMPLX(plane_value(sea, values, at),
                               plane_value(sea, values, at + (parts_apart ? tile : 1)));
        }
    }
    return OB_OK;
}

ob_status ob_sea_read_after_y(ob_sea *sea, int cascade, ob_field field, double complex *half,
                              ob_error *error)
{
    const field_pair *pair = pair_holding(sea, field);
    const fused_terms terms = ob_fused_terms(sea, cascade);
    const ob_field_gains *gains = &sea->gains[cascade];
    const double complex spectrum_over_weight =
        gains->out[field] * gains->in[field] * (pair->odd_field == (int)field ? I : 1);
    const int planes = pair->west_plane - pair->east_plane + 1;
    memset(half, 0, (size_t)sea->params.n * (sea->params.n / 2 + 1) * sizeof *half);
    for (int plane = pair->east_plane; plane <= pair->west_plane; plane++)
        if (terms.shares[plane][field] != 0)
            OB_TRY(add_plane(sea, cascade, plane,
                             spectrum_over_weight / (planes * terms.shares[plane][field]), half,
                             error));
    return OB_OK;
}
