/* The sides of a scene, and the waves that come in through one of them. */
#include "models/shore/open_sea.h"

#include <string.h>

static ob_shore_side incident_side(const shore_settings *chosen, const ob_shore_params *params)
{
    if (chosen->incident_side != SHORE_NOT_GIVEN)
        return chosen->incident_side;
    for (ob_shore_side side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        if (params->boundaries[side].kind != OB_SHORE_WALL)
            return side;
    return OB_SHORE_WEST;
}

static double greatest_depth_along(const ob_shore_grid *grid, ob_shore_side side)
{
    const bool is_row = side <= OB_SHORE_EAST;
    const int across = side % 2 ? (is_row ? grid->nx : grid->ny) - 1 : 0;
    double deepest = 0;
    for (int along = 0; along < (is_row ? grid->ny : grid->nx); along++)
        deepest = fmax(deepest,
                       -grid->bed[is_row ? along * grid->nx + across : across * grid->nx + along]);
    return deepest;
}

double shore_series_reach(const ob_shore_series *series)
{
    double highest = 0;
    for (size_t i = 0; i < (size_t)series->count * series->columns; i++)
        highest = fmax(highest, fabs(series->levels[i]));
    return highest;
}

static void warn_of_series(const shore_request *request, const shore_scene *scene,
                           const ob_shore_series *series, double depth)
{
    const ob_warnings *warnings = request->call->warnings;
    const double first = series->times[0], last = series->times[series->count - 1];
    if (first >= scene->until || last <= 0)
        ob_warn(warnings,
                "the incident series runs from %g s to %g s and the run from 0 to %g s, so no wave "
                "comes in",
                first, last, scene->until);
    const double highest = shore_series_reach(series);
    if (highest > depth)
        ob_warn(warnings,
                "the incident level reaches %.3g m where the water is at most %.3g m deep, and is "
                "cut to the depth; are both in m?",
                highest, depth);
}

static ob_status read_series(const char *path, ob_shore_side side, shore_scene *scene,
                             ob_error *error)
{
    ob_level_series *series = &scene->series;
    OB_TRY(ob_series_file_read(path, series, error));
    for (int i = 0; i < series->count; i++)
        series->levels[i] = (float)series->levels[i];
    scene->params.boundaries[side] =
        (ob_shore_boundary){OB_SHORE_SERIES, {series->count, 1, series->times, series->levels}};
    const double last = series->times[series->count - 1];
    if (isnan(scene->until) && last > 0)
        scene->until = last;
    return OB_OK;
}

ob_status shore_scene_set_sides(const shore_request *request, ob_device *device, shore_scene *scene,
                                ob_error *error)
{
    const shore_settings *chosen = request->chosen;
    ob_shore_boundary *boundaries = scene->params.boundaries;
    const bool has_waves = chosen->incident || chosen->incident_sea;
    const ob_shore_side side = incident_side(chosen, &scene->params);
    const double depth = greatest_depth_along(&scene->params.grids[OB_SHORE_PARENT], side);
    if (has_waves && chosen->sides[side] != SHORE_NOT_GIVEN && chosen->sides[side] != OB_SHORE_OPEN)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--%s: the waves enter there; leave it out, or set --incident-side",
                       shore_side_names[side]);
    if (has_waves && depth == 0)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the %s side is all land, so no wave can enter there; set --incident-side",
                       shore_side_names[side]);
    for (int other = 0; other < OB_SHORE_SIDE_COUNT; other++) {
        if (chosen->sides[other] != SHORE_NOT_GIVEN)
            boundaries[other].kind = chosen->sides[other];
        else if (has_waves && boundaries[other].kind == OB_SHORE_GROUPS)
            boundaries[other].kind = OB_SHORE_OPEN;
    }

    if (chosen->incident && strcmp(chosen->incident, "groups") == 0)
        boundaries[side].kind = OB_SHORE_GROUPS;
    else if (chosen->incident)
        OB_TRY(read_series(chosen->incident, side, scene, error));
    if (isnan(scene->until))
        return OB_FAIL(error, OB_BAD_INPUT, "--bed needs --until SECONDS");
    if (chosen->incident_sea)
        OB_TRY(shore_sample_open_sea(request, device, side, scene, error));
    if (boundaries[side].kind == OB_SHORE_SERIES)
        warn_of_series(request, scene, &boundaries[side].series, depth);
    return OB_OK;
}
