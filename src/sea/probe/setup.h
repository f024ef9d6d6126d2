/* Where and how a list of waves is read. */
#pragma once

#include "params/probe.h"
#include "sea/probe/stream.h"

/* A probe, moved by an arm that is added once its own position is reduced modulo the tile. */
typedef struct {
    ob_probe probe;
    double arm_x, arm_y; /* m */
} ob_site;

/* All that it points to is borrowed, and must outlive whatever is made from it. */
typedef struct {
    ob_device *device;
    const ob_sea_params *params;
    const ob_run *run; /* its precision and shape count */
    const ob_site *sites;
    size_t site_count;
    const ob_hull_params *hull; /* NULL for gauges and buoys */

    ob_design_params design;
    const ob_stream_wave *stream; /* under that theory; the list is then its harmonics */

    /* Outside `choppy`, a sea that repeats is transformed in time where that is quicker. */
    double period;     /* s, of which every frequency is a harmonic; 0 for none */
    size_t time_count; /* how many times will be read in all */

    /* Called about once a second during a read, which a failure ends. May be NULL. */
    ob_status (*poll)(void *context, ob_error *error);
    void *poll_context;
} ob_instrument_setup;

static inline ob_status ob_setup_poll(const ob_instrument_setup *setup, ob_error *error)
{
    return setup->poll ? setup->poll(setup->poll_context, error) : OB_OK;
}

/* The terms that a launch may sum. It then lasts about a second at most, so that a display's driver
 * does not cut it off. */
static inline double ob_terms_a_launch(const ob_device *device)
{
    return device->info.is_gpu ? 0x1p32 : 0x1p28;
}

static inline size_t ob_least(size_t a, size_t b)
{
    return a < b ? a : b;
}
