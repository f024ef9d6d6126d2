/* Device buffers, counted in ob_device.allocated_bytes. Transfers wait for the queued work. */
#pragma once

#include "cl/device.h"

typedef struct {
    cl_mem memory;
    size_t bytes;
} ob_buffer;

/* OB_TOO_LARGE, with the need and the remedy, unless buffers of these sizes fit beside those that
 * exist, and `host_bytes` fit on the host as well. */
ob_status ob_buffers_require(const ob_device *device, const size_t *sizes, int count,
                             size_t host_bytes, ob_error *error);

/* A new buffer is full of NaN. With no bytes it is a null argument. */
ob_status ob_buffer_create(ob_device *device, size_t bytes, ob_buffer *buffer, ob_error *error);
void ob_buffer_destroy(ob_device *device, ob_buffer *buffer);

/* Sets every bit, which is a NaN in all three formats, so that what is not written shows. */
ob_status ob_buffer_poison(ob_device *device, const ob_buffer *buffer, size_t offset, size_t bytes,
                           ob_error *error);

ob_status ob_buffer_write(ob_device *device, const ob_buffer *buffer, size_t offset, size_t bytes,
                          const void *data, ob_error *error);
ob_status ob_buffer_read(ob_device *device, const ob_buffer *buffer, size_t offset, size_t bytes,
                         void *data, ob_error *error);

/* Writes `count` values from element `first` on, as doubles or rounded to finite floats. */
ob_status ob_buffer_write_reals(ob_device *device, const ob_buffer *buffer, size_t first,
                                size_t count, const double *values, bool as_double,
                                ob_error *error);

/* `runs` stretches of `bytes` each, `pitch` apart. One run needs no pitch. */
typedef struct {
    size_t offset, bytes, runs, pitch;
} ob_buffer_region;

/* Gathers the region into the device's staging area, which the next fetch or write reuses. */
ob_status ob_buffer_fetch(ob_device *device, const ob_buffer *buffer, ob_buffer_region region,
                          const void **data, ob_error *error);

void ob_staging_release(ob_device *device);

static inline double ob_real_at(const void *values, size_t index, bool is_double)
{
    return is_double ? ((const double *)values)[index] : ((const float *)values)[index];
}
