/* cuFFT's batched transforms alone. For verification their data comes from the evolve kernel and
 * goes to the assemble kernel, through the host and a packed array at a time. */
#include "core/clock.h"
#include "core/memory.h"
#include "peers/cuda_loader.h"
#include "peers/peers.h"
#include "sea/internal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TRIAL_SECONDS 0.005

enum { TRIALS = 5 };

typedef struct {
    const char *name;
    bool is_real, is_in_place;
} method;

static const method methods[] = {
    {"C2C out of place", false, false},
    {"C2C in place", false, true},
    {"C2R out of place", true, false},
    {"C2R in place", true, true},
};

typedef struct {
    const method *method;
    cufftHandle plan;
    bool has_plan;
    size_t n, arrays;
    CUdeviceptr input, output;
    void *pinned; /* host room for one packed array, or its two half spectra */
    size_t counted_bytes;
} transforms;

static size_t halves_bytes(size_t n)
{
    return 2 * n * (n / 2 + 1) * sizeof(float complex);
}

/* Input, output and the library's work area. */
static size_t device_bytes(const ob_sea_params *params)
{
    return 3 * halves_bytes(params->n) * PEER_PACKED_ARRAYS * params->cascades;
}

static size_t host_bytes(const ob_sea_params *params)
{
    return 2 * halves_bytes(params->n);
}

static size_t packed_bytes(const transforms *own)
{
    return own->n * own->n * sizeof(float complex);
}

/* With Z = F + i G, the conjugate of Z(-k) is F - i G. */
static void split_spectra(size_t size, const float complex *packed, float complex *halves)
{
    const size_t columns = size / 2 + 1;
#pragma omp parallel for if (size >= 256)
    for (size_t m = 0; m < size; m++) {
        for (size_t n = 0; n < columns; n++) {
            const float complex own = packed[m * size + n],
                                mirror =
                                    conjf(packed[(-m & (size - 1)) * size + (-n & (size - 1))]),
                                gap = own - mirror;
            halves[m * columns + n] = 0.5f * (own + mirror);
            halves[(size + m) * columns + n] = -0.5f * I * gap;
        }
    }
}

static void join_fields(size_t size, size_t pitch, const float *fields, float complex *packed)
{
#pragma omp parallel for if (size >= 256)
    for (size_t y = 0; y < size; y++)
        for (size_t x = 0; x < size; x++)
            packed[y * size + x] = fields[y * pitch + x] + I * fields[(size + y) * pitch + x];
}

static ob_status finish(ob_sea *sea, ob_error *error)
{
    (void)sea;
    return cuda_check(cuda.cuStreamSynchronize(NULL), "waiting for cuFFT", error);
}

static ob_status feed(ob_sea *sea, int64_t ticks, ob_error *error)
{
    const transforms *own = sea->peer_state;
    const size_t bytes = own->method->is_real ? halves_bytes(own->n) : packed_bytes(own);
    OB_TRY(peer_evolve(sea, ticks, error));
    for (size_t i = 0; i < own->arrays; i++) {
        const ob_buffer_region region = {.offset = i * packed_bytes(own),
                                         .bytes = packed_bytes(own)};
        const void *packed = NULL;
        OB_TRY(ob_buffer_fetch(sea->device, &sea->buffers[OB_WORK], region, &packed, error));
        if (own->method->is_real)
            split_spectra(own->n, packed, own->pinned);
        else
            memcpy(own->pinned, packed, bytes);
        OB_TRY(cuda_check(cuda.cuMemcpyHtoD(own->input + i * bytes, own->pinned, bytes),
                          "copying spectra to CUDA", error));
    }
    OB_TRY(cuda_check(cuda.cuMemsetD8(own->output, 0xff, own->arrays * halves_bytes(own->n)),
                      "poisoning cuFFT's output", error));
    return finish(sea, error);
}

static CUdeviceptr destination(const transforms *own)
{
    return own->method->is_in_place ? own->input : own->output;
}

/* The driver's addresses are integers, and cuFFT's are pointers. */
static void *as_pointer(CUdeviceptr address)
{
    return (union {
               CUdeviceptr address;
               void *pointer;
           }){address}
        .pointer;
}

static ob_status enqueue(ob_sea *sea, int64_t ticks, ob_error *error)
{
    (void)ticks;
    const transforms *own = sea->peer_state;
    void *from = as_pointer(own->input), *to = as_pointer(destination(own));
    return cufft_check(own->method->is_real ? cuda.cufftExecC2R(own->plan, from, to)
                                            : cuda.cufftExecC2C(own->plan, from, to, CUFFT_INVERSE),
                       "running cuFFT", error);
}

static ob_status collect(ob_sea *sea, float complex *joined, ob_error *error)
{
    const transforms *own = sea->peer_state;
    const bool is_real = own->method->is_real;
    const size_t pitch = own->n + (is_real && own->method->is_in_place ? 2 : 0),
                 bytes = 2 * own->n * pitch * sizeof(float);
    for (size_t i = 0; i < own->arrays; i++) {
        OB_TRY(cuda_check(cuda.cuMemcpyDtoH(own->pinned, destination(own) + i * bytes, bytes),
                          "copying fields from CUDA", error));
        if (is_real)
            join_fields(own->n, pitch, own->pinned, joined);
        OB_TRY(ob_buffer_write(sea->device, &sea->buffers[OB_WORK], i * packed_bytes(own),
                               packed_bytes(own), is_real ? joined : own->pinned, error));
    }
    return peer_assemble(sea, error);
}

