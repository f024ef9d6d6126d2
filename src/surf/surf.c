/* Creating a surf, and transfers of its fields. */
#include "core/memory.h"
#include "surf/internal.h"

#include <stdlib.h>

/* Two for each front, with room for each member to be a real. */
enum { RELAY_REALS = 2 * (offsetof(relay, source) / sizeof(ob_real) + 2) };

static size_t real_bytes(const ob_surf *surf)
{
    return surf->is_double ? sizeof(double) : sizeof(float);
}

/* The reals that an extent's buffer holds ahead of a field. */
static size_t reals_before(const ob_surf *surf, ob_surf_extent extent, ob_surf_field field)
{
    size_t planes = 0;
    for (int other = 0; other < (int)field; other++)
        planes += ob_surf_fields[other].extent == extent;
    return planes * (extent == OB_SURF_PER_CELL ? (size_t)ob_surf_cell_plane_size(&surf->params)
                                                : ob_surf_extent_size(&surf->params, extent));
}

static ob_status allocate(ob_surf *surf, ob_error *error)
{
    size_t sizes[OB_SURF_BUFFER_COUNT];
    for (int extent = 0; extent < OB_SURF_EXTENT_COUNT; extent++)
        sizes[extent] = real_bytes(surf) * reals_before(surf, extent, OB_SURF_FIELD_COUNT);
    sizes[OB_SURF_RELAYS] =
        real_bytes(surf) * RELAY_REALS * ob_surf_extent_size(&surf->params, OB_SURF_PER_FRONT);
    sizes[OB_SURF_RESTING] = ob_surf_extent_size(&surf->params, OB_SURF_PER_CELL);
    const size_t transfers =
        2 * sizeof(double) * ob_surf_extent_size(&surf->params, OB_SURF_PER_CELL);
    OB_TRY(ob_buffers_require(surf->device, sizes, OB_SURF_BUFFER_COUNT, transfers, error));
    for (int i = 0; i < OB_SURF_BUFFER_COUNT; i++)
        OB_TRY(ob_buffer_create(surf->device, sizes[i], &surf->buffers[i], error));
    return OB_OK;
}

static ob_status write_field(ob_surf *surf, ob_surf_field field, const double *values,
                             ob_error *error)
{
    const ob_surf_field_info *info = &ob_surf_fields[field];
    const ob_buffer *buffer = &surf->buffers[info->extent];
    const size_t first = reals_before(surf, info->extent, field);
    const size_t count = ob_surf_extent_size(&surf->params, info->extent), real = real_bytes(surf);
    if (values)
        return ob_buffer_write_reals(surf->device, buffer, first, count, values, surf->is_double,
                                     error);
    const float narrow = (float)info->empty;
    const void *empty = surf->is_double ? (const void *)&info->empty : &narrow;
    return ob_cl_check(clEnqueueFillBuffer(surf->device->queue, buffer->memory, empty, real,
                                           first * real, count * real, 0, NULL, NULL),
                       "clearing a field", error);
}

ob_status ob_surf_restore(ob_surf *surf, int64_t step,
                          const double *const fields[OB_SURF_FIELD_COUNT], ob_error *error)
{
    OB_TRY(ob_shore_time_check((double)step / surf->params.rate, error));
    for (int field = 0; field < OB_SURF_FIELD_COUNT; field++)
        OB_TRY(write_field(surf, field, fields[field], error));
    surf->step = step;
    const ob_buffer *resting = &surf->buffers[OB_SURF_RESTING];
    return ob_cl_check(clEnqueueFillBuffer(surf->device->queue, resting->memory, &(cl_uchar){0}, 1,
                                           0, resting->bytes, 0, NULL, NULL),
                       "waking the cells", error);
}

ob_status ob_surf_read(ob_surf *surf, ob_surf_field field, double *values, ob_error *error)
{
    const ob_surf_extent extent = ob_surf_fields[field].extent;
    const size_t count = ob_surf_extent_size(&surf->params, extent), real = real_bytes(surf);
    const ob_buffer_region region = {reals_before(surf, extent, field) * real, count * real,
                                     .runs = 1};
    const void *data = NULL;
    OB_TRY(ob_buffer_fetch(surf->device, &surf->buffers[extent], region, &data, error));
    for (size_t i = 0; i < count; i++)
        values[i] = ob_real_at(data, i, surf->is_double);
    return OB_OK;
}

static ob_status set_up(ob_surf *surf, ob_error *error)
{
    static const double *const empty[OB_SURF_FIELD_COUNT] = {0};
    ob_shore_clock clock;
    OB_TRY(ob_shore_read_clock(surf->shore, &clock, error));
    OB_TRY(allocate(surf, error));
    OB_TRY(ob_surf_prepare_launches(surf, error));
    return ob_surf_restore(surf, ob_surf_step_at(surf->params.rate, clock.ticks), empty, error);
}

ob_status ob_surf_create(ob_device *device, ob_shore *shore, const ob_surf_params *params,
                         ob_surf **created, ob_error *error)
{
    OB_TRY(ob_surf_params_check(params, error));
    const ob_shore_view water = ob_shore_get_view(shore, OB_SHORE_PARENT);
    if (params->nx != water.nx || params->ny != water.ny)
        return OB_FAIL(error, OB_BAD_INPUT, "the surf has %d x %d cells and the shore %d x %d",
                       params->nx, params->ny, water.nx, water.ny);
    ob_surf *surf = NULL;
    OB_TRY(OB_ALLOCATE(surf, 1, error));
    *surf = (ob_surf){device, shore, *params,
                      .is_double = ob_shore_get_config(shore)->precision == OB_FP64};
    const ob_status status = set_up(surf, error);
    if (status != OB_OK)
        ob_surf_destroy(&surf);
    *created = surf;
    return status;
}

void ob_surf_destroy(ob_surf **handle)
{
    ob_surf *surf = *handle;
    if (!surf)
        return;
    ob_launch_clear(&surf->launches);
    for (int i = 0; i < OB_SURF_BUFFER_COUNT; i++)
        ob_buffer_destroy(surf->device, &surf->buffers[i]);
    free(surf);
    *handle = NULL;
}

size_t ob_surf_device_bytes(const ob_surf *surf)
{
    size_t total = 0;
    for (int i = 0; i < OB_SURF_BUFFER_COUNT; i++)
        total += surf->buffers[i].bytes;
    return total;
}

ob_surf_view ob_surf_get_view(const ob_surf *surf)
{
    return (ob_surf_view){&surf->buffers[OB_SURF_PER_CELL], &surf->buffers[OB_SURF_PER_FRONT],
                          &surf->buffers[OB_SURF_PER_BUBBLE], &surf->params,
                          ob_surf_cell_plane_size(&surf->params)};
}
