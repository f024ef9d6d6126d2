/* A level that is imposed at one side of a scene. */
#include "models/shore/scene.h"

/* Of the tide's reach: a greater jump at the start runs through the basin as a wave. */
#define MOST_FIRST_JUMP 0.05

static double first_level(const ob_level_series *tide)
{
    int next = 0;
    while (next < tide->count && tide->times[next] <= 0)
        next++;
    if (next == 0 || next == tide->count)
        return tide->levels[next - (next > 0)];
    const double share = tide->times[next] / (tide->times[next] - tide->times[next - 1]);
    return tide->levels[next] + share * (tide->levels[next - 1] - tide->levels[next]);
}

static void warn_of_tide(const shore_request *request, const shore_scene *scene, ob_shore_side side)
{
    const ob_warnings *warnings = request->call->warnings;
    const ob_shore_grid *grid = &scene->params.grids[OB_SHORE_PARENT];
    const ob_level_series *tide = &scene->series;
    const double first = first_level(tide), last = tide->times[tide->count - 1];
    double jump = 0;
    for (int along = 0; along < shore_side_length(grid, side); along++) {
        const int cell = shore_cell_by_side(grid, side, 0, along);
        const double depth = grid->depth ? grid->depth[cell] : fmax(0, -grid->bed[cell]);
        jump = fmax(jump, fabs(fmax(0, first - grid->bed[cell]) - depth));
    }
    if (jump > fmax(OB_SHORE_WET_DEPTH,
                    MOST_FIRST_JUMP * shore_series_reach(&scene->params.boundaries[side].series)))
        ob_warn(warnings,
                "the tide starts %.3g m from the water beside it, which sends in a wave; add "
                "--still-level %.6g",
                jump, first + request->chosen->still_level);
    if (tide->times[0] > 0 || last < scene->until)
        ob_warn(warnings,
                "the tide runs from %g s to %g s and the run from 0 to %g s; outside its times it "
                "keeps its first or its last level",
                tide->times[0], last, scene->until);
    for (ob_shore_side other = 0; other < OB_SHORE_SIDE_COUNT; other++)
        if (other != side && scene->params.boundaries[other].kind != OB_SHORE_WALL)
            ob_warn(warnings,
                    "the water beyond the %s side does not rise with the tide, so a "
                    "current will run through it",
                    shore_side_names[other]);
}

ob_status shore_scene_set_tide(const shore_request *request, shore_scene *scene, ob_error *error)
{
    const shore_settings *chosen = request->chosen;
    const ob_shore_side side = chosen->tide_side == SHORE_NOT_GIVEN
                                   ? scene->incident.side
                                   : (ob_shore_side)chosen->tide_side;
    if (chosen->sides[side] != SHORE_NOT_GIVEN && chosen->sides[side] != OB_SHORE_OPEN)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--%s: the tide enters there; leave it out, or set --tide-side",
                       shore_side_names[side]);
    ob_level_series *tide = &scene->series;
    OB_TRY(ob_series_file_read(chosen->tide, tide, error));
    if (ob_series_seems_dated(tide))
        return OB_FAIL(error, OB_BAD_INPUT, OB_SERIES_DATED, chosen->tide, tide->times[0],
                       tide->times[tide->count - 1] - tide->times[0]);
    double highest = -INFINITY, lowest_bed = INFINITY;
    for (int i = 0; i < tide->count; i++) {
        tide->levels[i] = (float)(tide->levels[i] - chosen->still_level);
        highest = fmax(highest, tide->levels[i]);
    }
    const ob_shore_grid *grid = &scene->params.grids[OB_SHORE_PARENT];
    for (int along = 0; along < shore_side_length(grid, side); along++)
        lowest_bed = fmin(lowest_bed, grid->bed[shore_cell_by_side(grid, side, 0, along)]);
    if (highest <= lowest_bed)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the %s side lies above the highest tide; set --tide-side",
                       shore_side_names[side]);
    scene->params.boundaries[side] =
        (ob_shore_boundary){OB_SHORE_TIDE, {tide->count, 1, tide->times, tide->levels}};
    if (isnan(scene->until) && tide->times[tide->count - 1] > 0)
        scene->until = tide->times[tide->count - 1];
    warn_of_tide(request, scene, side);
    return OB_OK;
}
