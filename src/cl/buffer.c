#include "cl/buffer.h"

#include "core/memory.h"

#include <float.h>

ob_status ob_buffers_require(const ob_device *device, const size_t *sizes, int count,
                             size_t host_bytes, ob_error *error)
{
    const ob_device_info *info = &device->info;
    size_t total = 0, largest = 0;
    for (int i = 0; i < count; i++) {
        total += sizes[i];
        largest = sizes[i] > largest ? sizes[i] : largest;
    }
    if (device->allocated_bytes + total > info->global_bytes)
        return OB_FAIL(
            error, OB_TOO_LARGE,
            "the case needs %.0f MiB of device memory and %s has %.0f MiB: lower --n or --cascades",
            (double)(device->allocated_bytes + total) / OB_MIB, info->name,
            (double)info->global_bytes / OB_MIB);
    if (largest > info->max_buffer_bytes)
        return OB_FAIL(
            error, OB_TOO_LARGE,
            "the case needs %.0f MiB of device memory, %.0f MiB of it in one buffer, and %s "
            "allows %.0f MiB in one: lower --n or --cascades",
            (double)total / OB_MIB, (double)largest / OB_MIB, info->name,
            (double)info->max_buffer_bytes / OB_MIB);
    return ob_host_require(host_bytes + (info->shares_host_memory ? total : 0), error);
}

ob_status ob_buffer_create(ob_device *device, size_t bytes, ob_buffer *buffer, ob_error *error)
{
    *buffer = (ob_buffer){0};
    if (bytes == 0)
        return OB_OK;
    cl_int result = CL_SUCCESS;
    buffer->memory = clCreateBuffer(device->context, CL_MEM_READ_WRITE, bytes, NULL, &result);
    OB_TRY(ob_cl_check(result, "allocating a buffer", error));
    buffer->bytes = bytes;
    device->allocated_bytes += bytes;
    /* Drivers allocate at first use, so this is also where a shortage shows. */
    return ob_buffer_poison(device, buffer, 0, bytes, error);
}

void ob_buffer_destroy(ob_device *device, ob_buffer *buffer)
{
    if (buffer->memory)
        clReleaseMemObject(buffer->memory);
    device->allocated_bytes -= buffer->bytes;
    *buffer = (ob_buffer){0};
}

ob_status ob_buffer_poison(ob_device *device, const ob_buffer *buffer, size_t offset, size_t bytes,
                           ob_error *error)
{
    static const cl_uint ones[4] = {~0U, ~0U, ~0U, ~0U};
    const size_t pattern = (offset | bytes) % sizeof ones ? 1 : sizeof ones;
    /* In pieces, because drivers count the bytes of a fill in 32 bits. */
    const size_t piece = (size_t)1 << 30;
    for (size_t done = 0; done < bytes; done += piece) {
        const size_t length = bytes - done < piece ? bytes - done : piece;
        OB_TRY(ob_cl_check(clEnqueueFillBuffer(device->queue, buffer->memory, ones, pattern,
                                               offset + done, length, 0, NULL, NULL),
                           "filling a buffer", error));
    }
    return OB_OK;
}

ob_status ob_buffer_write(ob_device *device, const ob_buffer *buffer, size_t offset, size_t bytes,
                          const void *data, ob_error *error)
{
    return ob_cl_check(clEnqueueWriteBuffer(device->queue, buffer->memory, CL_TRUE, offset, bytes,
                                            data, 0, NULL, NULL),
                       "writing a buffer", error);
}

ob_status ob_buffer_read(ob_device *device, const ob_buffer *buffer, size_t offset, size_t bytes,
                         void *data, ob_error *error)
{
    return ob_cl_check(clEnqueueReadBuffer(device->queue, buffer->memory, CL_TRUE, offset, bytes,
                                           data, 0, NULL, NULL),
                       "reading a buffer", error);
}

void ob_staging_release(ob_device *device)
{
    if (device->staging)
        clEnqueueUnmapMemObject(device->queue, device->staging_memory, device->staging, 0, NULL,
                                NULL);
    if (device->staging_memory)
        clReleaseMemObject(device->staging_memory);
    device->staging_memory = NULL;
    device->staging = NULL;
    device->staging_bytes = 0;
}

static ob_status reserve_staging(ob_device *device, size_t bytes, ob_error *error)
{
    if (bytes <= device->staging_bytes)
        return OB_OK;
    ob_staging_release(device);
    cl_int result = CL_SUCCESS;
    device->staging_memory =
        clCreateBuffer(device->context, CL_MEM_ALLOC_HOST_PTR, bytes, NULL, &result);
    OB_TRY(ob_cl_check(result, "allocating host memory", error));
    device->staging =
        clEnqueueMapBuffer(device->queue, device->staging_memory, CL_TRUE,
                           CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, NULL, NULL, &result);
    OB_TRY(ob_cl_check(result, "mapping host memory", error));
    device->staging_bytes = bytes;
    return OB_OK;
}

ob_status ob_buffer_write_reals(ob_device *device, const ob_buffer *buffer, size_t first,
                                size_t count, const double *values, bool as_double, ob_error *error)
{
    if (as_double)
        return ob_buffer_write(device, buffer, first * sizeof(double), count * sizeof(double),
                               values, error);
    OB_TRY(reserve_staging(device, count * sizeof(float), error));
    float *rounded = device->staging;
    for (size_t i = 0; i < count; i++)
        rounded[i] = values[i] > FLT_MAX ? FLT_MAX : (float)values[i];
    return ob_buffer_write(device, buffer, first * sizeof(float), count * sizeof(float), rounded,
                           error);
}

ob_status ob_buffer_fetch(ob_device *device, const ob_buffer *buffer, ob_buffer_region region,
                          const void **data, ob_error *error)
{
    const size_t runs = region.runs ? region.runs : 1;
    OB_TRY(reserve_staging(device, region.bytes * runs, error));
    *data = device->staging;
    if (runs == 1)
        return ob_buffer_read(device, buffer, region.offset, region.bytes, device->staging, error);
    const size_t from[3] = {region.offset % region.pitch, region.offset / region.pitch, 0};
    const size_t to[3] = {0}, extent[3] = {region.bytes, runs, 1};
    return ob_cl_check(clEnqueueReadBufferRect(device->queue, buffer->memory, CL_TRUE, from, to,
                                               extent, region.pitch, 0, region.bytes, 0,
                                               device->staging, 0, NULL, NULL),
                       "reading a buffer", error);
}
