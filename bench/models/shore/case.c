/* From a request to a case: its sizes, its fields and the fixed part of its file. */
#include "core/memory.h"
#include "models/shore/model.h"
#include "scenario/dump/model.h"

#include <stdlib.h>
#include <string.h>

const char *const shore_grid_names[OB_SHORE_MAX_GRIDS] = {"parent", "child"};
const char *const shore_grid_prefixes[OB_SHORE_MAX_GRIDS] = {"", "child_"};

static const char *const axis_names[OB_SHORE_MAX_GRIDS][2] = {{"y", "x"}, {"child_y", "child_x"}};

#define NUMBER (FIELD_DUMPED | FIELD_DOUBLE)
#define VOLUME(name, long_name)                                                                    \
    name, "m3", long_name, .uses = NUMBER | FIELD_AT_TIMES, .stage = "ledger"
#define ENERGY(name, long_name)                                                                    \
    name, "m5 s-2", long_name, .uses = NUMBER | FIELD_AT_TIMES, .stage = "ledger"

/* In the order of their ids. */
static const model_field numbers[] = {
    {VOLUME("volume", "volume of water")},
    {VOLUME("volume_in", "volume that has come in")},
    {VOLUME("volume_out", "volume that has gone out")},
    {VOLUME("volume_infiltrated", "volume that the sand has taken")},
    {VOLUME("volume_clamped", "volume added to keep depths from going negative")},
    {VOLUME("volume_relaxed", "net volume that the wave maker and the sponges have added")},
    {ENERGY("energy", "energy of the water over its density")},
    {ENERGY("energy_in", "energy over density that has come in")},
    {ENERGY("energy_out", "energy over density that has gone out")},
    {"volume_residual", .uses = FIELD_AT_TIMES, .stage = "ledger"},
    {"runup", "m", "greatest run-up so far", .uses = NUMBER},
    {"steps", "1", "steps of the parent grid so far", .uses = NUMBER | FIELD_AT_TIMES},
};

/* Velocities follow from the state, and mean little in a thin film. */
static model_field plane_of(const ob_shore_grid *cells, ob_shore_grid_id grid, ob_shore_field id)
{
    model_field field = model_field_from(&ob_shore_fields[id], (int)id, cells->ny, cells->nx);
    field.uses = FIELD_AT_START | (id <= OB_SHORE_LEVEL ? FIELD_DUMPED : 0) |
                 (id < OB_SHORE_LEVEL ? FIELD_AT_TIMES : 0);
    if (shore_is_map(id))
        field.uses = FIELD_DUMPED | FIELD_AT_TIMES;
    memcpy(field.axes, axis_names[grid], sizeof axis_names[grid]);
    return field;
}

bool shore_keeps(const ob_shore_params *params, int grid, int id)
{
    if (grid >= params->grid_count)
        return false;
    if (id == SHORE_VOLUME_RELAXED || (id >= OB_SHORE_PRESSURE && id <= OB_SHORE_BREAKING))
        return params->dispersion.is_on && grid == OB_SHORE_PARENT;
    return params->keeps_maps || !shore_is_map(id);
}

static void list_fields(shore_case *listed)
{
    const ob_shore_params *params = &listed->scene.params;
    for (int grid = 0; grid < params->grid_count; grid++) {
        for (int id = 0; id < (grid == OB_SHORE_PARENT ? SHORE_ID_COUNT : SHORE_STEPS); id++) {
            const bool is_plane = id < SHORE_VOLUME;
            model_field *field = &listed->fields[listed->record.field_count++];
            *field =
                is_plane ? plane_of(&params->grids[grid], grid, id) : numbers[id - SHORE_VOLUME];
            snprintf(field->name, sizeof field->name, "%s%.32s", shore_grid_prefixes[grid],
                     is_plane ? ob_shore_fields[id].name : numbers[id - SHORE_VOLUME].name);
            field->uses = shore_keeps(params, grid, id) ? field->uses : 0;
            field->id = id;
            field->grid = grid;
        }
    }
}

ob_status shore_case_create(const model_run *run, const shore_request *request, shore_case *created,
                            ob_error *error)
{
    *created = (shore_case){.config = {request->call->run.precision, request->call->run.shape}};
    shore_scene *scene = &created->scene;
    const ob_status status = shore_scene_create(request, run->device, scene, error);
    if (status != OB_OK)
        ob_memory_remedy(error, SHORE_MEMORY_REMEDY);
    OB_TRY(status);
    const ob_times *times = &request->chosen->times;
    created->record = (model_case){
        .inputs = created,
        .fields = created->fields,
        .times = times->count > 0 ? times : NULL,
        .end = scene->until,
        .keys = json_pack("{so}", "scenario", shore_scene_json(scene, request->chosen))};
    snprintf(created->record.name, sizeof created->record.name, "%.240s%s", scene->name,
             scene->params.keeps_maps ? " maps" : "");
    created->scales = shore_scales_of(&scene->params);
    list_fields(created);
    return OB_OK;
}

