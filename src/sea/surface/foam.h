/* The foam of an ob_surface. */
#pragma once

#include "sea/internal.h"
#include "sea/surface/surface.h"

/* Start from a zeroed one. */
typedef struct {
    ob_buffer law, sources, covers;
    ob_launch_list step;
    int64_t longest_step, spin_up; /* ticks */
    int64_t ticks;                 /* of the cover, if `has_history` */
    bool has_history;
    ob_foam_progress progress;
} ob_foam;

/* Destroy the foam even after a failure. */
ob_status ob_foam_create(ob_sea *sea, const ob_surface_config *config, const ob_buffer *grid,
                         ob_foam *foam, ob_error *error);
void ob_foam_destroy(ob_sea *sea, ob_foam *foam);

/* Leaves the sea's frame at that time. */
ob_status ob_foam_advance(ob_sea *sea, ob_foam *foam, int64_t ticks, ob_error *error);
