/* The surf's record: its cases, those that cover its kernels, its timing and its file. */
#include "models/surf/model.h"

#include "core/memory.h"

#include <string.h>

static const char *const stages[] = {
    STAGE_INITIAL, "section",        "inverse", "pattern",   "flow", "track", "link",
    "arrive",      "phase",          "carry",   "foam",      "maps", "sand",  "bubbles",
    STAGE_LATE,    STAGE_END_TO_END, "ledger",  STAGE_RERUN, NULL};

/* Each case has the usual bores, which reach every stage from each of the four sides. */
enum { ODD_GRIDS, FP32, FP64 };

static const char *const features[] = {[ODD_GRIDS] =
                                           "a confused sea, one lane, one row and very wide cells",
                                       [FP32] = "fp32",
                                       [FP64] = "fp64",
                                       NULL};

static const surf_prescription odd_bores[] = {
    {surf_chop, 83, 40, 24, 16, OB_SHORE_WEST, 129, 10, 0},
    {surf_chop, 61, 33, 24, 16, OB_SHORE_NORTH, 65, 10, 2},
    {surf_bores, 19, 1, 24, 16, OB_SHORE_WEST, 1, 10, 3},
    {surf_bores, 7, 3, 24, 16, OB_SHORE_NORTH, 2, 12, 0},
    {surf_bores, 30, 1, 24, 16, OB_SHORE_SOUTH, 3, 10, 1},
    {surf_bores, 65, 7, 24, 16, OB_SHORE_EAST, 5, 40, 0},
    {0},
};

/* Their shores have the programs of the shore's own covering cases. */
static const model_covering_case covering[] = {
    {"surf-bores",
     "basin --coarsen 4 --until 2.5 --sea-side west --surf-rate 20 --front-reach 0.6 --least-drop "
     "0.01 --breaking-ratio 0.1 --precision fp64 --kernel-shape gpu",
     odd_bores},
    {"surf-beach", "beach --coarsen 16 --until 20", NULL},
    {0},
};

static bool needs_fp64(const model_covering_case *row)
{
    return row->extra == odd_bores;
}

/* A small beach, as its first waves break. The surf starts in time for a whole plunge. */
static const double quick_coarsen = 8, stand_in_coarsen = 12, quick_until = 20;
enum { LEAD_SECONDS = 3 };

/* A free run of more cells, or in which a wave crosses more, is slow and drifts with rounding. */
enum { MOST_FREE_CELLS = 20000, MOST_FREE_CROSSINGS = 300 };

static void list_fields(surf_case *listed)
{
    _Static_assert(2 * SHORE_ID_COUNT + OB_SURF_FIELD_COUNT <= SHORE_MOST_FIELDS, "no room");
    const ob_surf_params *params = &listed->params;
    for (int id = 0; id < OB_SURF_FIELD_COUNT; id++) {
        const ob_surf_field_info *row = &ob_surf_fields[id];
        model_field *field = &listed->shore.fields[listed->shore.record.field_count++];
        *field = model_field_from(&row->info, SURF_FIRST_ID + id, params->ny, params->nx);
        field->uses = FIELD_AT_START | (row->is_saved ? field->uses : FIELD_IN_RERUN);
        if (row->extent == OB_SURF_PER_CELL)
            continue;
        field->rows = params->lanes;
        field->columns = OB_SURF_SLOTS;
        field->layers = row->extent == OB_SURF_PER_BUBBLE ? OB_SURF_BUBBLES : 0;
        field->axes[0] = field->place[1] = "lane";
        field->axes[1] = "slot";
        field->axes[2] = field->layers ? "bubble" : NULL;
        field->place[0] = field->layers ? "bubble" : "slot";
    }
}

