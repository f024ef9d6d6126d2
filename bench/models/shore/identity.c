/* What tells one scene from another: for people, for `compare` and for a run that resumes. */
#include "core/memory.h"
#include "models/shore/scene.h"
#include "norms/digest.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

static const char *const kind_names[] = {"wall", "open", "free", "groups", "series", "tide"};

static json_t *digest_json(const double *values, size_t count)
{
    return values ? json_sprintf("%016" PRIx64, ob_digest(values, count * sizeof *values))
                  : json_null();
}

/* A preset's arrays follow from its name, and their last bits depend on the maths library. */
static json_t *grid_json(const ob_shore_grid *grid, bool is_preset)
{
    const size_t count = (size_t)grid->nx * grid->ny;
    return json_pack("{si si sf sf sf sf sf sf so so}", "nx", grid->nx, "ny", grid->ny, "dx",
                     grid->dx, "dy", grid->dy, "x0", grid->x0, "y0", grid->y0, "manning",
                     grid->manning, "infiltration", grid->infiltration, "bed-digest",
                     digest_json(is_preset ? NULL : grid->bed, count), "depth-digest",
                     digest_json(is_preset ? NULL : grid->depth, count));
}

__attribute__((format(printf, 2, 3))) static void add_to_name(shore_scene *scene,
                                                              const char *format, ...)
{
    const size_t used = strlen(scene->name);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(scene->name + used, sizeof scene->name - used, format, arguments);
    va_end(arguments);
}

static void name_scene(const shore_request *request, shore_scene *scene)
{
    const ob_shore_params *params = &scene->params;
    add_to_name(scene, "%s",
                request->preset    ? request->preset
                : request->made_up ? "made-up"
                                   : "coast");
    for (int id = 0; id < params->grid_count; id++)
        add_to_name(scene, "%c%dx%d", id ? '+' : ' ', params->grids[id].nx, params->grids[id].ny);
    add_to_name(scene, " %s",
                params->order == 1 ? "first-order" : shore_limiter_names[params->limiter]);
    if (params->dispersion.is_on)
        add_to_name(scene, " dispersive %d sweeps", params->dispersion.sweeps);
    if (scene->fault != SHORE_NO_FAULT)
        add_to_name(scene, " %s", shore_fault_names[scene->fault]);
}

/* An open side that an incident sea crosses, or that has become a zone, is still an open side to
 * its user. */
static ob_shore_boundary_kind chosen_kind(const shore_scene *scene, ob_shore_side side)
{
    if (scene->margins[side] > 0)
        return OB_SHORE_OPEN;
    const bool is_crossed = side != scene->incident.side && scene->incident.tables[side].count > 0;
    return is_crossed ? OB_SHORE_OPEN : scene->params.boundaries[side].kind;
}

static json_t *dispersion_json(const shore_scene *scene)
{
    const ob_shore_dispersion *dispersion = &scene->params.dispersion;
    json_t *object = json_pack("{si}", "sweeps", dispersion->sweeps);
    /* Two makers at a corner do not tell by which the waves enter. */
    if (dispersion->waves && scene->incident.side != OB_SHORE_WEST)
        json_object_set_new(object, "incident-side",
                            json_string(shore_side_names[scene->incident.side]));
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++) {
        const ob_shore_zone *zone = &dispersion->zones[side];
        if (zone->cells > 0)
            json_object_set_new(object, shore_side_names[side],
                                json_pack("{ss si si}", "zone",
                                          zone->makes_waves ? "maker" : "sponge", "cells",
                                          zone->cells, "added", scene->margins[side]));
    }
    return object;
}

void shore_scene_identify(const shore_request *request, shore_scene *scene)
{
    const ob_shore_params *params = &scene->params;
    const bool has_child = params->grid_count > 1, is_preset = request->preset != NULL;
    json_t *identity = scene->identity;
    json_object_update_new(
        identity,
        json_pack("{ss? so so so si ss sf sf si sf}", "preset", request->preset, "wave-height",
                  ob_json_number(request->chosen->wave_height), "parent",
                  grid_json(&params->grids[OB_SHORE_PARENT], is_preset), "child",
                  has_child ? grid_json(&params->grids[OB_SHORE_CHILD], is_preset) : json_null(),
                  "order", params->order, "limiter", shore_limiter_names[params->limiter],
                  "courant", params->courant, "max-step", params->max_step, "child-steps",
                  params->child_steps, "runup-depth", params->runup_depth));
    json_object_set_new(identity, "seed", json_sprintf("%" PRIu32, params->seed));
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        json_object_set_new(identity, shore_side_names[side],
                            json_string(kind_names[chosen_kind(scene, side)]));
    if (request->chosen->still_level != 0)
        json_object_set_new(identity, "still-level", json_real(request->chosen->still_level));
    if (params->dispersion.is_on)
        json_object_set_new(identity, "dispersive", dispersion_json(scene));
    if (params->hs_from > 0)
        json_object_set_new(identity, "hs-from", json_real(params->hs_from));
    const ob_shore_grid *parent = &params->grids[OB_SHORE_PARENT];
    if (parent->manning_map)
        json_object_set_new(identity, "manning-digest",
                            digest_json(parent->manning_map, shore_cell_count(parent)));
    if (!request->made_up && scene->series.count > 0)
        json_object_set_new(
            identity, request->chosen->tide ? "tide-digest" : "incident-digest",
            json_pack("[oo]", digest_json(scene->series.times, (size_t)scene->series.count),
                      digest_json(scene->series.levels, (size_t)scene->series.count)));
    name_scene(request, scene);
}

json_t *shore_scene_json(const shore_scene *scene, const shore_settings *chosen)
{
    json_t *object = json_copy(scene->identity);
    json_object_update_new(object, json_pack("{sf ss so so}", "until", scene->until, "fault",
                                             shore_fault_names[chosen->fault], "bed",
                                             ob_json_text(chosen->bed), "incident",
                                             ob_json_text(chosen->incident)));
    return object;
}
