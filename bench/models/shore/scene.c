#include "models/shore/scene.h"

#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

bool shore_has_groups(const ob_shore_params *params)
{
    bool has_groups = false;
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        has_groups |= params->boundaries[side].kind == OB_SHORE_GROUPS;
    return has_groups;
}

/* An option that would do nothing is a misunderstanding, and no result should rest on it. */
static ob_status refuse_idle_options(const shore_request *request, ob_error *error)
{
    const shore_settings *chosen = request->chosen;
    const bool is_own = !request->preset;
    const struct {
        bool is_idle;
        const char *option, *remedy;
    } rules[] = {
        {!is_own && chosen->bed, "bed", "replaces the preset; give one of them"},
        {!is_own && chosen->cell.count, "cell", "is for --bed; a preset takes --coarsen"},
        {!is_own && chosen->level, "initial-level", "is for --bed"},
        {!is_own && chosen->origin.count, "origin", "is for --bed"},
        {!is_own && chosen->still_level != 0, "still-level", "is for --bed"},
        {!is_own && !isnan(chosen->nodata), "nodata", "is for --bed"},
        {!is_own && !isnan(chosen->nodata_fill), "nodata-fill", "is for --bed"},
        {!is_own && chosen->child_bed, "child-bed", "is for --bed"},
        {!chosen->child_bed && chosen->child_cell.count, "child-cell", "needs --child-bed"},
        {!chosen->child_bed && chosen->child_origin.count, "child-origin", "needs --child-bed"},
        {is_own && chosen->coarsen.count, "coarsen", "is for presets; resample the bed instead"},
        {!isnan(chosen->wave_height) && (is_own || strcmp(request->preset, "solitary") != 0),
         "wave-height", "is for the solitary preset"},
        {chosen->incident && chosen->incident_sea, "incident-sea",
         "replaces --incident; give one of them"},
        {!chosen->incident && !chosen->incident_sea && chosen->incident_side != SHORE_NOT_GIVEN,
         "incident-side", "needs --incident or --incident-sea"},
        {!is_own && chosen->manning_map, "manning-map", "is for --bed"},
        {chosen->manning_map && !isnan(chosen->manning), "manning-map",
         "replaces --manning; give one of them"},
        {!chosen->tide && chosen->tide_side != SHORE_NOT_GIVEN, "tide-side", "needs --tide"},
        {!chosen->scheme.dispersion.is_on && chosen->scheme.dispersion.sweeps > 0, "sweeps",
         "needs --dispersive"},
        {chosen->tide && (chosen->incident || chosen->incident_sea), "tide",
         "cannot go with incident waves, which arrive on still water; run each state of the tide "
         "with its --still-level"},
    };
    for (int i = 0; i < OB_COUNT(rules); i++)
        if (rules[i].is_idle)
            return OB_FAIL(error, OB_BAD_INPUT, "--%s %s", rules[i].option, rules[i].remedy);
    return OB_OK;
}

static ob_status build_preset(const shore_request *request, shore_scene *scene, ob_error *error)
{
    const ob_option names = {
        .name = "preset", .kind = OB_OPTION_CHOICE, .choices = ob_shore_preset_names};
    int preset = 0;
    if (ob_option_parse(&names, request->preset, &preset, error) != OB_OK) {
        ob_error_prefix(error, "PRESET (your own coast goes after --bed): ");
        return OB_BAD_INPUT;
    }
    ob_shore_case_options options = ob_shore_case_defaults;
    options.coarsen = request->coarsen;
    options.cell_bytes = request->needs_reference ? SHORE_REFERENCE_CELL_BYTES : 0;
    if (!isnan(request->chosen->wave_height))
        options.wave_height = request->chosen->wave_height;
    OB_TRY(ob_shore_case_create(preset, &options, &scene->preset, error));
    const ob_shore_params *built = &scene->preset.params;
    scene->params.grid_count = built->grid_count;
    memcpy(scene->params.grids, built->grids, sizeof built->grids);
    memcpy(scene->params.boundaries, built->boundaries, sizeof built->boundaries);
    if (isnan(scene->until))
        scene->until = scene->preset.duration;
    return OB_OK;
}

static void apply_ground(const shore_settings *chosen, ob_shore_params *params)
{
    for (int id = 0; id < params->grid_count && !isnan(chosen->manning); id++)
        params->grids[id].manning = chosen->manning;
    if (!isnan(chosen->infiltration))
        params->grids[OB_SHORE_PARENT].infiltration = chosen->infiltration;
}

