/* The whole frame on the host, round FFTW's threaded transforms. It goes a cascade at a time
 * through one set of packed arrays, which then stay in the cache where they can. */
#include "core/clock.h"
#include "core/memory.h"
#include "peers/host_rows.h"

#include <fftw3.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A cache line after each row keeps a column from falling into one cache set. */
enum { LINE_BYTES = 64, ROW_PADDING = LINE_BYTES / sizeof(float), TRIALS = 5 };

enum { PAIRS, RATES, REACHES, FIELDS, SPECTRA, SPARE, BLOCK_COUNT };
enum { OUT_OF_PLACE, IN_PLACE, PLACEMENT_COUNT };

typedef struct {
    void *blocks[BLOCK_COUNT];
    fftwf_plan plans[PLACEMENT_COUNT];
    int placement, threads;
    const host_rows *rows;
} pipeline;

static size_t row_pitch(size_t n)
{
    return 2 * n + ROW_PADDING;
}

static size_t block_bytes(const ob_sea_params *params, int block)
{
    const size_t n = (size_t)params->n, samples = params->cascades * n * n,
                 modes = params->cascades * (n / 2) * (n / 2 + 1),
                 packed = PEER_PACKED_ARRAYS * n * row_pitch(n) * sizeof(float);
    const size_t bytes[BLOCK_COUNT] = {[PAIRS] = 2 * samples * sizeof(float),
                                       [RATES] = modes * sizeof(uint64_t),
                                       [REACHES] = modes * sizeof(float),
                                       [FIELDS] = OB_FIELD_COUNT * samples * sizeof(float),
                                       [SPECTRA] = packed,
                                       [SPARE] = packed};
    return bytes[block];
}

static size_t host_bytes(const ob_sea_params *params)
{
    size_t total = 0;
    for (int block = 0; block < BLOCK_COUNT; block++)
        total += block_bytes(params, block);
    return total;
}

static void *share_of(const ob_sea *sea, int block, int cascade)
{
    const pipeline *own = sea->peer_state;
    return (char *)own->blocks[block] +
           block_bytes(&sea->params, block) / sea->params.cascades * cascade;
}

static void *destination(const pipeline *own)
{
    return own->blocks[own->placement == IN_PLACE ? SPECTRA : SPARE];
}

static void run_cascade(const ob_sea *sea, int index, int64_t ticks)
{
    const pipeline *own = sea->peer_state;
    const size_t n = (size_t)sea->params.n;
    const host_cascade cascade = {.size = n,
                                  .pitch = row_pitch(n),
                                  .array = n * row_pitch(n),
                                  .pairs = share_of(sea, PAIRS, index),
                                  .reaches = share_of(sea, REACHES, index),
                                  .rates = share_of(sea, RATES, index),
                                  .gains = &sea->gains[index],
                                  .spectra = own->blocks[SPECTRA],
                                  .transformed = destination(own),
                                  .fields = share_of(sea, FIELDS, index)};
#pragma omp parallel for num_threads(own->threads)
    for (size_t m = 0; m <= n / 2; m++)
        own->rows->evolve(&cascade, m, ticks);
    fftwf_execute(own->plans[own->placement]);
#pragma omp parallel for num_threads(own->threads)
    for (size_t y = 0; y < n; y++)
        own->rows->assemble(&cascade, y);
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
    for (int block = FIELDS; block <= SPARE; block++)
        memset(own->blocks[block], 0xff, block_bytes(&sea->params, block));
    OB_TRY(enqueue(sea, ticks, error));
    return ob_buffer_write(sea->device, &sea->buffers[OB_FIELDS], 0,
                           block_bytes(&sea->params, FIELDS), own->blocks[FIELDS], error);
}

