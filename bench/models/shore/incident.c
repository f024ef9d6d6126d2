/* The sides of a scene, and the waves that come in through one of them. */
#include "models/shore/maker.h"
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

double shore_depth_by_side(const ob_shore_grid *grid, ob_shore_side side, int inward, int along)
{
    return fmax(0, -grid->bed[shore_cell_by_side(grid, side, inward, along)]);
}

/* Sets the side's mean depth, and returns its greatest. */
static double sound_side(const ob_shore_grid *grid, shore_incident *incident)
{
    double deepest = 0, sum = 0;
    int wet = 0;
    for (int along = 0; along < shore_side_length(grid, incident->side); along++) {
        const double depth = shore_depth_by_side(grid, incident->side, 0, along);
        deepest = fmax(deepest, depth);
        sum += depth;
        wet += depth > 0;
    }
    incident->depth = wet ? sum / wet : 0;
    return deepest;
}

double shore_series_reach(const ob_shore_series *series)
{
    double highest = 0;
    for (size_t i = 0; i < (size_t)series->count * series->columns; i++)
        highest = fmax(highest, fabs(series->levels[i]));
    return highest;
}

double shore_incident_reach(const ob_shore_params *params)
{
    double squares = 0;
    for (int m = 0; m < params->dispersion.wave_count; m++)
        squares += pow(params->dispersion.waves[m].amplitude, 2);
    double reach = sqrt(squares);
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        if (ob_shore_has_table(&params->boundaries[side]))
            reach = fmax(reach, shore_series_reach(&params->boundaries[side].series));
    return reach;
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

/* From its crossings of a band about the mean, which noise does not add to. Infinite without two.
 */
static double series_period(const ob_level_series *series)
{
    double mean = 0, variance = 0, first = 0, last = 0;
    for (int i = 0; i < series->count; i++)
        mean += series->levels[i] / series->count;
    for (int i = 0; i < series->count; i++)
        variance += pow(series->levels[i] - mean, 2) / series->count;
    const double band = sqrt(variance) / 4;
    int crossings = 0, was = 0;
    for (int i = 0; i < series->count; i++) {
        const int is = (series->levels[i] > mean + band) - (series->levels[i] < mean - band);
        if (is * was < 0) {
            last = series->times[i];
            first = crossings++ ? first : last;
        }
        was = is ? is : was;
    }
    return crossings > 1 ? 2 * (last - first) / (crossings - 1) : INFINITY;
}

static double mean_period(const shore_scene *scene)
{
    const shore_incident *incident = &scene->incident;
    if (scene->params.boundaries[incident->side].kind == OB_SHORE_GROUPS)
        return SHORE_GROUPS_PERIOD;
    if (!incident->waves)
        return series_period(&scene->series);
    double variance = 0, moment = 0;
    for (size_t i = 0; i < incident->wave_count; i++) {
        variance += pow(incident->waves[i].amplitude, 2);
        moment += pow(incident->waves[i].amplitude, 2) * incident->waves[i].omega;
    }
    return moment > 0 ? 2 * M_PI * variance / moment : INFINITY;
}

static void warn_of_short_waves(const shore_request *request, const shore_scene *scene)
{
    const double period = mean_period(scene), depth = scene->incident.depth;
    const double shortest =
        2 * M_PI *
        sqrt(depth / (OB_SHORE_GRAVITY * SHORE_HYDROSTATIC_KD * tanh(SHORE_HYDROSTATIC_KD)));
    if (period < shortest)
        ob_warn(request->call->warnings,
                "the incident waves have a mean period of %.3g s, and in %.3g m of water the "
                "hydrostatic equations need %.3g s or more: these waves will run too fast, steepen "
                "into bores and lose height; add --dispersive",
                period, depth, shortest);
}

/* Straight lines between ten samples a period lower a wave by 3 %. */
static void warn_of_sparse_samples(const shore_request *request, const shore_scene *scene)
{
    const double period = mean_period(scene);
    if (period < 10 * request->chosen->incident_every)
        ob_warn(request->call->warnings,
                "the incident sea has a mean period of %.3g s, and loses height between samples "
                "%g s apart; lower --incident-every to a twentieth of the period",
                period, request->chosen->incident_every);
}

static ob_status read_series(const char *path, ob_shore_side side, shore_scene *scene,
                             const ob_warnings *warnings, ob_error *error)
{
    ob_level_series *series = &scene->series;
    OB_TRY(ob_series_file_read(path, series, error));
    for (int i = 0; i < series->count; i++)
        series->levels[i] = (float)series->levels[i];
    scene->params.boundaries[side] =
        (ob_shore_boundary){OB_SHORE_SERIES, {series->count, 1, series->times, series->levels}};
    const double first = series->times[0], last = series->times[series->count - 1];
    if (ob_series_seems_dated(series))
        ob_warn(warnings, OB_SERIES_DATED, path, first, last - first);
    if (isnan(scene->until) && last > 0)
        scene->until = last;
    return OB_OK;
}

static ob_status bring_in_waves(const shore_request *request, ob_device *device, shore_scene *scene,
                                double depth, ob_error *error)
{
    const shore_settings *chosen = request->chosen;
    const ob_shore_dispersion *dispersion = &scene->params.dispersion;
    const ob_shore_boundary *entry = &scene->params.boundaries[scene->incident.side];
    if (entry->kind == OB_SHORE_SERIES)
        warn_of_series(request, scene, &entry->series, depth);
    if (chosen->incident_sea)
        OB_TRY(shore_list_sea_waves(request, device, scene, error));
    if (dispersion->is_on)
        OB_TRY(shore_scene_disperse(scene, request->call->warnings, error));
    else if (chosen->incident || chosen->incident_sea)
        warn_of_short_waves(request, scene);
    if (chosen->incident_sea && !dispersion->waves) {
        OB_TRY(shore_tabulate_sea_waves(request, scene, error));
        warn_of_sparse_samples(request, scene);
        warn_of_series(request, scene, &entry->series, depth);
    }
    return OB_OK;
}

ob_status shore_scene_set_sides(const shore_request *request, ob_device *device, shore_scene *scene,
                                ob_error *error)
{
    const shore_settings *chosen = request->chosen;
    ob_shore_boundary *boundaries = scene->params.boundaries;
    const bool has_waves = chosen->incident || chosen->incident_sea;
    const ob_shore_side side = incident_side(chosen, &scene->params);
    scene->incident.side = side;
    const double depth = sound_side(&scene->params.grids[OB_SHORE_PARENT], &scene->incident);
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
        OB_TRY(read_series(chosen->incident, side, scene, request->call->warnings, error));
    if (chosen->tide)
        OB_TRY(shore_scene_set_tide(request, scene, error));
    if (isnan(scene->until))
        return OB_FAIL(error, OB_BAD_INPUT, "--bed needs --until SECONDS");
    return bring_in_waves(request, device, scene, depth, error);
}
