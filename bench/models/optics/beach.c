#include "models/optics/beach.h"

#include <math.h>
#include <stdlib.h>

ob_sea_params render_ripples(const render_coast *coast)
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

static ob_status create_water(ob_device *device, const ob_shore_params *shore, render_beach *beach,
                              ob_error *error)
{
    ob_beach *parts = &beach->parts;
    beach->bed = shore->grids[OB_SHORE_PARENT].bed;
    OB_TRY(ob_beach_picture_check(&shore->grids[OB_SHORE_PARENT], &beach->params, error));
    OB_TRY(ob_shore_create(device, shore, &(ob_shore_config){0}, &parts->shore, error));
    return ob_surf_create(device, parts->shore, &beach->surf, &parts->surf, error);
}

static ob_status create_preset(ob_device *device, const render_coast *coast, render_beach *beach,
                               ob_error *error)
{
    ob_shore_case_options options = ob_shore_case_defaults;
    options.coarsen = coast->coarsen;
    OB_TRY(ob_shore_case_create(OB_SHORE_BEACH, &options, &beach->coast, error));
    ob_shore_params *shore = &beach->coast.params;
    shore->seed = (uint32_t)coast->seed;
    shore->grid_count = 1; /* the child is not drawn, and never acts on its parent */
    beach->surf = ob_surf_defaults(shore);
    return create_water(device, shore, beach, error);
}

static ob_status create_prescribed(ob_device *device, int lanes, render_beach *beach,
                                   ob_error *error)
{
    OB_TRY(prescribed_beach_create(lanes, &beach->prescribed, error));
    const prescribed_beach *given = beach->prescribed;
    const double *fields[OB_SURF_FIELD_COUNT];
    for (int field = 0; field < OB_SURF_FIELD_COUNT; field++)
        fields[field] = given->fields[field];
    beach->surf = given->surf;
    OB_TRY(create_water(device, &given->shore, beach, error));
    OB_TRY(
        ob_shore_restore(beach->parts.shore, &(ob_shore_state){.fields = {{given->depth}}}, error));
    return ob_surf_restore(beach->parts.surf, 0, fields, error);
}

ob_status render_beach_create(ob_device *device, const render_coast *coast,
                              const ob_sea_params *ripples, const ob_picture_params *params,
                              render_beach *created, ob_error *error)
{
    *created = (render_beach){.params = *params};
    OB_TRY(coast->prescribed_lanes
               ? create_prescribed(device, coast->prescribed_lanes, created, error)
               : create_preset(device, coast, created, error));
    OB_TRY(ob_sea_create(device, ripples, &RENDER_RIPPLES_CONFIG, &created->parts.ripples, error));
    return ob_beach_picture_create(&created->parts, params, &created->picture, error);
}

void render_beach_destroy(render_beach *ending)
{
    ob_beach_picture_destroy(&ending->picture);
    ob_sea_destroy(&ending->parts.ripples);
    ob_surf_destroy(&ending->parts.surf);
    ob_shore_destroy(&ending->parts.shore);
    ob_shore_case_destroy(&ending->coast);
    free(ending->prescribed);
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
