/* The inside of ob_surf. */
#pragma once

#include "cl/launch.h"
#include "surf/layout.h"
#include "surf/surf.h"

/* One for each extent, then the working space of the peel, and which cells rest. */
enum { OB_SURF_RELAYS = OB_SURF_EXTENT_COUNT, OB_SURF_RESTING, OB_SURF_BUFFER_COUNT };

struct ob_surf {
    ob_device *device;
    ob_shore *shore;
    ob_surf_params params;
    bool is_double;
    int64_t step;
    ob_buffer buffers[OB_SURF_BUFFER_COUNT];
    ob_launch_list launches;
};

/* Planes a whole number of pages apart would share cache sets, which makes a CPU three times
 * slower. */
static inline int ob_surf_cell_plane_size(const ob_surf_params *params)
{
    return (params->nx * params->ny + 1023) / 1024 * 1024 + 96;
}

/* step.c */
int64_t ob_surf_step_ticks(int rate, int64_t step);

surf_step ob_surf_plan_step(int rate, int64_t step);

/* launches.c. A step that `waits` does nothing unless the shore's clock shows its time. */
ob_status ob_surf_prepare_launches(ob_surf *surf, ob_error *error);
ob_status ob_surf_launch_step(ob_surf *surf, int64_t step, bool waits, ob_error *error);
