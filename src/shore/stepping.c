/* Queueing steps and reading the device's clock. */
#include "shore/internal.h"

#include <math.h>

enum { BEGIN_TOWARDS, BEGIN_FORCED, EARLIEST_ARG = 1, MAX_BATCH_STEPS = 256 };

/* Cell updates in a batch, which bound the wait for progress or an interrupt. */
static const double gpu_batch_cells = 1e9, cpu_batch_cells = 1e7;

int64_t ob_shore_ticks(double seconds)
{
    return llround(seconds * OB_SHORE_TICKS_PER_SECOND);
}

ob_status ob_shore_time_check(double seconds, ob_error *error)
{
    if (!(seconds >= 0 && seconds <= OB_SHORE_MAX_TIME))
        return OB_FAIL(error, OB_BAD_INPUT, "the time is %g s; it must be from 0 to %g s", seconds,
                       OB_SHORE_MAX_TIME);
    return OB_OK;
}

static ob_status enqueue(ob_shore *shore, int begin, int64_t ticks, ob_error *error)
{
    OB_TRY(ob_launch_enqueue(shore->device, &shore->begin, begin, begin + 1, ticks, error));
    return ob_launch_enqueue(shore->device, &shore->stages, 0, shore->stages.count, 0, error);
}

ob_status ob_shore_enqueue_leg(ob_shore *shore, int64_t from, int64_t to, int steps,
                               ob_error *error)
{
    const ob_launch *begin = &shore->begin.launches[BEGIN_TOWARDS];
    OB_TRY(ob_cl_check(clSetKernelArg(begin->kernel, EARLIEST_ARG, sizeof from, &from), begin->name,
                       error));
    for (int step = 0; step < steps; step++)
        OB_TRY(enqueue(shore, BEGIN_TOWARDS, to, error));
    return OB_OK;
}

ob_status ob_shore_enqueue_steps(ob_shore *shore, double time, int steps, ob_error *error)
{
    OB_TRY(ob_shore_time_check(time, error));
    return ob_shore_enqueue_leg(shore, 0, ob_shore_ticks(time), steps, error);
}

ob_status ob_shore_enqueue_step(ob_shore *shore, double dt, ob_error *error)
{
    OB_TRY(ob_shore_time_check(dt, error));
    return enqueue(shore, BEGIN_FORCED, ob_shore_ticks(dt), error);
}

static ob_status fail_unstable(const ob_shore *shore, ob_shore_grid_id id, int cell, double time,
                               ob_error *error)
{
    const ob_shore_grid *grid = &shore->params.grids[id];
    const int i = cell % grid->nx, j = cell / grid->nx;
    return OB_FAIL(
        error, OB_BAD_INPUT,
        "the run is unstable at t = %.6g s in row %d, column %d%s (x = %.10g m, y = %.10g m): "
        "check the bed and the incident waves there, or lower the Courant number",
        time, j, i, id == OB_SHORE_CHILD ? " of the child grid" : "", grid->x0 + i * grid->dx,
        grid->y0 + j * grid->dy);
}

ob_status ob_shore_read_clock(ob_shore *shore, ob_shore_clock *clock, ob_error *error)
{
    /* Beginning a step of no length brings the allowed step up to date. */
    OB_TRY(
        ob_launch_enqueue(shore->device, &shore->begin, BEGIN_FORCED, BEGIN_FORCED + 1, 0, error));
    device_clock read;
    OB_TRY(ob_buffer_read(shore->device, &shore->clock, 0, CLOCK_HEAD_BYTES, &read, error));
    *clock = (ob_shore_clock){read.time, (double)read.time / OB_SHORE_TICKS_PER_SECOND,
                              (double)read.allowed / OB_SHORE_TICKS_PER_SECOND, read.steps};
    for (int id = 0; id < shore->params.grid_count; id++)
        if (read.unstable[id] != CL_UINT_MAX)
            return fail_unstable(shore, id, (int)read.unstable[id], clock->time, error);
    return OB_OK;
}

ob_status ob_shore_read_progress(ob_shore *shore, double time, ob_shore_clock *clock,
                                 ob_error *error)
{
    const int64_t before = clock->ticks;
    OB_TRY(ob_shore_read_clock(shore, clock, error));
    if (clock->ticks <= before && before < ob_shore_ticks(time))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the clock stands still at t = %.6g s, as the allowed step is under a tick: "
                       "raise the Courant number, or use larger cells",
                       clock->time);
    return OB_OK;
}

int ob_shore_batch_steps(const ob_shore *shore)
{
    const double cells = shore->device->info.is_gpu ? gpu_batch_cells : cpu_batch_cells;
    return (int)ceil(fmin(MAX_BATCH_STEPS, cells / ob_shore_cell_updates(&shore->params)));
}

ob_status ob_shore_approach(ob_shore *shore, double time, ob_shore_clock *clock, ob_error *error)
{
    const double most = ob_shore_batch_steps(shore);
    const double needed = (time - clock->time) / clock->allowed_step;
    OB_TRY(ob_shore_enqueue_steps(shore, time, (int)fmax(1, ceil(fmin(needed, most))), error));
    return ob_shore_read_progress(shore, time, clock, error);
}

ob_status ob_shore_advance(ob_shore *shore, double time, ob_error *error)
{
    ob_shore_clock clock;
    OB_TRY(ob_shore_read_clock(shore, &clock, error));
    while (clock.ticks < ob_shore_ticks(time))
        OB_TRY(ob_shore_approach(shore, time, &clock, error));
    return OB_OK;
}

double ob_shore_cell_updates(const ob_shore_params *params)
{
    const ob_shore_grid *parent = &params->grids[OB_SHORE_PARENT];
    const ob_shore_grid *child = &params->grids[OB_SHORE_CHILD];
    const double child_steps = params->grid_count > 1 ? params->child_steps : 0;
    return (double)parent->nx * parent->ny + child_steps * child->nx * child->ny;
}
