/* cuFFT's batched transforms alone. For verification their data comes from the evolve kernel and
 * goes to the assemble kernel, through the host and an array at a time. */
#include "core/memory.h"
#include "peers/cuda_loader.h"
#include "peers/peers.h"

#include <stdio.h>
#include <stdlib.h>

#define VALUE_BYTES sizeof(cufftComplex)

enum { EVOLVE, ASSEMBLE }; /* the sea's launches */

/* Where a batch's arrays lie, in bytes. */
typedef struct {
    CUdeviceptr start;
    size_t width, pitch; /* of a row, and from one to the next */
    size_t step;         /* from one array to the next */
} placement;

/* cuFFT has no zero-padding, so a pruned batch has a plan for each axis. `live` runs in place on
 * the lines at each end of the spectrum, and `last` out of place, which keeps the zeros. */
typedef struct {
    size_t first, count; /* of the arrays */
    placement from, to;
    cufftHandle live, last;
    size_t live_runs; /* at each end: one for all arrays, one for each, or none unless pruned */
    size_t far_end;   /* bytes from the lines at one end to those at the other */
} batch;

typedef struct {
    peer_setup setup;
    batch batches[OB_MAX_CASCADES];
    int batch_count;
    cufftHandle plans[2 * OB_MAX_CASCADES];
    int plan_count;
    CUdeviceptr input, output;
    void *on_host; /* one array, as OB_WORK holds it */
} transforms;

static size_t work_array_bytes(const ob_sea *sea)
{
    return sea->params.n * peer_pitch(sea) * VALUE_BYTES;
}

/* Room for the spectra of any method. */
static size_t input_bytes(const ob_sea *sea)
{
    const size_t n = (size_t)sea->params.n;
    return n * (n + 2) * VALUE_BYTES * ob_packed_transforms(sea) * sea->params.cascades;
}

/* Input, output and the library's work area. */
static size_t device_bytes(const ob_sea *sea)
{
    return 3 * input_bytes(sea);
}

static size_t host_bytes(const ob_sea *sea)
{
    return (size_t)sea->params.n * (sea->params.n + OB_PEER_PADDING) * VALUE_BYTES;
}

static ob_status finish(ob_sea *sea, ob_error *error)
{
    (void)sea;
    return cuda_check(cuda.cuStreamSynchronize(NULL), "waiting for cuFFT", error);
}

static ob_status feed_array(ob_sea *sea, const batch *part, size_t array, ob_error *error)
{
    const size_t bytes = work_array_bytes(sea);
    CUDA_MEMCPY2D copy = {.srcMemoryType = CU_MEMORYTYPE_HOST,
                          .srcPitch = peer_pitch(sea) * VALUE_BYTES,
                          .dstMemoryType = CU_MEMORYTYPE_DEVICE,
                          .dstDevice = part->from.start + array * part->from.step,
                          .dstPitch = part->from.pitch,
                          .WidthInBytes = part->from.width,
                          .Height = (size_t)sea->params.n};
    const ob_buffer_region region = {.offset = (part->first + array) * bytes, .bytes = bytes};
    OB_TRY(ob_buffer_fetch(sea->device, &sea->buffers[OB_WORK], region, &copy.srcHost, error));
    return cuda_check(cuda.cuMemcpy2DUnaligned(&copy), "copying spectra to CUDA", error);
}

static ob_status collect_array(ob_sea *sea, const batch *part, size_t array, ob_error *error)
{
    const size_t bytes = work_array_bytes(sea);
    const CUDA_MEMCPY2D copy = {.srcMemoryType = CU_MEMORYTYPE_DEVICE,
                                .srcDevice = part->to.start + array * part->to.step,
                                .srcPitch = part->to.pitch,
                                .dstMemoryType = CU_MEMORYTYPE_HOST,
                                .dstHost = ((transforms *)sea->peer_state)->on_host,
                                .dstPitch = peer_pitch(sea) * VALUE_BYTES,
                                .WidthInBytes = part->to.width,
                                .Height = (size_t)sea->params.n};
    OB_TRY(cuda_check(cuda.cuMemcpy2DUnaligned(&copy), "copying fields from CUDA", error));
    return ob_buffer_write(sea->device, &sea->buffers[OB_WORK], (part->first + array) * bytes,
                           bytes, copy.dstHost, error);
}

