/* Evolve, VkFFT's batched transforms in place, and whatever assembly they leave to do. */
#include "core/memory.h"
#include "peers/peers.h"

/* The library's launches are counted and traced like any other. */
static _Thread_local ob_device *dispatching;
#define clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, ...)              \
    ob_dispatch(dispatching, kernel, "vkfft", dimensions, global, local)
#include "peers/vkfft_generator.h"

enum { INVERSE = 1, GROUPED = VKFFT_GROUPS ? PEER_GROUPED : 0 };

/* One of the library's plans, for a batch of cascades. */
typedef struct {
    VkFFTApplication application;
    /* The batch's part of OB_WORK. The library keeps pointers to these. */
    cl_mem buffer;
    uint64_t buffer_bytes, spare_bytes;
    int launches_before; /* of the sea's frame */
} transform;

typedef struct {
    peer_setup setup;
    transform transforms[2 * OB_MAX_CASCADES];
    int count;
    int timed_launches; /* any others only copy fields for verification */
} pipeline;

static ob_status check_result(VkFFTResult result, const char *doing, ob_error *error)
{
    if (result == VKFFT_SUCCESS)
        return OB_OK;
    return OB_FAIL(error, OB_DEVICE_FAILED, "VkFFT could not %s on this device (VkFFTResult %d)",
                   doing, (int)result);
}

static ob_status enqueue(ob_sea *sea, int64_t ticks, ob_error *error)
{
    pipeline *own = sea->peer_state;
    VkFFTLaunchParams launch = {.commandQueue = &sea->device->queue};
    dispatching = sea->device;
    int done = 0;
    for (transform *next = own->transforms; next < own->transforms + own->count; next++) {
        OB_TRY(
            ob_launch_enqueue(sea->device, &sea->frame, done, next->launches_before, ticks, error));
        OB_TRY(check_result(VkFFTAppend(&next->application, INVERSE, &launch), "launch its kernels",
                            error));
        done = next->launches_before;
    }
    return ob_launch_enqueue(sea->device, &sea->frame, done, own->timed_launches, ticks, error);
}

static ob_status finish(ob_sea *sea, ob_error *error)
{
    return ob_device_finish(sea->device, error);
}

static ob_status deliver(ob_sea *sea, int64_t ticks, ob_error *error)
{
    const pipeline *own = sea->peer_state;
    const ob_buffer *work = &sea->buffers[OB_WORK];
    OB_TRY(ob_buffer_poison(sea->device, work, 0, work->bytes, error));
    OB_TRY(enqueue(sea, ticks, error));
    return ob_launch_enqueue(sea->device, &sea->frame, own->timed_launches, sea->frame.count, ticks,
                             error);
}

static size_t cascade_bytes(const ob_sea *sea)
{
    return peer_arrays(sea) * peer_pitch(sea) * sea->params.n * 2 * ob_sea_real_bytes(sea);
}

static VkFFTConfiguration both_axes(ob_sea *sea, ob_cascade_batch batch)
{
    const uint64_t n = (uint64_t)sea->params.n, live = (uint64_t)batch.live;
    const uint64_t array = n * peer_pitch(sea);
    const bool is_pruned = live < n / 2;
    return (VkFFTConfiguration)
    {
        .FFTdim = 2, .size = {n, n, 1}, .numberBatches = (uint64_t)batch.count * peer_arrays(sea),
        .doublePrecision = ob_sea_is_double(sea), .makeInversePlanOnly = 1,
        .frequencyZeroPadding = is_pruned, .performZeropadding = {is_pruned, is_pruned},
        .fft_zeropad_left = {live, live}, .fft_zeropad_right = {n - live + 1, n - live + 1},
        .device = &sea->device->info.id, .context = &sea->device->context, .userTempBuffer = 1,
        .tempBuffer = &sea->buffers[OB_SPARE].memory,
        .bufferStride = {peer_pitch(sea), array, array},
        /* Zero leaves each of these to the library. Version 1.3.4 pads a line wrongly if it keeps
         * it in registers. */
            .registerBoost = is_pruned, .useLUT = peer_uses(sea, PEER_TABLE),
        .coalescedMemory = peer_uses(sea, PEER_WIDE) ? 64 : 0,
#if VKFFT_GROUPS
        .groupedBatch = {0, !peer_uses(sea, PEER_GROUPED) ? 0
                            : peer_uses(sea, PEER_WIDE)   ? 8
                                                          : 4},
#endif
    };
}

/* The library's own C2R plan keeps no column in registers, and so takes two passes over a long one.
 * A plan for each axis does not. */
static VkFFTConfiguration half_along_y(ob_sea *sea, ob_cascade_batch batch)
{
    VkFFTConfiguration columns = both_axes(sea, batch);
    columns.omitDimension[0] = 1;
    columns.size[0] = OB_LIVE_STEP;
    while (columns.size[0] < (uint64_t)batch.live)
        columns.size[0] *= 2;
    columns.performZeropadding[0] = columns.size[0] > (uint64_t)batch.live;
    columns.fft_zeropad_right[0] = columns.size[0];
    return columns;
}

static VkFFTConfiguration real_along_x(ob_sea *sea, ob_cascade_batch batch)
{
    VkFFTConfiguration rows = both_axes(sea, batch);
    rows.FFTdim = 1;
    rows.performR2C = 1;
    rows.numberBatches *= rows.size[1];
    rows.size[1] = 1;
    rows.bufferStride[1] = rows.bufferStride[2] = rows.bufferStride[0];
    rows.performZeropadding[1] = 0;
    rows.fft_zeropad_right[0] = rows.size[0] / 2 + 1;
    return rows;
}