static ob_status deliver(ob_sea *sea, int64_t ticks, ob_error *error)
{
    OB_TRY(feed(sea, ticks, error));
    OB_TRY(enqueue(sea, ticks, error));
    OB_TRY(finish(sea, error));
    float complex *joined = NULL;
    OB_TRY(OB_ALLOCATE(joined, ob_sea_samples(sea), error));
    const ob_status status = collect(sea, joined, error);
    free(joined);
    return status;
}

static void drop_plan(transforms *own)
{
    if (own->has_plan)
        cuda.cufftDestroy(own->plan);
    own->has_plan = false;
}

static ob_status plan(transforms *own, const method *chosen, ob_error *error)
{
    drop_plan(own);
    own->method = chosen;
    OB_TRY(cufft_check(cuda.cufftCreate(&own->plan), "starting cuFFT", error));
    own->has_plan = true;
    long long size[] = {(long long)own->n, (long long)own->n};
    const long long batch = (long long)own->arrays * (chosen->is_real ? 2 : 1);
    size_t work_bytes = 0;
    /* The basic layout, in which real rows are padded only when the transform is in place. */
    return cufft_check(cuda.cufftMakePlanMany64(own->plan, 2, size, NULL, 1, 0, NULL, 1, 0,
                                                chosen->is_real ? CUFFT_C2R : CUFFT_C2C, batch,
                                                &work_bytes),
                       "planning cuFFT's transforms", error);
}

/* The least time a frame, over a few batches that are long enough to hide the wait. */
static ob_status try_method(ob_sea *sea, const method *tried, double *least, ob_error *error)
{
    OB_TRY(plan(sea->peer_state, tried, error));
    OB_TRY(feed(sea, 0, error));
    *least = INFINITY;
    for (int trials = 0, frames = 1; trials < TRIALS;) {
        const double start = ob_clock_seconds();
        for (int i = 0; i < frames; i++)
            OB_TRY(enqueue(sea, 0, error));
        OB_TRY(finish(sea, error));
        const double seconds = ob_clock_seconds() - start;
        *least = fmin(*least, seconds / frames);
        if (seconds < TRIAL_SECONDS)
            frames *= 2;
        else
            trials++;
    }
    return OB_OK;
}

static ob_status plan_fastest(ob_sea *sea, ob_error *error)
{
    const method *fastest = methods;
    double least = INFINITY;
    for (const method *tried = methods; tried < methods + OB_COUNT(methods); tried++) {
        double seconds = 0;
        OB_TRY(try_method(sea, tried, &seconds, error));
        fastest = seconds < least ? tried : fastest;
        least = fmin(least, seconds);
    }
    return plan(sea->peer_state, fastest, error);
}

static ob_status create(ob_sea *sea, ob_error *error)
{
    transforms *own = NULL;
    OB_TRY(OB_ALLOCATE(own, 1, error));
    sea->peer_state = own;
    own->n = (size_t)sea->params.n;
    own->arrays = (size_t)sea->params.cascades * PEER_PACKED_ARRAYS;
    own->counted_bytes = device_bytes(&sea->params);
    sea->device->allocated_bytes += own->counted_bytes;
    const size_t bytes = halves_bytes(own->n);
    const char *doing = "allocating CUDA memory";
    OB_TRY(cuda_check(cuda.cuMemAlloc(&own->input, own->arrays * bytes), doing, error));
    OB_TRY(cuda_check(cuda.cuMemAlloc(&own->output, own->arrays * bytes), doing, error));
    OB_TRY(cuda_check(cuda.cuMemAllocHost(&own->pinned, bytes), doing, error));
    return plan_fastest(sea, error);
}

static void destroy(ob_sea *sea)
{
    transforms *own = sea->peer_state;
    cuda.cuStreamSynchronize(NULL);
    drop_plan(own);
    if (own->input)
        cuda.cuMemFree(own->input);
    if (own->output)
        cuda.cuMemFree(own->output);
    if (own->pinned)
        cuda.cuMemFreeHost(own->pinned);
    sea->device->allocated_bytes -= own->counted_bytes;
    free(own);
}

static ob_status check(const ob_device *device, const ob_run *run, ob_error *error)
{
    if (run->precision != OB_FP32)
        return OB_FAIL(error, OB_BAD_INPUT, "it runs with --precision fp32 only");
    return cuda_open(device->info.name, error);
}

static const char *variant(const ob_sea *sea)
{
    return ((const transforms *)sea->peer_state)->method->name;
}

const peer cufft_peer = {
    .pipeline = {.name = "cufft-transforms",
                 .device_bytes = device_bytes,
                 .host_bytes = host_bytes,
                 .create = create,
                 .destroy = destroy,
                 .enqueue = enqueue,
                 .finish = finish,
                 .deliver = deliver},
    .check = check,
    .variant = variant,
};