/* Fronts are looked for only as they travel away from that side. */
static void warn_of_land(const shore_request *request, const shore_scene *scene, ob_shore_side sea)
{
    const ob_shore_grid *grid = &scene->params.grids[OB_SHORE_PARENT];
    if (request->preset || ((const surf_settings *)request->chosen)->sea != SHORE_NOT_GIVEN)
        return;
    for (int along = 0; along < shore_side_length(grid, sea); along++)
        if (shore_depth_by_side(grid, sea, 0, along) > 0)
            return;
    ob_warn(request->call->warnings,
            "the surf takes its breakers to come from the %s side, which is all land; set "
            "--sea-side",
            shore_side_names[sea]);
}

static ob_status create_case(const model_run *run, const shore_request *request, surf_case *created,
                             ob_error *error)
{
    OB_TRY(shore_case_create(run, request, &created->shore, error));
    model_case *record = &created->shore.record;
    const shore_scene *scene = &created->shore.scene;
    const ob_surf_params params = surf_params_of((const surf_settings *)request->chosen, scene);
    OB_TRY(ob_surf_params_check(&params, error));
    warn_of_land(request, scene, params.sea);
    created->params = params;
    list_fields(created);
    json_object_set_new(scene->identity, "surf", surf_params_json(&params));
    json_object_set_new(json_object_get(record->keys, "scenario"), "surf",
                        surf_params_json(&params));
    if (run->purpose == RUN_DUMP)
        return OB_OK;

    const double last = fmax(1, round(scene->until * params.rate));
    record->end = last / params.rate;
    created->first_step = (int64_t)fmax(0, last - LEAD_SECONDS * params.rate);
    created->more_bores = run->covering ? run->covering->extra : NULL;
    record->exercised = (created->more_bores != NULL) << ODD_GRIDS |
                        1 << (run->call->run.precision == OB_FP64 ? FP64 : FP32);
    snprintf(record->name, sizeof record->name, "%.150s %d lanes %d Hz at %g s", scene->name,
             params.lanes, params.rate, scene->until);
    return OB_OK;
}

static bool can_run_free(const surf_case *asked)
{
    const ob_surf_params *params = &asked->params;
    const double travel =
        asked->shore.record.end * sqrt(OB_SHORE_GRAVITY * asked->shore.scales.depth);
    return ob_surf_extent_size(params, OB_SURF_PER_CELL) <= MOST_FREE_CELLS &&
           travel <= MOST_FREE_CROSSINGS * fmin(params->dx, params->dy);
}

static ob_status run_request(model_run *run, const shore_request *request, ob_error *error)
{
    surf_case asked = {0}, quick = {0};
    ob_status status = create_case(run, request, &asked, error);
    if (status == OB_OK && run->purpose != RUN_DUMP && !can_run_free(&asked)) {
        surf_settings usual = surf_usual_settings;
        usual.shore.fault = request->chosen->fault;
        const shore_request smaller = {
            request->call,    &usual.shore, ob_shore_preset_names[OB_SHORE_BEACH],
            stand_in_coarsen, quick_until,  .needs_reference = true};
        status = create_case(run, &smaller, &quick, error);
        asked.shore.record.stand_in = &quick.shore.record;
    }
    if (status == OB_OK)
        status = model_run_case(run, &asked.shore.record, error);
    shore_case_destroy(&quick.shore);
    shore_case_destroy(&asked.shore);
    return status;
}

static ob_status cases(model_run *run, ob_error *error)
{
    const ob_text_list *named = &run->call->arguments;
    const char *beach = ob_shore_preset_names[OB_SHORE_BEACH];
    const char *unnamed = ((const shore_settings *)run->call->settings)->bed ? NULL : beach;
    shore_request request = {
        .preset = named->count ? named->values[0] : unnamed, .coarsen = 1, .until = NAN};
    if (run->purpose != RUN_DUMP && request.preset && strcmp(request.preset, beach) == 0) {
        request.coarsen = run->purpose == RUN_VERIFY ? quick_coarsen : 1;
        request.until = run->purpose == RUN_VERIFY ? quick_until : 0;
    }
    return shore_each_size(run, request, run_request, error);
}

