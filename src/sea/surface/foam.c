#include "sea/surface/foam.h"

#include "sea/surface/layout.h"
#include "sea/surface/sampling.h"
#include "sea/table.h"

#include <math.h>

/* Waiting this often keeps the queue short and the progress true. */
enum { STEPS_BETWEEN_WAITS = 32 };

ob_status ob_foam_create(ob_sea *sea, const ob_surface_config *config, const ob_buffer *grid,
                         ob_foam *foam, ob_error *error)
{
    const ob_foam_params *params = &config->foam;
    const ob_window *window = &config->window;
    foam->longest_step = (int64_t)ceil(OB_TICKS_PER_SECOND / params->step_hz);
    foam->spin_up =
        (int64_t)ceil(OB_FOAM_SPIN_UP_LIFETIMES * params->lifetime * OB_TICKS_PER_SECOND);
    foam->progress = config->progress;

    const foam_law law = {.threshold_excess = params->threshold - 1,
                          .width = params->width,
                          .rate = params->rate,
                          .decay = 1 / params->lifetime};
    const size_t bytes = (size_t)window->columns * (size_t)window->rows * ob_sea_real_bytes(sea);
    OB_TRY(ob_sea_upload(sea, &law, sizeof law, &foam->law, error));
    OB_TRY(ob_buffer_create(sea->device, bytes, &foam->sources, error));
    OB_TRY(ob_buffer_create(sea->device, bytes, &foam->covers, error));

    const ob_program_spec spec = ob_sampling_program(sea, config->interpolation, "surface/foam.cl");
    ob_launch_spec step = {
        .name = "step_foam",
        .items = (size_t)window->columns,
        .layers = (size_t)window->rows,
        .takes_time = true,
        .args = {OB_SEA_ARG(sea, OB_FIELDS), OB_BUFFER_ARG(*grid), OB_BUFFER_ARG(foam->law),
                 OB_BUFFER_ARG(foam->sources), OB_BUFFER_ARG(foam->covers),
                 OB_ARG(cl_int, window->columns)},
    };
    OB_TRY(ob_program_get(sea->device, &spec, &step.program, error));
    return ob_launch_add(sea->device, &foam->step, &step, error);
}

void ob_foam_destroy(ob_sea *sea, ob_foam *foam)
{
    ob_launch_clear(&foam->step);
    ob_buffer_destroy(sea->device, &foam->law);
    ob_buffer_destroy(sea->device, &foam->sources);
    ob_buffer_destroy(sea->device, &foam->covers);
}

/* A step to the foam's own time starts it again. */
static ob_status step_to(ob_sea *sea, ob_foam *foam, int64_t ticks, ob_error *error)
{
    OB_TRY(ob_sea_enqueue_frame(sea, ticks, error));
    OB_TRY(ob_launch_enqueue(sea->device, &foam->step, 0, 1, ticks - foam->ticks, error));
    foam->ticks = ticks;
    return OB_OK;
}

static ob_status take_steps(ob_sea *sea, ob_foam *foam, int64_t span, ob_error *error)
{
    const int64_t start = foam->ticks, steps = (span + foam->longest_step - 1) / foam->longest_step;
    for (int64_t step = 1; step <= steps; step++) {
        /* floor(step span/steps), without the product that could overflow. */
        const int64_t elapsed = step * (span / steps) + step * (span % steps) / steps;
        OB_TRY(step_to(sea, foam, start + elapsed, error));
        if (step % STEPS_BETWEEN_WAITS != 0)
            continue;
        OB_TRY(ob_sea_finish(sea, error));
        if (foam->progress.report)
            OB_TRY(foam->progress.report(foam->progress.context, step, steps, error));
    }
    return OB_OK;
}

ob_status ob_foam_advance(ob_sea *sea, ob_foam *foam, int64_t ticks, ob_error *error)
{
    const bool goes_on =
        foam->has_history && ticks >= foam->ticks && ticks - foam->ticks <= foam->spin_up;
    if (goes_on && ticks == foam->ticks)
        return ob_sea_enqueue_frame(sea, ticks, error);
    foam->has_history = false;
    if (!goes_on) {
        foam->ticks = ticks - foam->spin_up;
        OB_TRY(step_to(sea, foam, foam->ticks, error));
    }
    OB_TRY(take_steps(sea, foam, ticks - foam->ticks, error));
    foam->has_history = true;
    return OB_OK;
}