static ob_status fill_blocks(ob_sea *sea, ob_error *error)
{
    static const ob_sea_buffer sources[] = {
        [PAIRS] = OB_PAIRS, [RATES] = OB_RATES, [REACHES] = OB_REACHES};
    pipeline *own = sea->peer_state;
    for (int block = 0; block < BLOCK_COUNT; block++) {
        const size_t bytes = block_bytes(&sea->params, block);
        if (posix_memalign(&own->blocks[block], LINE_BYTES, bytes) != 0)
            return OB_FAIL(error, OB_NO_MEMORY,
                           "no memory for FFTW's arrays: lower --n or --cascades");
        if (block < OB_COUNT(sources))
            OB_TRY(ob_buffer_read(sea->device, &sea->buffers[sources[block]], 0, bytes,
                                  own->blocks[block], error));
    }
    return OB_OK;
}

static ob_status plan_both(ob_sea *sea, ob_error *error)
{
    pipeline *own = sea->peer_state;
    if (!fftwf_init_threads())
        return OB_FAIL(error, OB_DEVICE_FAILED, "FFTW could not start its threads");
    fftwf_plan_with_nthreads(own->threads);
    const int n = sea->params.n, size[] = {n, n}, padded[] = {n, (int)row_pitch(n) / 2};
    for (int placement = 0; placement < PLACEMENT_COUNT; placement++) {
        own->placement = placement;
        own->plans[placement] =
            fftwf_plan_many_dft(2, size, PEER_PACKED_ARRAYS, own->blocks[SPECTRA], padded, 1,
                                n * padded[1], destination(own), padded, 1, n * padded[1],
                                FFTW_BACKWARD, FFTW_MEASURE | FFTW_DESTROY_INPUT);
        if (!own->plans[placement])
            return OB_FAIL(error, OB_DEVICE_FAILED, "FFTW could not plan the transforms");
    }
    return OB_OK;
}

/* Judged on a whole cascade, since a second set of arrays also takes cache from the other steps. */
static void choose_placement(ob_sea *sea)
{
    pipeline *own = sea->peer_state;
    double least[PLACEMENT_COUNT] = {INFINITY, INFINITY};
    for (int trial = 0; trial < PLACEMENT_COUNT * TRIALS; trial++) {
        own->placement = trial % PLACEMENT_COUNT;
        const double start = ob_clock_seconds();
        run_cascade(sea, 0, trial);
        least[own->placement] = fmin(least[own->placement], ob_clock_seconds() - start);
    }
    own->placement = least[IN_PLACE] < least[OUT_OF_PLACE] ? IN_PLACE : OUT_OF_PLACE;
}

static const host_rows *fastest_rows(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return &host_rows_avx2;
#endif
    return &host_rows_portable;
}

static ob_status create(ob_sea *sea, ob_error *error)
{
    pipeline *own = NULL;
    OB_TRY(OB_ALLOCATE(own, 1, error));
    sea->peer_state = own;
    own->threads = sea->device->info.compute_units;
    own->rows = fastest_rows();
    OB_TRY(fill_blocks(sea, error));
    const double start = ob_clock_seconds();
    OB_TRY(plan_both(sea, error));
    choose_placement(sea);
    sea->device->build_seconds += ob_clock_seconds() - start;
    return OB_OK;
}

static void destroy(ob_sea *sea)
{
    pipeline *own = sea->peer_state;
    for (int placement = 0; placement < PLACEMENT_COUNT; placement++)
        if (own->plans[placement])
            fftwf_destroy_plan(own->plans[placement]);
    for (int block = 0; block < BLOCK_COUNT; block++)
        free(own->blocks[block]);
    free(own);
}

static ob_status check(const ob_device *device, const ob_run *run, ob_error *error)
{
    if (device->info.is_gpu)
        return OB_FAIL(error, OB_BAD_INPUT, "it runs beside CPU devices only");
    if (run->precision != OB_FP32 || run->storage != OB_STORAGE_NATIVE)
        return OB_FAIL(error, OB_BAD_INPUT, "it computes and stores in fp32 only");
    return OB_OK;
}

static const char *variant(const ob_sea *sea)
{
    const pipeline *own = sea->peer_state;
    return own->placement == IN_PLACE ? "C2C in place" : "C2C out of place";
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
    .variant = variant,
};
