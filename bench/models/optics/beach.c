#include "models/optics/beach.h"

#include <math.h>

/* Too short for the shore's grid to hold, and raised by a wind from the sea. */
static ob_sea_params ripples_of(const render_coast *coast)
{
    ob_sea_params params = ob_sea_params_default();
    for (int i = 0; i < OB_MAX_CASCADES; i++)
        params.tiles[i] = 96 * pow(3.0 / 16, i);
    params.seed = (uint64_t)coast->seed;
    params.systems[0].wind = coast->wind;
    params.systems[0].from = 110;
    params.systems[0].spreading = OB_DONELAN;
    return params;
}

ob_status render_beach_create(ob_device *device, const render_coast *coast,
                              const ob_picture_params *params, render_beach *created,
                              ob_error *error)
{
    *created = (render_beach){.params = *params, .ripples = ripples_of(coast)};
    ob_shore_case_options options = ob_shore_case_defaults;
    options.coarsen = coast->coarsen;
    OB_TRY(ob_shore_case_create(OB_SHORE_BEACH, &options, &created->coast, error));
    ob_shore_params *shore = &created->coast.params;
    shore->seed = (uint32_t)coast->seed;
    shore->grid_count = 1; /* the child is not drawn, and never acts on its parent */
    OB_TRY(ob_beach_picture_check(&shore->grids[OB_SHORE_PARENT], params, error));

    ob_beach *parts = &created->parts;
    created->surf = ob_surf_defaults(shore);
    OB_TRY(ob_shore_create(device, shore, &(ob_shore_config){0}, &parts->shore, error));
    OB_TRY(ob_surf_create(device, parts->shore, &created->surf, &parts->surf, error));
    OB_TRY(ob_sea_create(device, &created->ripples, &(ob_sea_config){.run.plan = OB_PLAN_FUSED},
                         &parts->ripples, error));
    return ob_beach_picture_create(parts, params, &created->picture, error);
}

void render_beach_destroy(render_beach *ending)
{
    ob_beach_picture_destroy(&ending->picture);
    ob_sea_destroy(&ending->parts.ripples);
    ob_surf_destroy(&ending->parts.surf);
    ob_shore_destroy(&ending->parts.shore);
    ob_shore_case_destroy(&ending->coast);
}

ob_status render_beach_draw(render_beach *beach, int64_t ticks, cli_report *report, ob_error *error)
{
    const double time = (double)ticks / OB_TICKS_PER_SECOND;
    ob_shore_clock clock;
    OB_TRY(ob_shore_read_clock(beach->parts.shore, &clock, error));
    while (clock.ticks < ob_shore_ticks(time)) {
        cli_report_progress(report, "surf", lround(100 * clock.time), lround(100 * time) + 1);
        OB_TRY(ob_surf_approach(beach->parts.surf, time, &clock, error));
    }
    return ob_beach_picture_enqueue(beach->picture, ticks, error);
}
