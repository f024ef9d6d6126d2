/* The whole frame on the host, round FFTW's transforms of lines. It goes a cascade at a time
 * through one set of arrays, which then stay in the cache where they can. */
#include "core/memory.h"
#include "peers/host_lines.h"
#include "sea/dispersion.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE_BYTES = 64 };

enum { MODES, RATES, FIELDS, BETWEEN, SCRATCH, BLOCK_COUNT };

typedef struct {
    peer_setup setup;
    void *blocks[BLOCK_COUNT];
    fftwf_plan along_y, along_x;
    const host_lines *lines;
} pipeline;

static int thread_count(const ob_sea *sea)
{
    return sea->device->info.compute_units;
}

static size_t scratch_floats(size_t n)
{
    return HOST_BLOCK * (2 * host_line_pitch(n) + OB_FIELD_COUNT * n);
}

static size_t field_bytes(const ob_sea *sea)
{
    return ob_sea_samples(sea) * ob_sea_stored_bytes(sea);
}

static size_t block_bytes(const ob_sea *sea, int block)
{
    const size_t n = (size_t)sea->params.n, columns = sea->params.cascades * n / 2;
    const size_t bytes[BLOCK_COUNT] = {
        [MODES] = columns * MODE_PARTS * n * sizeof(float),
        [RATES] = columns * (n / 2 + 1) * sizeof(uint64_t),
        [FIELDS] = ob_sea_field_slot(sea, sea->params.cascades, OB_HEIGHT) * field_bytes(sea),
        [BETWEEN] = n / HOST_BLOCK * ob_packed_transforms(sea) * host_tile_pitch(n) * sizeof(float),
        [SCRATCH] = thread_count(sea) * scratch_floats(n) * sizeof(float)};
    return bytes[block];
}

static size_t host_bytes(const ob_sea *sea)
{
    size_t total = 0;
    for (int block = 0; block < BLOCK_COUNT; block++)
        total += block_bytes(sea, block);
    return total;
}

static void *share_of(const ob_sea *sea, int block, int cascade)
{
    const pipeline *own = sea->peer_state;
    return (char *)own->blocks[block] + block_bytes(sea, block) / sea->params.cascades * cascade;
}

static void *field_of(const ob_sea *sea, int cascade, ob_field field)
{
    char *fields = share_of(sea, FIELDS, 0);
    return ob_sea_has_field(sea, field)
               ? fields + ob_sea_field_slot(sea, cascade, field) * field_bytes(sea)
               : NULL;
}

static host_scratch scratch_of(const ob_sea *sea, int thread)
{
    const size_t n = (size_t)sea->params.n, lines = HOST_BLOCK * host_line_pitch(n);
    float *own =
        (float *)((pipeline *)sea->peer_state)->blocks[SCRATCH] + thread * scratch_floats(n);
    return (host_scratch){own, own + lines, own + 2 * lines};
}

static void run_cascade(const ob_sea *sea, int index, int64_t ticks)
{
    const pipeline *own = sea->peer_state;
    const size_t n = (size_t)sea->params.n, live = (size_t)ob_live_columns(&sea->params, index);
    host_cascade cascade = {.size = n,
                            .live = live,
                            .modes = share_of(sea, MODES, index),
                            .rates = share_of(sea, RATES, index),
                            .gains = &sea->gains[index],
                            .listed = ob_packed_fields(sea),
                            .count = ob_packed_count(sea),
                            .along_y = own->along_y,
                            .along_x = own->along_x,
                            .between = own->blocks[BETWEEN],
                            .stores_halves = sea->config.run.storage == OB_STORAGE_FP16,
                            .streams_fields = peer_uses(sea, PEER_STREAMED_FIELDS),
                            .streams_between = peer_uses(sea, PEER_STREAMED_BETWEEN)};
    for (int field = 0; field < OB_FIELD_COUNT; field++)
        cascade.fields[field] = field_of(sea, index, field);
#pragma omp parallel num_threads(thread_count(sea))
    {
        const host_scratch scratch = scratch_of(sea, omp_get_thread_num());
#pragma omp for
        for (size_t column = 0; column < live; column++)
            own->lines->column(&cascade, &scratch, column, ticks);
        memset(scratch.spectra, 0, n * HOST_BLOCK * sizeof(fftwf_complex));
#pragma omp for nowait
        for (size_t y = 0; y < n; y += HOST_BLOCK)
            own->lines->rows(&cascade, &scratch, y);
    }
}

static ob_status enqueue(ob_sea *sea, int64_t ticks, ob_error *error)
{
    (void)error;
    for (int cascade = 0; cascade < sea->params.cascades; cascade++)
        run_cascade(sea, cascade, ticks);
    return OB_OK;
}

static ob_status finish(ob_sea *sea, ob_error *error)
{
    (void)sea;
    (void)error;
    return OB_OK;
}

static ob_status deliver(ob_sea *sea, int64_t ticks, ob_error *error)
{
    const pipeline *own = sea->peer_state;
    for (int block = FIELDS; block < BLOCK_COUNT; block++)
        memset(own->blocks[block], 0xff, block_bytes(sea, block));
    OB_TRY(enqueue(sea, ticks, error));
    return ob_buffer_write(sea->device, &sea->buffers[OB_FIELDS], 0, block_bytes(sea, FIELDS),
                           own->blocks[FIELDS], error);
}

