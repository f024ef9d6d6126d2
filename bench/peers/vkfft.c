/* Evolve, one batched VkFFT transform in place, assemble. */
#include "core/clock.h"
#include "core/memory.h"
#include "peers/peers.h"
#include "sea/internal.h"

/* The library's launches are counted and traced like any other. */
static _Thread_local ob_device *dispatching;
#define clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, ...)              \
    ob_dispatch(dispatching, kernel, "vkfft", dimensions, global, local)
#include "peers/vkfft_generator.h"

enum { INVERSE = 1 };

typedef struct {
    VkFFTApplication application;
    uint64_t buffer_bytes; /* the library keeps a pointer to this */
    bool is_generated;
} transform;

static ob_status check_result(VkFFTResult result, const char *doing, ob_error *error)
{
    if (result == VKFFT_SUCCESS)
        return OB_OK;
    return OB_FAIL(error, OB_DEVICE_FAILED, "VkFFT could not %s on this device (VkFFTResult %d)",
                   doing, (int)result);
}

static ob_status enqueue(ob_sea *sea, int64_t ticks, ob_error *error)
{
    transform *own = sea->peer_state;
    VkFFTLaunchParams launch = {.commandQueue = &sea->device->queue};
    dispatching = sea->device;
    OB_TRY(peer_evolve(sea, ticks, error));
    OB_TRY(check_result(VkFFTAppend(&own->application, INVERSE, &launch), "launch its kernels",
                        error));
    return peer_assemble(sea, error);
}

static ob_status finish(ob_sea *sea, ob_error *error)
{
    return ob_device_finish(sea->device, error);
}

/* The library allocates a second array for lines too long for one pass. The sea shares it, so that
 * it is counted and poisoned with the rest. */
static ob_status share_spare(ob_sea *sea, const VkFFTConfiguration *fitted, ob_error *error)
{
    if (!fitted->allocateTempBuffer)
        return OB_OK;
    const ob_buffer spare = {fitted->tempBuffer[0], fitted->tempBufferSize[0]};
    OB_TRY(ob_buffers_require(sea->device, &spare.bytes, 1, 0, error));
    OB_TRY(ob_cl_check(clRetainMemObject(spare.memory), "keeping VkFFT's buffer", error));
    sea->buffers[OB_SPARE] = spare;
    sea->device->allocated_bytes += spare.bytes;
    return OB_OK;
}

static ob_status create(ob_sea *sea, ob_error *error)
{
    transform *own = NULL;
    OB_TRY(OB_ALLOCATE(own, 1, error));
    sea->peer_state = own;
    own->buffer_bytes = sea->buffers[OB_WORK].bytes;
    ob_device *device = sea->device;
    const VkFFTConfiguration configuration = {
        .FFTdim = 2,
        .size = {sea->params.n, sea->params.n, 1},
        .numberBatches = sea->params.cascades * PEER_PACKED_ARRAYS,
        .doublePrecision = ob_sea_is_double(sea),
        .makeInversePlanOnly = 1,
        /* A CPU has no sine unit. Zero leaves the choice to the library. */
        .useLUT = !device->info.is_gpu,
        .device = &device->info.id,
        .context = &device->context,
        .buffer = &sea->buffers[OB_WORK].memory,
        .bufferSize = &own->buffer_bytes,
    };
    const double start = ob_clock_seconds();
    OB_TRY(check_result(vkfft_generate(&own->application, &configuration), "build its kernels",
                        error));
    own->is_generated = true;
    device->build_seconds += ob_clock_seconds() - start;
    OB_TRY(share_spare(sea, &own->application.configuration, error));

    /* A device may refuse a kernel only at its launch, and here that still just skips the case. */
    OB_TRY(enqueue(sea, 0, error));
    return finish(sea, error);
}

static void destroy(ob_sea *sea)
{
    transform *own = sea->peer_state;
    if (own->is_generated)
        deleteVkFFT(&own->application);
    free(own);
}

static const char *variant(const ob_sea *sea)
{
    const transform *own = sea->peer_state;
    return own->application.configuration.useLUT == 1 ? "twiddles from a table"
                                                      : "computed twiddles";
}

const peer vkfft_peer = {
    .pipeline = {.name = "vkfft",
                 .device_bytes = peer_no_bytes,
                 .host_bytes = peer_no_bytes,
                 .create = create,
                 .destroy = destroy,
                 .enqueue = enqueue,
                 .finish = finish,
                 .deliver = enqueue},
    .variant = variant,
};
