/* Which way of using a library is fastest depends on the case, so each case times them. */
#include "core/clock.h"
#include "peers/peers.h"

#include <math.h>

#define TRIAL_SECONDS 0.005

enum { TRIALS = 4 };

/* The choices that would change nothing in this sea. */
static unsigned idle_choices(const ob_sea *sea)
{
    ob_cascade_batch batches[OB_MAX_CASCADES];
    const bool fills_the_grid =
        peer_batches(sea, PEER_PRUNED, batches) == 1 && batches[0].live == sea->params.n / 2;
    return (fills_the_grid ? PEER_PRUNED | PEER_COLUMNS_FIRST : 0) |
           (sea->params.cascades == 1 ? PEER_BY_CASCADE : 0);
}

/* A device may refuse a kernel only at its launch, so this runs a frame too. */
static ob_status adopt(ob_sea *sea, unsigned method, ob_error *error)
{
    const peer *running = (const peer *)sea->config.peer;
    ((peer_setup *)sea->peer_state)->method = method;
    ob_launch_clear(&sea->frame);
    OB_TRY(running->plan(sea, error));
    OB_TRY(ob_sea_enqueue_frame(sea, 0, error));
    return ob_sea_finish(sea, error);
}

/* The least time a frame, over a few batches that are long enough to hide the wait. */
static ob_status time_frames(ob_sea *sea, double *least, ob_error *error)
{
    for (int trials = 0, frames = 1; trials < TRIALS;) {
        const double start = ob_clock_seconds();
        for (int i = 0; i < frames; i++)
            OB_TRY(ob_sea_enqueue_frame(sea, i, error));
        OB_TRY(ob_sea_finish(sea, error));
        const double seconds = ob_clock_seconds() - start;
        *least = fmin(*least, seconds / frames);
        if (seconds < TRIAL_SECONDS)
            frames *= 2;
        else
            trials++;
    }
    return OB_OK;
}

/* A method that the library, the device or the memory refuses takes for ever. */
static double seconds_of(ob_sea *sea, unsigned method)
{
    double seconds = INFINITY;
    ob_error ignored;
    const bool runs =
        adopt(sea, method, &ignored) == OB_OK && time_frames(sea, &seconds, &ignored) == OB_OK;
    return runs ? seconds : INFINITY;
}

static unsigned fastest_method(ob_sea *sea, const peer_search *search)
{
    const unsigned useful = ~idle_choices(sea);
    unsigned fastest = search->first & useful;
    double least = NAN;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        const unsigned choices = search->rounds[round] & useful, start = fastest;
        /* Every subset of the choices but the empty one. */
        for (unsigned changed = choices; changed; changed = (changed - 1) & choices) {
            least = isnan(least) ? seconds_of(sea, start) : least;
            const double seconds = seconds_of(sea, start ^ changed);
            fastest = seconds < least ? start ^ changed : fastest;
            least = fmin(least, seconds);
        }
    }
    return fastest;
}

ob_status peer_plan_fastest(ob_sea *sea, ob_error *error)
{
    const peer *running = (const peer *)sea->config.peer;
    ob_device *device = sea->device;
    const double origin = ob_clock_seconds() - device->build_seconds;
    const peer_search *search = device->info.is_gpu ? &running->on_gpu : &running->on_cpu;
    const ob_status status = adopt(sea, fastest_method(sea, search), error);
    device->build_seconds = ob_clock_seconds() - origin;
    return status;
}