static ob_status fetch(ob_sea *sea, ob_sea_buffer which, int cascade, const void **values,
                       ob_error *error)
{
    const size_t bytes = sea->buffers[which].bytes / (size_t)sea->params.cascades;
    const ob_buffer_region region = {.offset = cascade * bytes, .bytes = bytes};
    return ob_buffer_fetch(sea->device, &sea->buffers[which], region, values, error);
}

/* The sea keeps h0, the rates and the reaches by rows. */
static ob_status lay_out_by_columns(ob_sea *sea, int cascade, ob_error *error)
{
    const size_t size = (size_t)sea->params.n, half = size / 2;
    float *modes = share_of(sea, MODES, cascade);
    uint64_t *rates = share_of(sea, RATES, cascade);
    const void *values = NULL;
    OB_TRY(fetch(sea, OB_PAIRS, cascade, &values, error));
    for (size_t i = 0; i < half * size; i++) {
        const float *pair = (const float *)values + 4 * (i % size * half + i / size);
        float *mode = modes + i / size * MODE_PARTS * size + i % size;
        mode[SUM_RE * size] = pair[2] + pair[0];
        mode[SUM_IM * size] = pair[3] + pair[1];
        mode[GAP_RE * size] = pair[2] - pair[0];
        mode[GAP_IM * size] = pair[3] - pair[1];
    }
    OB_TRY(fetch(sea, OB_REACHES, cascade, &values, error));
    for (size_t n = 0; n < half; n++)
        for (size_t row = 0; row < size; row++)
            modes[(n * MODE_PARTS + REACH) * size + row] =
                ((const float *)values)[(row < half ? row : size - row) * half + n];
    OB_TRY(fetch(sea, OB_RATES, cascade, &values, error));
    for (size_t n = 0; n < half; n++)
        for (size_t m = 0; m <= half; m++)
            rates[n * (half + 1) + m] = ((const uint64_t *)values)[m * half + n];
    return OB_OK;
}

/* The same plans serve every method. That of the rows leaves their empty columns as they are. */
static ob_status plan(ob_sea *sea, ob_error *error)
{
    pipeline *own = sea->peer_state;
    if (own->along_y && own->along_x)
        return OB_OK;
    const host_scratch scratch = scratch_of(sea, 0);
    fftwf_complex *from = (fftwf_complex *)scratch.spectra, *to = (fftwf_complex *)scratch.samples;
    const int n = sea->params.n;
    own->along_y = fftwf_plan_dft_1d(n, from, to, FFTW_BACKWARD, FFTW_MEASURE | FFTW_DESTROY_INPUT);
    own->along_x = fftwf_plan_many_dft(1, &n, HOST_BLOCK, from, NULL, HOST_BLOCK, 1, to, NULL, 1,
                                       (int)host_line_pitch((size_t)n) / 2, FFTW_BACKWARD,
                                       FFTW_MEASURE | FFTW_PRESERVE_INPUT);
    if (!own->along_y || !own->along_x)
        return OB_FAIL(error, OB_DEVICE_FAILED, "FFTW could not plan the transforms");
    return OB_OK;
}

static const host_lines *fastest_lines(void)
{
#ifdef __x86_64__
    /* Every processor with these two has F16C. */
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return &host_lines_avx2;
#endif
    return &host_lines_portable;
}

static ob_status create(ob_sea *sea, ob_error *error)
{
    pipeline *own = NULL;
    OB_TRY(OB_ALLOCATE(own, 1, error));
    sea->peer_state = own;
    own->lines = fastest_lines();
    snprintf(own->setup.library, sizeof own->setup.library, "%s", fftwf_version);
    for (int block = 0; block < BLOCK_COUNT; block++) {
        if (posix_memalign(&own->blocks[block], CACHE_LINE_BYTES, block_bytes(sea, block)) != 0)
            return OB_FAIL(error, OB_NO_MEMORY,
                           "no memory for FFTW's arrays: lower --n or --cascades");
    }
    for (int cascade = 0; cascade < sea->params.cascades; cascade++)
        OB_TRY(lay_out_by_columns(sea, cascade, error));
    return peer_plan_fastest(sea, error);
}

static void destroy(ob_sea *sea)
{
    pipeline *own = sea->peer_state;
    fftwf_destroy_plan(own->along_y);
    fftwf_destroy_plan(own->along_x);
    for (int block = 0; block < BLOCK_COUNT; block++)
        free(own->blocks[block]);
    free(own);
}

static ob_status check(const ob_device *device, const ob_run *run, ob_error *error)
{
    if (device->info.is_gpu)
        return OB_FAIL(error, OB_BAD_INPUT, "it runs beside CPU devices only");
    if (run->precision != OB_FP32)
        return OB_FAIL(error, OB_BAD_INPUT, "it runs with --precision fp32 only");
    if (run->storage == OB_STORAGE_FP16 && fastest_lines() == &host_lines_portable)
        return OB_FAIL(error, OB_BAD_INPUT, "it stores fp16 only on a processor with AVX2");
    return OB_OK;
}

const peer fftw_peer = {
    .pipeline = {.name = "fftw",
                 .device_bytes = peer_no_bytes,
                 .host_bytes = host_bytes,
                 .create = create,
                 .destroy = destroy,
                 .enqueue = enqueue,
                 .finish = finish,
                 .deliver = deliver},
    .check = check,
    .plan = plan,
    .on_cpu = {PEER_OUT_OF_PLACE | PEER_PRUNED | PEER_BY_CASCADE,
               {PEER_STREAMED_FIELDS | PEER_STREAMED_BETWEEN}},
};