static ob_status for_arrays(ob_sea *sea, __typeof__(feed_array) *action, ob_error *error)
{
    const transforms *own = sea->peer_state;
    for (const batch *part = own->batches; part < own->batches + own->batch_count; part++)
        for (size_t array = 0; array < part->count; array++)
            OB_TRY(action(sea, part, array, error));
    return OB_OK;
}

static ob_status feed(ob_sea *sea, int64_t ticks, ob_error *error)
{
    const transforms *own = sea->peer_state;
    OB_TRY(ob_launch_enqueue(sea->device, &sea->frame, EVOLVE, EVOLVE + 1, ticks, error));
    OB_TRY(for_arrays(sea, feed_array, error));
    return cuda_check(cuda.cuMemsetD8(own->output, 0xff, input_bytes(sea)),
                      "poisoning cuFFT's output", error);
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

static ob_status execute(const ob_sea *sea, cufftHandle plan, CUdeviceptr from, CUdeviceptr to,
                         ob_error *error)
{
    return cufft_check(
        peer_uses(sea, PEER_REAL)
            ? cuda.cufftExecC2R(plan, as_pointer(from), as_pointer(to))
            : cuda.cufftExecC2C(plan, as_pointer(from), as_pointer(to), CUFFT_INVERSE),
        "running cuFFT", error);
}

static ob_status enqueue(ob_sea *sea, int64_t ticks, ob_error *error)
{
    (void)ticks;
    const transforms *own = sea->peer_state;
    for (const batch *part = own->batches; part < own->batches + own->batch_count; part++) {
        for (size_t run = 0; run < 2 * part->live_runs; run++) {
            const CUdeviceptr lines =
                part->from.start + run / 2 * part->from.step + run % 2 * part->far_end;
            OB_TRY(execute(sea, part->live, lines, lines, error));
        }
        OB_TRY(execute(sea, part->last, part->from.start, part->to.start, error));
    }
    return OB_OK;
}

static ob_status deliver(ob_sea *sea, int64_t ticks, ob_error *error)
{
    OB_TRY(feed(sea, ticks, error));
    OB_TRY(enqueue(sea, ticks, error));
    OB_TRY(finish(sea, error));
    OB_TRY(for_arrays(sea, collect_array, error));
    return ob_launch_enqueue(sea->device, &sea->frame, ASSEMBLE, ASSEMBLE + 1, ticks, error);
}

static void drop_plans(transforms *own)
{
    while (own->plan_count > 0)
        cuda.cufftDestroy(own->plans[--own->plan_count]);
}

/* With a stride of 1 the layout is the basic one, in which real rows are padded only when the
 * transform is in place. With another, the transforms lie side by side. */
static ob_status add_plan(ob_sea *sea, int rank, size_t stride, size_t count, cufftHandle *plan,
                          ob_error *error)
{
    transforms *own = sea->peer_state;
    OB_TRY(cufft_check(cuda.cufftCreate(plan), "starting cuFFT", error));
    own->plans[own->plan_count++] = *plan;
    long long size[] = {sea->params.n, sea->params.n}, *embed = stride > 1 ? size : NULL;
    size_t work_bytes = 0;
    return cufft_check(cuda.cufftMakePlanMany64(*plan, rank, size, embed, (long long)stride, 1,
                                                embed, (long long)stride, 1,
                                                peer_uses(sea, PEER_REAL) ? CUFFT_C2R : CUFFT_C2C,
                                                (long long)count, &work_bytes),
                       "planning cuFFT's transforms", error);
}

static ob_status plan_batch(ob_sea *sea, ob_cascade_batch cascades, batch *part, ob_error *error)
{
    const transforms *own = sea->peer_state;
    const bool is_real = peer_uses(sea, PEER_REAL);
    const size_t n = (size_t)sea->params.n, row = (is_real ? n / 2 + 1 : n) * VALUE_BYTES,
                 out_row = is_real ? n * sizeof(float) : row, arrays = (size_t)peer_arrays(sea);
    *part = (batch){.first = cascades.first * arrays, .count = cascades.count * arrays};
    part->from = part->to = (placement){own->input + part->first * n * row, row, row, n * row};
    const CUdeviceptr output = own->output + part->first * n * out_row;
    if (peer_uses(sea, PEER_OUT_OF_PLACE))
        part->to = (placement){output, out_row, out_row, n * out_row};
    if ((size_t)cascades.live == n / 2)
        return add_plan(sea, 2, 1, part->count, &part->last, error);

    if (is_real)
        return OB_FAIL(error, OB_DEVICE_FAILED, "cuFFT's real transforms overwrite their zeros");
    const size_t live = (size_t)cascades.live;
    if (peer_uses(sea, PEER_COLUMNS_FIRST)) {
        part->to = (placement){output, row, row, n * row};
        part->live_runs = part->count;
        part->far_end = (n - live) * VALUE_BYTES;
        OB_TRY(add_plan(sea, 1, n, live, &part->live, error));
        return add_plan(sea, 1, 1, part->count * n, &part->last, error);
    }
    /* With row m of all arrays side by side, one launch reaches them all. */
    part->from = (placement){part->from.start, row, part->count * row, row};
    part->to = (placement){output, row, part->count * row, row};
    part->live_runs = 1;
    part->far_end = (n - live) * part->from.pitch;
    OB_TRY(add_plan(sea, 1, 1, part->count * live, &part->live, error));
    return add_plan(sea, 1, part->count * n, part->count * n, &part->last, error);
}

static ob_status plan(ob_sea *sea, ob_error *error)
{
    transforms *own = sea->peer_state;
    drop_plans(own);
    ob_cascade_batch batches[OB_MAX_CASCADES];
    own->batch_count = peer_batches(sea, own->setup.method, batches);
    for (int i = 0; i < own->batch_count; i++)
        OB_TRY(plan_batch(sea, batches[i], &own->batches[i], error));
    const ob_cascade_batch all = {.count = sea->params.cascades, .live = sea->params.n / 2};
    OB_TRY(peer_add_evolve(sea, all, ob_packed_wanted(sea), error));
    OB_TRY(peer_add_assemble(sea, all, ob_packed_wanted(sea), error));
    return feed(sea, 0, error);
}

static ob_status create(ob_sea *sea, ob_error *error)
{
    transforms *own = NULL;
    OB_TRY(OB_ALLOCATE(own, 1, error));
    sea->peer_state = own;
    sea->device->allocated_bytes += device_bytes(sea);
    int version[3] = {0};
    for (libraryPropertyType part = MAJOR_VERSION; part <= PATCH_LEVEL; part++)
        cuda.cufftGetProperty(part, &version[part]);
    snprintf(own->setup.library, sizeof own->setup.library, "cuFFT %d.%d.%d", version[0],
             version[1], version[2]);
    const char *doing = "allocating CUDA memory";
    OB_TRY(cuda_check(cuda.cuMemAlloc(&own->input, input_bytes(sea)), doing, error));
    OB_TRY(cuda_check(cuda.cuMemAlloc(&own->output, input_bytes(sea)), doing, error));
    OB_TRY(OB_NO_MEMORY_UNLESS(own->on_host = ob_calloc(host_bytes(sea), 1, error)));
    return peer_plan_fastest(sea, error);
}

static void destroy(ob_sea *sea)
{
    transforms *own = sea->peer_state;
    cuda.cuStreamSynchronize(NULL);
    drop_plans(own);
    if (own->input)
        cuda.cuMemFree(own->input);
    if (own->output)
        cuda.cuMemFree(own->output);
    sea->device->allocated_bytes -= device_bytes(sea);
    free(own->on_host);
    free(own);
}

static ob_status check(const ob_device *device, const ob_run *run, ob_error *error)
{
    if (run->precision != OB_FP32)
        return OB_FAIL(error, OB_BAD_INPUT, "it runs with --precision fp32 only");
    return cuda_open(device->info.name, error);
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
    .plan = plan,
    .on_gpu = {.rounds = {PEER_REAL | PEER_OUT_OF_PLACE | PEER_PRUNED, PEER_COLUMNS_FIRST,
                          PEER_BY_CASCADE}},
};