/* These have defaults, so one that a script always passes is no error. */
static void warn_of_idle_options(const shore_request *request, const ob_shore_params *params)
{
    static const shore_settings usual = SHORE_SETTINGS_DEFAULT;
    const shore_settings *chosen = request->chosen;
    const struct {
        bool is_idle;
        const char *option, *reason;
    } rules[] = {
        {params->seed != usual.scheme.seed && !shore_has_groups(params), "seed",
         chosen->incident_sea ? "with --incident-sea; set the seed in its scenario"
                              : "without the wave groups"},
        {chosen->incident_every != usual.incident_every && !chosen->incident_sea, "incident-every",
         "without --incident-sea"},
        {chosen->incident_every != usual.incident_every && chosen->incident_sea &&
             params->dispersion.waves,
         "incident-every", "where the wave maker sums the sea"},
        {params->child_steps != usual.scheme.child_steps && params->grid_count == 1, "child-steps",
         "without a child grid"},
        {params->limiter != usual.scheme.limiter && params->order == 1, "limiter", "at --order 1"},
        {params->hs_from > 0 && !params->keeps_maps, "hs-from", "without --maps or shore -o"},
    };
    for (int i = 0; i < OB_COUNT(rules); i++)
        if (rules[i].is_idle)
            ob_warn(request->call->warnings, "--%s: has no effect on %s %s", rules[i].option,
                    request->preset ? request->preset : "a coast", rules[i].reason);
}

/* A wall's ghost cells mirror the grid's, which leaves the edge cell's slope unmatched if its other
 * neighbour is an open side. */
static void warn_of_leaks(const ob_shore_params *params, const ob_warnings *warnings)
{
    for (ob_shore_side side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        if (params->order == 2 && params->boundaries[side].kind == OB_SHORE_WALL &&
            params->boundaries[side ^ 1].kind != OB_SHORE_WALL &&
            shore_side_length(&params->grids[OB_SHORE_PARENT], side ^ 2) == 1)
            ob_warn(warnings,
                    "the grid is one cell across from its %s wall to a side that is none, so water "
                    "leaks through that wall; make the %s side a wall too, or give it two cells",
                    shore_side_names[side], shore_side_names[side ^ 1]);
}

ob_status shore_scene_create(const shore_request *request, ob_device *device, shore_scene *scene,
                             ob_error *error)
{
    const shore_settings *chosen = request->chosen;
    *scene = (shore_scene){.params = chosen->scheme,
                           .fault = chosen->fault,
                           .until = isnan(chosen->until) ? request->until : chosen->until};
    OB_TRY(refuse_idle_options(request, error));
    scene->identity = json_object();
    if (!scene->identity)
        return OB_FAIL(error, OB_NO_MEMORY, "out of host memory");
    scene->is_made_up = request->made_up != NULL;
    scene->is_harsh = request->made_up && request->made_up->is_harsh;
    OB_TRY(request->made_up  ? shore_scene_make_up(request->made_up, scene, error)
           : request->preset ? build_preset(request, scene, error)
                             : shore_scene_read_coast(request, scene, error));
    apply_ground(chosen, &scene->params);
    if (!request->made_up)
        OB_TRY(shore_scene_set_sides(request, device, scene, error));
    OB_TRY(ob_shore_params_check(&scene->params, error));
    warn_of_idle_options(request, &scene->params);
    if (!request->made_up)
        warn_of_leaks(&scene->params, request->call->warnings);
    if (chosen->child_bed)
        shore_warn_of_dry_rim(scene, chosen->tide != NULL, request->call->warnings);
    if (scene->params.keeps_maps && scene->params.hs_from > 0 &&
        scene->params.hs_from >= scene->until)
        ob_warn(request->call->warnings, "--hs-from: the run ends by then, so Hs is 0");
    shore_scene_identify(request, scene);
    return OB_OK;
}

void shore_scene_destroy(shore_scene *scene)
{
    ob_shore_case_destroy(&scene->preset);
    for (int id = 0; id < OB_SHORE_MAX_GRIDS; id++) {
        free(scene->beds[id]);
        free(scene->depths[id]);
        free(scene->frictions[id]);
    }
    free(scene->series.times);
    free(scene->series.levels);
    free(scene->incident.waves);
    free(scene->widened);
    free(scene->made_waves);
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++) {
        free(scene->incident.tables[side].times);
        free(scene->incident.tables[side].levels);
    }
    json_decref(scene->identity);
    *scene = (shore_scene){0};
}