static ob_status add_transform(ob_sea *sea, ob_cascade_batch batch,
                               __typeof__(both_axes) *configure, ob_error *error)
{
    pipeline *own = sea->peer_state;
    transform *added = &own->transforms[own->count];
    const cl_buffer_region region = {batch.first * cascade_bytes(sea),
                                     batch.count * cascade_bytes(sea)};
    *added = (transform){.buffer_bytes = region.size, .launches_before = sea->frame.count};
    cl_int result = CL_SUCCESS;
    added->buffer = clCreateSubBuffer(sea->buffers[OB_WORK].memory, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                      &region, &result);
    OB_TRY(ob_cl_check(result, "dividing VkFFT's buffer", error));
    VkFFTConfiguration configuration = configure(sea, batch);
    configuration.buffer = &added->buffer;
    configuration.bufferSize = &added->buffer_bytes;
    configuration.tempBufferSize = &added->spare_bytes;
    added->spare_bytes = region.size * (configuration.performR2C ? 2 : 1);
    const VkFFTResult generated = vkfft_generate(&added->application, &configuration);
    if (generated != VKFFT_SUCCESS)
        clReleaseMemObject(added->buffer);
    OB_TRY(check_result(generated, "build its kernels", error));
    own->count++;
    return OB_OK;
}

/* Lines too long for one pass need a second array. The library would make it too small for padded
 * rows. */
static ob_status provide_spare(ob_sea *sea, ob_error *error)
{
    const pipeline *own = sea->peer_state;
    size_t bytes = 0;
    for (const transform *next = own->transforms; next < own->transforms + own->count; next++) {
        const VkFFTApplication *planned = &next->application;
        for (uint64_t axis = planned->configuration.omitDimension[0];
             axis < planned->configuration.FFTdim; axis++)
            if (planned->localFFTPlan_inverse->numAxisUploads[axis] > 1 &&
                next->spare_bytes > bytes)
                bytes = next->spare_bytes;
    }
    OB_TRY(ob_buffers_require(sea->device, &bytes, 1, 0, error));
    return ob_buffer_create(sea->device, bytes, &sea->buffers[OB_SPARE], error);
}

static void drop_transforms(ob_sea *sea)
{
    pipeline *own = sea->peer_state;
    while (own->count > 0) {
        transform *last = &own->transforms[--own->count];
        deleteVkFFT(&last->application);
        clReleaseMemObject(last->buffer);
    }
    ob_buffer_destroy(sea->device, &sea->buffers[OB_SPARE]);
}

static ob_status plan(ob_sea *sea, ob_error *error)
{
    pipeline *own = sea->peer_state;
    drop_transforms(sea);
    /* Real transforms leave each linear field finished, in an array with padded rows. */
    const bool is_real = peer_uses(sea, PEER_REAL),
               are_finished = is_real && sea->config.run.storage == OB_STORAGE_NATIVE;
    const unsigned wanted = ob_packed_wanted(sea),
                   assembled = are_finished ? wanted & 1U << OB_JACOBIAN : wanted;
    const ob_cascade_batch all = {.count = sea->params.cascades};
    ob_cascade_batch batches[OB_MAX_CASCADES];
    const int count = peer_batches(sea, own->setup.method, batches);
    for (int i = 0; i < count; i++) {
        OB_TRY(peer_add_evolve(sea, batches[i], assembled, error));
        OB_TRY(add_transform(sea, batches[i], is_real ? half_along_y : both_axes, error));
        if (is_real)
            OB_TRY(add_transform(sea, batches[i], real_along_x, error));
        if (peer_uses(sea, PEER_BY_CASCADE))
            OB_TRY(peer_add_assemble(sea, batches[i], assembled, error));
    }
    if (!peer_uses(sea, PEER_BY_CASCADE))
        OB_TRY(peer_add_assemble(sea, all, assembled, error));
    own->timed_launches = sea->frame.count;
    OB_TRY(provide_spare(sea, error));
    return peer_add_assemble(sea, all, wanted & ~assembled, error);
}

static ob_status create(ob_sea *sea, ob_error *error)
{
    pipeline *own = NULL;
    OB_TRY(OB_ALLOCATE(own, 1, error));
    sea->peer_state = own;
    const int version = VkFFTGetVersion();
    snprintf(own->setup.library, sizeof own->setup.library, "VkFFT %d.%d.%d", version / 10000,
             version / 100 % 100, version % 100);
    return peer_plan_fastest(sea, error);
}

static void destroy(ob_sea *sea)
{
    drop_transforms(sea);
    free(sea->peer_state);
}

const peer vkfft_peer = {
    .pipeline = {.name = "vkfft",
                 .device_bytes = peer_no_bytes,
                 .host_bytes = peer_no_bytes,
                 .create = create,
                 .destroy = destroy,
                 .enqueue = enqueue,
                 .finish = finish,
                 .deliver = deliver},
    .plan = plan,
    .on_gpu = {PEER_REAL | PEER_PRUNED | GROUPED,
               {PEER_REAL | PEER_PRUNED, PEER_WIDE | GROUPED, PEER_TABLE, PEER_BY_CASCADE}},
    /* A CPU has no sine unit, and compiles too slowly to try what has never won there. */
    .on_cpu = {PEER_PRUNED | PEER_TABLE, {PEER_REAL}},
};
