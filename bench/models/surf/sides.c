/* The surf on the device and in the reference, each on its own shore's water. */
#include "core/memory.h"
#include "models/surf/model.h"

#include <stdlib.h>

enum { WATER_PLANES = 3 };

ob_status surf_create_side(const model_case *current, const model_variant *variant, void **side,
                           ob_error *error)
{
    const surf_case *inputs = current->inputs;
    const ob_surf_params *params = &inputs->params;
    const size_t cells = ob_surf_extent_size(params, OB_SURF_PER_CELL);
    surf_solver *solver = NULL;
    OB_TRY(OB_ALLOCATE(solver, 1, error));
    *side = solver;
    solver->inputs = inputs;
    solver->step = inputs->first_step;
    OB_TRY(shore_solver_open(&solver->shore, &inputs->shore, &inputs->shore.scene.params, !variant,
                             error));
    OB_TRY(variant ? ob_surf_create(current->run->device, solver->shore.shore, params,
                                    &solver->surf, error)
                   : ref_surf_init(&solver->reference, params, error));
    return OB_ALLOCATE(solver->values,
                       variant ? cells + ob_surf_extent_size(params, OB_SURF_PER_BUBBLE)
                               : WATER_PLANES * cells,
                       error);
}

void surf_destroy_side(void *side)
{
    surf_solver *solver = side;
    ob_surf_destroy(&solver->surf);
    ref_surf_release(&solver->reference);
    shore_solver_close(&solver->shore);
    free(solver->values);
    free(solver);
}

static void step_reference(surf_solver *solver)
{
    const ob_shore_grid *grid = &solver->shore.params->grids[OB_SHORE_PARENT];
    const size_t cells = shore_cell_count(grid);
    double *depth = solver->values;
    for (int field = 0; field < WATER_PLANES; field++)
        ref_shore_read(solver->shore.reference, OB_SHORE_PARENT, field, depth + field * cells);
    ref_surf_step(&solver->reference,
                  &(ref_surf_water){grid->bed, depth, depth + cells, depth + 2 * cells},
                  ++solver->step);
}

/* One step of the shore, and the surf's if it is then due. The device queues its surf's step each
 * time, and must find out for itself whether to take it. */
static ob_status step_both(surf_solver *device, surf_solver *reference, double seconds,
                           ob_error *error)
{
    const double due = ref_surf_time(&reference->inputs->params, reference->step + 1);
    const double end = fmin(seconds, due);
    if (device) {
        device->shore.clock.allowed_step = INFINITY;
        OB_TRY(ob_surf_approach(device->surf, end, &device->shore.clock, error));
    }
    OB_TRY(device ? shore_follow(&device->shore, &reference->shore, end, error)
                  : shore_approach(NULL, &reference->shore, end, error));
    if (reference->shore.clock.ticks == ob_shore_ticks(due))
        step_reference(reference);
    return OB_OK;
}

static ob_status raise_waves(surf_solver *device, surf_solver *reference, ob_error *error)
{
    static const double *const empty[OB_SURF_FIELD_COUNT] = {0};
    const surf_case *inputs = (device ? device : reference)->inputs;
    OB_TRY(shore_advance_both(device, reference, (double)inputs->first_step / inputs->params.rate,
                              error));
    return device && ob_surf_last_step(device->surf) < inputs->first_step
               ? ob_surf_restore(device->surf, inputs->first_step, empty, error)
               : OB_OK;
}

ob_status surf_advance_both(void *device, void *reference, double seconds, ob_error *error)
{
    surf_solver *leader = device ? device : reference;
    OB_TRY(raise_waves(device, reference, error));
    while (leader->shore.clock.ticks < ob_shore_ticks(seconds)) {
        OB_TRY(reference ? step_both(device, reference, seconds, error)
                         : ob_surf_approach(leader->surf, seconds, &leader->shore.clock, error));
        OB_TRY(shore_show_progress(&leader->shore, error));
    }
    return OB_OK;
}

ob_status surf_advance_side(void *side, int cascade, double seconds, ob_error *error)
{
    (void)cascade;
    return ((surf_solver *)side)->surf ? surf_advance_both(side, NULL, seconds, error)
                                       : surf_advance_both(NULL, side, seconds, error);
}

ob_status surf_read_side(void *side, int cascade, const model_field *field, model_values *read,
                         ob_error *error)
{
    surf_solver *solver = side;
    if (field->id < SURF_FIRST_ID)
        return shore_read_side(&solver->shore, cascade, field, read, error);
    const ob_surf_field id = field->id - SURF_FIRST_ID;
    *read = (model_values){solver->surf ? solver->values : solver->reference.now[id], true,
                           solver->shore.format};
    return solver->surf ? ob_surf_read(solver->surf, id, solver->values, error) : OB_OK;
}