void shore_case_destroy(shore_case *ending)
{
    json_decref(ending->record.keys);
    shore_scene_destroy(&ending->scene);
}

static ob_status check_dump(const shore_settings *chosen, ob_error *error)
{
    const ob_times *times = &chosen->times;
    if (chosen->coarsen.count > 1)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--coarsen: this command takes one value; lists are for verify and sweep");
    if (times->count > 0 && !isnan(chosen->until))
        return OB_FAIL(error, OB_BAD_INPUT, "--time sets the end too; leave out --until");
    const int checked = times->is_range && times->count > 2 ? 2 : times->count;
    for (int i = 0; i < checked; i++)
        if (i == 0 ? ob_times_tick(times, i) < 0
                   : ob_times_tick(times, i) <= ob_times_tick(times, i - 1))
            return OB_FAIL(error, OB_BAD_INPUT,
                           "--time: the shore can only step forward from 0, and not to %g s; give "
                           "increasing times",
                           ob_times_seconds(times, i));
    return OB_OK;
}

ob_status shore_each_size(model_run *run, shore_request usual, shore_request_user *use,
                          ob_error *error)
{
    const shore_settings *chosen = run->call->settings;
    shore_request request = usual;
    request.call = run->call;
    request.chosen = chosen;
    request.needs_reference = run->needs_reference;
    if (run->purpose == RUN_DUMP)
        OB_TRY(check_dump(chosen, error));
    if (chosen->times.count > 0)
        request.until = ob_times_seconds(&chosen->times, chosen->times.count - 1);
    for (int size = 0; size == 0 || size < chosen->coarsen.count; size++) {
        if (chosen->coarsen.count > 0)
            request.coarsen = chosen->coarsen.values[size];
        OB_TRY(use(run, &request, error));
    }
    return OB_OK;
}

void shore_lay_out_file(const model_case *current, ob_h5_layout *layout)
{
    const ob_shore_params *params = &((const shore_case *)current->inputs)->scene.params;
    const ob_tolerance limit =
        shore_tolerance(current, &(tolerance_query){&current->fields[OB_SHORE_LEVEL],
                                                    SPAN_ONE_STAGE, .format = OB_FORMAT_FP32});
    for (int id = 0; id < params->grid_count && id < OB_SHORE_MAX_GRIDS; id++) {
        const ob_shore_grid *grid = &params->grids[id];
        const char *const *axes = axis_names[id];
        ob_h5_layout_add(layout, "",
                         &(ob_h5_row){axes[0], "m", "y of the cell's centre", OB_H5_FLOAT64,
                                      .length = (size_t)grid->ny});
        ob_h5_layout_add(layout, "",
                         &(ob_h5_row){axes[1], "m", "x of the cell's centre", OB_H5_FLOAT64,
                                      .length = (size_t)grid->nx});
        ob_h5_layout_add(
            layout, shore_grid_prefixes[id],
            &(ob_h5_row){"bed", "m", "elevation of the bed above still water", OB_H5_FLOAT32,
                         .axes = {axes[0], axes[1]},
                         .tolerance = {limit.rel_l2, limit.max_over_rms, limit.rms_floor}});
    }
}

ob_status shore_write_axis(ob_h5_writer *writer, const char *name, int count, double first,
                           double step, ob_error *error)
{
    double *values = NULL;
    OB_TRY(OB_ALLOCATE(values, count, error));
    for (int i = 0; i < count; i++)
        values[i] = first + i * step;
    const ob_status status =
        ob_h5_write(writer, name, (ob_h5_span){0, (size_t)count}, OB_H5_FLOAT64, values, error);
    free(values);
    return status;
}

ob_status shore_begin_file(const model_case *current, ob_h5_writer *writer, ob_error *error)
{
    const shore_scene *scene = &((const shore_case *)current->inputs)->scene;
    OB_TRY(ob_dump_write_model(writer, current->model->usage.name, scene->identity, error));
    ob_h5_put_text(writer, NULL, "fault", shore_fault_names[scene->fault]);
    for (int id = 0; id < scene->params.grid_count && id < OB_SHORE_MAX_GRIDS; id++) {
        const ob_shore_grid *grid = &scene->params.grids[id];
        const char *const *axes = axis_names[id];
        OB_TRY(shore_write_axis(writer, axes[0], grid->ny, grid->y0, grid->dy, error));
        OB_TRY(shore_write_axis(writer, axes[1], grid->nx, grid->x0, grid->dx, error));
        OB_TRY(ob_h5_write(writer, id == OB_SHORE_CHILD ? "child_bed" : "bed",
                           (ob_h5_span){0, shore_cell_count(grid)}, OB_H5_FLOAT64, grid->bed,
                           error));
    }
    return OB_OK;
}