static ob_status check_steps(model_case *current, void *reference, int cascade, ob_error *error)
{
    (void)cascade;
    (void)error;
    shore_add_step_row(reference, &current->variants->rows);
    return OB_OK;
}

static ob_status warm_up(void *side, ob_error *error)
{
    return surf_advance_both(side, NULL, ((surf_solver *)side)->inputs->shore.record.end, error);
}

static ob_status enqueue_step(void *side, long frame, ob_error *error)
{
    (void)frame;
    return ob_surf_enqueue_step(((surf_solver *)side)->surf, error);
}

static ob_status finish_steps(void *side, ob_error *error)
{
    return ob_surf_finish(((surf_solver *)side)->surf, error);
}

/* A step reads the water and the bed, and reads and writes foam, maps and sand, at the least. */
enum { FLOOR_REALS_A_CELL = 4 + 2 * 11 + 1 };

static ob_status measure(const model_case *current, model_variant *variant, ob_error *error)
{
    (void)error;
    const ob_surf_params *params = &((const surf_case *)current->inputs)->params;
    const surf_solver *solver = variant->side;
    timed_case *timed = &variant->timed;
    timed->device_bytes = ob_surf_device_bytes(solver->surf);
    timed->updates = (double)params->nx * params->ny;
    timed->floor_bytes =
        timed->updates * FLOOR_REALS_A_CELL * (solver->shore.format == OB_FORMAT_FP64 ? 8 : 4);
    timed->simulated_seconds = 1.0 / params->rate;
    return OB_OK;
}

static void lay_out_file(const model_case *current, ob_h5_layout *layout)
{
    const ob_h5_row axes[] = {
        {"lane", "m", "coordinate of the lane along the shore", OB_H5_FLOAT64,
         .length = (size_t)((const surf_case *)current->inputs)->params.lanes},
        {"slot", "1", "place for a front in its lane", OB_H5_INT32, .length = OB_SURF_SLOTS},
        {"bubble", "1", "number of the bubble in its slot", OB_H5_INT32, .length = OB_SURF_BUBBLES},
    };
    shore_lay_out_file(current, layout);
    for (int i = 0; i < OB_COUNT(axes); i++)
        ob_h5_layout_add(layout, "", &axes[i]);
}

static ob_status begin_file(const model_case *current, ob_h5_writer *writer, ob_error *error)
{
    const ob_surf_params *params = &((const surf_case *)current->inputs)->params;
    const bool runs_north = params->sea >= OB_SHORE_SOUTH;
    const double cell = runs_north ? params->dx : params->dy;
    const double spacing = cell * (runs_north ? params->nx : params->ny) / params->lanes;
    const double first = (runs_north ? params->x0 : params->y0) + (spacing - cell) / 2;
    OB_TRY(shore_begin_file(current, writer, error));
    OB_TRY(shore_write_axis(writer, "lane", params->lanes, first, spacing, error));
    OB_TRY(shore_write_axis(writer, "slot", OB_SURF_SLOTS, 0, 1, error));
    return shore_write_axis(writer, "bubble", OB_SURF_BUBBLES, 0, 1, error);
}

const model surf_model = {
    .usage = {"surf", surf_commands},
    .cases = cases,
    .stages = stages,
    .features = features,
    .covering = covering,
    .needs_fp64 = needs_fp64,
    .device = {surf_create_side, surf_advance_side, surf_read_side, surf_destroy_side},
    .reference = {surf_create_side, surf_advance_side, surf_read_side, surf_destroy_side},
    .tolerance = surf_tolerance,
    .steps = true,
    .advance_both = surf_advance_both,
    .excuse = surf_excuse,
    .check_stages = check_steps,
    .check_kernels = surf_check_kernels,
    .self_test = surf_self_test,
    .memory_remedy = SHORE_MEMORY_REMEDY,
    .timing = {warm_up, enqueue_step, finish_steps, measure},
    .file = {.lay_out = lay_out_file, .begin = begin_file},
};
