/* All cascades of a sea summed on a window, on the device: docs/models/surface.md. */
#pragma once

#include "cl/buffer.h"
#include "params/surface.h"
#include "sea/sea.h"

typedef struct ob_surface ob_surface;

/* Told of foam steps as the device finishes them. Anything but OB_OK abandons the advance. */
typedef struct {
    ob_status (*report)(void *context, long done, long total, ob_error *error);
    void *context;
} ob_foam_progress;

typedef struct {
    ob_window window;
    ob_interpolation interpolation;
    unsigned fields; /* OB_SURFACE_BIT of each; velocity_z costs a second sea */
    ob_foam_params foam;
    ob_foam_progress progress; /* may be zeroed */
} ob_surface_config;

/* The fields that can be made from a sea of this layout. */
unsigned ob_surface_possible_fields(ob_layout layout);

/* Borrows the sea, which must outlive the surface. After ob_sea_set_state() a surface stays good
 * if the tiles are the same and it has neither velocity nor foam. OB_TOO_LARGE if it cannot fit. */
ob_status ob_surface_create(ob_sea *sea, const ob_surface_config *config, ob_surface **surface,
                            ob_error *error);
void ob_surface_destroy(ob_surface **surface);

/* Queues the sea's frame at that time, the foam's steps up to it and the window's fields. */
ob_status ob_surface_advance(ob_surface *surface, int64_t ticks, ob_error *error);

/* Fills the fields with NaN, except the foam, which is history and starts as NaN. */
ob_status ob_surface_poison(ob_surface *surface, ob_error *error);

/* Where a field that was asked for lies on the device: [row][column] from element `*first` on,
 * doubles from fp64 kernels, else floats. */
const ob_buffer *ob_surface_buffer(const ob_surface *surface, ob_surface_field field,
                                   size_t *first);

/* Waits, and copies that array to the host. */
ob_status ob_surface_read(ob_surface *surface, ob_surface_field field, void *samples,
                          ob_error *error);
