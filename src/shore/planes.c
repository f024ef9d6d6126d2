/* Transfers between the host's plain arrays and a grid's padded planes. */
#include "core/memory.h"
#include "shore/internal.h"

#include <stdlib.h>
#include <string.h>

static size_t first_cell(const grid_layout *layout, int plane)
{
    return (size_t)plane * layout->plane_size + layout->origin;
}

int ob_shore_plane_of(const ob_shore *shore, ob_shore_field field)
{
    if (field <= OB_SHORE_MAX_DEPTH)
        return (int)field;
    if (field <= OB_SHORE_ELEVATION_VARIANCE)
        return shore->params.keeps_maps ? MAX_SPEED + (int)(field - OB_SHORE_MAX_SPEED) : -1;
    return shore->params.dispersion.is_on ? PRESSURE + (int)(field - OB_SHORE_PRESSURE) : -1;
}

ob_status ob_shore_clear_planes(ob_shore *shore, ob_shore_grid_id grid, int first, int end,
                                ob_error *error)
{
    static const cl_uint zeros[4] = {0};
    const ob_shore_device_grid *at = &shore->grids[grid];
    const size_t bytes = at->layout.plane_size * ob_shore_real_bytes(shore);
    for (int plane = first; plane < end && plane < at->plane_count; plane++)
        OB_TRY(ob_cl_check(clEnqueueFillBuffer(shore->device->queue, at->cells.memory, zeros,
                                               sizeof zeros, plane * bytes, bytes, 0, NULL, NULL),
                           "clearing a plane", error));
    return OB_OK;
}

ob_status ob_shore_write_plane(ob_shore *shore, ob_shore_grid_id grid, int plane,
                               const double *values, ob_error *error)
{
    const grid_layout *layout = &shore->grids[grid].layout;
    const size_t count = (size_t)layout->pitch * layout->ny;
    double *padded = NULL;
    OB_TRY(OB_ALLOCATE(padded, count, error));
    for (size_t j = 0; values && j < (size_t)layout->ny; j++)
        memcpy(padded + j * layout->pitch, values + j * layout->nx, layout->nx * sizeof *values);
    const ob_status status =
        ob_buffer_write_reals(shore->device, &shore->grids[grid].cells, first_cell(layout, plane),
                              count, padded, ob_shore_is_double(shore), error);
    free(padded);
    return status;
}

ob_status ob_shore_view_plane(ob_shore *shore, ob_shore_grid_id grid, int plane,
                              const void **values, ob_error *error)
{
    const grid_layout *layout = &shore->grids[grid].layout;
    const size_t real = ob_shore_real_bytes(shore);
    const ob_buffer_region region = {first_cell(layout, plane) * real, layout->nx * real,
                                     (size_t)layout->ny, layout->pitch * real};
    return ob_buffer_fetch(shore->device, &shore->grids[grid].cells, region, values, error);
}

ob_shore_view ob_shore_get_view(const ob_shore *shore, ob_shore_grid_id grid)
{
    const ob_shore_device_grid *at = &shore->grids[grid];
    return (ob_shore_view){
        &at->cells,    at->layout.pitch, at->layout.origin, at->layout.plane_size,
        at->layout.nx, at->layout.ny,    &shore->clock};
}
