/* The beach's picture, as `render` and `verify` set it up. */
#ifndef OB_BENCH_MODELS_OPTICS_BEACH_H
#define OB_BENCH_MODELS_OPTICS_BEACH_H

#include "cli/command.h"
#include "optics/beach.h"
#include "params/shore_presets/presets.h"

typedef struct {
    double coarsen, wind;
    int seed;
} render_coast;

typedef struct {
    ob_picture_params params;
    ob_shore_case coast;
    ob_sea_params ripples;
    ob_surf_params surf;
    ob_beach parts;
    ob_beach_picture *picture;
} render_beach;

/* Destroy it even after a failure. */
ob_status render_beach_create(ob_device *device, const render_coast *coast,
                              const ob_picture_params *params, render_beach *created,
                              ob_error *error);
void render_beach_destroy(render_beach *ending);

/* Runs the water on to that time, and queues its picture. */
ob_status render_beach_draw(render_beach *beach, int64_t ticks, cli_report *report,
                            ob_error *error);

#endif
