#include "sea/stages.h"

#include "core/complex.h"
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
    const size_t bytes = sea->buffers[which].bytes / (size_t)sea->params.cascades;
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

bool ob_sea_has_spectrum(const ob_sea *sea, ob_field field)
{
    return !sea->config.peer && !sea->config.is_direct && !ob_sea_is_fused(sea) &&
           field != OB_JACOBIAN && ob_sea_has_field(sea, field);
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

/* A field as a sum of the planes of kernels/sea/fused.cl. */
typedef struct {
    double shares[PLANE_COUNT];
    bool is_imaginary, is_times_n, has_gain;
} plane_mix;

static const plane_mix *mix_of(ob_field field)
{
    static const plane_mix height = {.shares = {[PLANE_HEIGHT] = 1}};
    static const plane_mix disp_x = {
        .shares = {[PLANE_REACH] = 1}, .is_imaginary = true, .is_times_n = true};
    static const plane_mix disp_yy = {.shares = {[PLANE_Y_EAST] = 0.5, [PLANE_Y_WEST] = 0.5},
                                      .has_gain = true};
    static const plane_mix slope_y = {.shares = {[PLANE_Y_EAST] = -0.5, [PLANE_Y_WEST] = 0.5},
                                      .is_imaginary = true,
                                      .has_gain = true};
    static const plane_mix disp_y = {.shares = {[PLANE_M_REACH] = 1}, .is_imaginary = true};
    static const plane_mix *const mixes[OB_FIELD_COUNT] = {
        [OB_HEIGHT] = &height,   [OB_DISP_X] = &disp_x, [OB_DISP_YY] = &disp_yy,
        [OB_SLOPE_Y] = &slope_y, [OB_DISP_Y] = &disp_y,
    };
    return mixes[field];
}

bool ob_sea_has_after_y(const ob_sea *sea, ob_field field)
{
    return ob_sea_is_fused(sea) && mix_of(field);
}

static ob_status add_plane(ob_sea *sea, int cascade, int plane, const plane_mix *mix, double factor,
                           double complex *half, ob_error *error)
{
    const size_t size = (size_t)sea->params.n, tile = (size_t)sea->config.tuning.tile;
    const size_t run = size * tile, run_bytes = run * ob_sea_real_bytes(sea), runs = size / tile;
    const ob_buffer_region region = {(cascade * runs * PLANE_COUNT + plane) * run_bytes, run_bytes,
                                     runs, PLANE_COUNT * run_bytes};
    const void *values = NULL;
    OB_TRY(ob_buffer_fetch(sea->device, &sea->buffers[OB_WORK], region, &values, error));
    const bool is_double = ob_sea_is_double(sea),
               parts_apart = sea->config.run.shape == OB_SHAPE_CPU;
    const size_t live = (size_t)sea->live_columns[cascade];
#pragma omp parallel for if (size >= 256)
    for (size_t y = 0; y < size; y++) {
        const size_t first = y / tile * run + y % tile * (parts_apart ? 1 : 2);
        for (size_t n = 0; n < live; n++) {
            const size_t at = first + n * 2 * tile;
            const double re = ob_real_at(values, at, is_double),
                         im = ob_real_at(values, at + (parts_apart ? tile : 1), is_double);
            half[y * (size / 2 + 1) + n] += factor * (mix->is_times_n ? (double)n : 1) *
                                            (mix->is_imaginary ? CMPLX(-im, re) : CMPLX(re, im));
        }
    }
    return OB_OK;
}

ob_status ob_sea_read_after_y(ob_sea *sea, int cascade, ob_field field, double complex *half,
                              ob_error *error)
{
    const plane_mix *mix = mix_of(field);
    const ob_field_gains *gains = &sea->gains[cascade];
    const double gain = gains->out[field] * (mix->has_gain ? 1 : gains->in[field]);
    memset(half, 0, (size_t)sea->params.n * (sea->params.n / 2 + 1) * sizeof *half);
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        if (mix->shares[plane] != 0)
            OB_TRY(add_plane(sea, cascade, plane, mix, gain * mix->shares[plane], half, error));
    return OB_OK;
}
