/* The beach's picture, as `render` and `verify` set it up. */
#pragma once

#include "cli/command.h"
#include "models/optics/prescribed.h"
#include "optics/beach.h"
#include "params/shore_presets/presets.h"

typedef struct {
    double coarsen, wind;
    int seed;
    int prescribed_lanes; /* if not 0, the prescribed beach takes the preset's place */
} render_coast;

#define RENDER_COAST_DEFAULT(its_coarsen) .coarsen = (its_coarsen), .wind = 4, .seed = 1

/* Too short for the shore's grid to hold, and raised by a wind from the sea. */
ob_sea_params render_ripples(const render_coast *coast);
#define RENDER_RIPPLES_CONFIG ((ob_sea_config){.run.plan = OB_PLAN_FUSED})

typedef struct {
    ob_picture_params params;
    ob_shore_case coast;
    prescribed_beach *prescribed;
    const double *bed;
    ob_surf_params surf;
    ob_beach parts;
    ob_beach_picture *picture;
} render_beach;

/* Destroy it even after a failure. */
ob_status render_beach_create(ob_device *device, const render_coast *coast,
                              const ob_sea_params *ripples, const ob_picture_params *params,
                              render_beach *created, ob_error *error);
void render_beach_destroy(render_beach *ending);

/* Runs the water on to that time, and queues its picture. */
ob_status render_beach_draw(render_beach *beach, int64_t ticks, cli_report *report,
                            ob_error *error);
