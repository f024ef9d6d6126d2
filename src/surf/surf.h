/* The surf on an OpenCL device (docs/models/surf.md), beside a shore whose parent grid it reads. A
 * handle serves one thread at a time. Reads wait for the queued work.
 *
 * For a developed beach at little cost, coarsen `beach` by 4 (the cost goes with the cube), set
 * grid_count to 1, advance the shore alone, and create the surf 12 s before the time wanted, since
 * little foam is older. With seed 1 the tallest breaker, of 1.2 m, plunges at 43 s, at y = 77 m
 * and x = 31 m, and peels on to y = 100 m by 46 s. */
#pragma once

#include "params/surf.h"
#include "shore/shore.h"

typedef struct ob_surf ob_surf;

/* Starts with no foam at the shore's present time, in the shore's precision. The shore must be on
 * this device and outlive the surf. */
ob_status ob_surf_create(ob_device *device, ob_shore *shore, const ob_surf_params *params,
                         ob_surf **created, ob_error *error);
void ob_surf_destroy(ob_surf **handle);

size_t ob_surf_device_bytes(const ob_surf *surf);

/* The last step that was taken. Step k ends at k/rate seconds. */
int64_t ob_surf_last_step(const ob_surf *surf);

/* The last step to end by that time of the shore. */
int64_t ob_surf_step_at(int rate, int64_t ticks);

/* As ob_shore_approach, with a step of the surf at each of its times on the way. The device is
 * read once a batch, and batches do not change the result. */
ob_status ob_surf_approach(ob_surf *surf, double time, ob_shore_clock *clock, ob_error *error);

/* Batches until the shore reaches `time`. The surf is then less than a step behind it. */
ob_status ob_surf_advance(ob_surf *surf, double time, ob_error *error);

/* Queues the next step on the shore's water as it stands, whatever the shore's time. */
ob_status ob_surf_enqueue_step(ob_surf *surf, ob_error *error);

/* Waits for the queued steps. */
ob_status ob_surf_finish(ob_surf *surf, ob_error *error);

/* Fills as many values as the field's extent has. */
ob_status ob_surf_read(ob_surf *surf, ob_surf_field field, double *values, ob_error *error);

/* Goes on after `step` from these fields, of which a NULL one is empty. */
ob_status ob_surf_restore(ob_surf *surf, int64_t step,
                          const double *const fields[OB_SURF_FIELD_COUNT], ob_error *error);

/* The fields as other kernels may read them between steps: reals, one field after another.
 * surf/layout.h numbers the planes of each buffer, and kernels/surf/section.cl
 * has the breaker's shape.
 *
 *   cells    plane p of cell (i, j) is at p plane_size + j nx + i
 *   fronts   plane p of a slot is at (p lanes + lane) 3 + slot
 *   bubbles  plane p of bubble n is at 24 lanes p + n
 *
 * A crest is followed through `front_next`, since its slot changes from lane to lane. A front
 * stands at the middle of the solver's bore, and its section matters while 0 < phase < 1. */
typedef struct {
    const ob_buffer *cells, *fronts, *bubbles; /* live as long as the surf */
    const ob_surf_params *params;
    int plane_size; /* of `cells`: more than nx ny */
} ob_surf_view;

ob_surf_view ob_surf_get_view(const ob_surf *surf);
