#include "models/surf/rider.h"

#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

enum { WATER_PLANES = 4 };

static ob_status open_reference(shore_job *job, surf_ride *ride, ob_error *error)
{
    const size_t cells = ob_surf_extent_size(&ride->params, OB_SURF_PER_CELL);
    OB_TRY(ob_host_require(
        (2 * ob_surf_value_count(&ride->params) + WATER_PLANES * cells) * sizeof(double), error));
    OB_TRY(ref_surf_init(&ride->reference, &ride->params, error));
    OB_TRY(OB_ALLOCATE(ride->water, WATER_PLANES * cells, error));
    memcpy(ride->water, job->scene.params.grids[OB_SHORE_PARENT].bed, cells * sizeof(double));
    return OB_OK;
}

static ob_status open_ride(shore_job *job, void *context, ob_error *error)
{
    surf_ride *ride = context;
    ride->params = surf_params_of(ride->chosen, &job->scene.params);
    json_object_set_new(job->scene.identity, "surf", surf_params_json(&ride->params));
    if (job->device)
        OB_TRY(ob_surf_create(job->device, job->pair.shore, &ride->params, &ride->surf, error));
    if (job->source != SHORE_DEVICE)
        OB_TRY(open_reference(job, ride, error));
    return OB_ALLOCATE(ride->values,
                       ob_surf_extent_size(&ride->params, OB_SURF_PER_CELL) +
                           ob_surf_extent_size(&ride->params, OB_SURF_PER_BUBBLE),
                       error);
}

static void step_reference(shore_job *job, surf_ride *ride)
{
    const size_t cells = ob_surf_extent_size(&ride->params, OB_SURF_PER_CELL);
    double *depth = ride->water + cells;
    for (int field = OB_SHORE_DEPTH; field <= OB_SHORE_DISCHARGE_Y; field++)
        ref_shore_read(job->pair.reference, OB_SHORE_PARENT, field, depth + field * cells);
    ref_surf_step(&ride->reference,
                  &(ref_surf_water){ride->water, depth, depth + cells, depth + 2 * cells},
                  ++ride->step);
}

static ob_status approach(shore_job *job, void *context, double time, ob_error *error)
{
    surf_ride *ride = context;
    if (job->source == SHORE_DEVICE)
        return ob_surf_approach(ride->surf, time, &job->pair.clock, error);
    const double due = ref_surf_time(&ride->params, ride->step + 1);
    OB_TRY(shore_job_step(job, fmin(time, due), error));
    if (job->pair.clock.ticks < ob_shore_ticks(due))
        return OB_OK;
    step_reference(job, ride);
    return ride->surf ? ob_surf_enqueue_step(ride->surf, error) : OB_OK;
}

static void close_ride(void *context)
{
    surf_ride *ride = context;
    ob_surf_destroy(&ride->surf);
    ref_surf_release(&ride->reference);
    free(ride->water);
    free(ride->values);
}

shore_rider surf_rider(surf_ride *ride)
{
    return (shore_rider){
        .context = ride,
        .open = open_ride,
        .lay_out = surf_lay_out,
        .begin_file = surf_begin_file,
        .approach = approach,
        .write = surf_write,
        .restore = surf_restore,
        .summarise = surf_summarise,
        .close = close_ride,
    };
}
