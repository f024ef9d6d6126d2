#include "commands/compare/pair.h"

#include "core/memory.h"
#include "io/json.h"
#include "params/fields.h"
#include "params/run.h"
#include "scenario/dump/model.h"
#include "scenario/dump/surface.h"

#include <stdlib.h>
#include <string.h>

/* Holds the variable to its shape, and lowers `format` to the one that it is stored in. */
static ob_status inspect(const ob_h5_reader *file, const ob_h5_variable *variable,
                         ob_format *format, ob_error *error)
{
    ob_h5_type type;
    ob_h5_shape shape;
    OB_TRY(ob_h5_inspect(file, variable->name, &type, &shape, error));
    if (type == OB_H5_FLOAT32)
        *format = OB_FORMAT_FP32;
    if (shape.rank == variable->shape.rank &&
        memcmp(shape.lengths, variable->shape.lengths, sizeof shape.lengths) == 0)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT,
                   "%s: the shape of %s is not the one that the file's scenario gives; write the "
                   "file again with ocean-bench dump",
                   ob_h5_reader_path(file), variable->name);
}

static bool both_have(const dump_pair *pair, const ob_h5_variable *variable)
{
    return ob_h5_has_variable(pair->files[OLD], variable->name) &&
           ob_h5_has_variable(pair->files[NEW], variable->name);
}

/* Only a device's own fields are ever fp16, and they are stored as float32. */
static bool is_half(const ob_h5_reader *file, const quantity *found)
{
    ob_error other;
    return quantity_has_time(found) &&
           strstr(found->name, OB_DUMP_REFERENCE_PREFIX) != found->name &&
           ob_dump_require_text(file, "storage", ob_storage_names[OB_STORAGE_FP16], &other) ==
               OB_OK;
}

ob_status dump_pair_offer(dump_pair *pair, quantity found, ob_error *error)
{
    if (!both_have(pair, found.parts[0]) || (found.parts[1] && !both_have(pair, found.parts[1])))
        return OB_OK;
    if (!*found.name)
        memcpy(found.name, found.parts[0]->name, sizeof found.name);
    for (int side = 0; side < SIDES; side++) {
        found.formats[side] = OB_FORMAT_FP64;
        for (int part = 0; part < 2 && found.parts[part]; part++)
            OB_TRY(inspect(pair->files[side], found.parts[part], &found.formats[side], error));
        if (is_half(pair->files[side], &found))
            found.formats[side] = OB_FORMAT_FP16;
    }
    pair->quantities[pair->count++] = found;
    return OB_OK;
}

static const ob_h5_variable *expect(dump_pair *pair, const char *prefix, const char *name,
                                    ob_h5_row along)
{
    along.name = name;
    ob_h5_layout_add(&pair->layout, prefix, &along);
    return &pair->layout.variables[pair->layout.count - 1];
}

static ob_status offer_coordinates(dump_pair *pair, int first, ob_error *error)
{
    for (int i = first; i < pair->layout.count; i++)
        OB_TRY(dump_pair_offer(
            pair, (quantity){QUANTITY_COORDINATE, .parts = {&pair->layout.variables[i]}}, error));
    return OB_OK;
}

static ob_status offer_tiles(dump_pair *pair, const char *prefix, ob_error *error)
{
    static const ob_h5_row modes = {.axes = {"cascade", "mode_y", "mode_x"}};
    static const ob_h5_row samples = {.axes = {"time", "cascade", "y", "x"}};
    const quantity variance = {QUANTITY_VARIANCE,
                               .parts = {expect(pair, prefix, "variance", modes)}};
    quantity h0 = {QUANTITY_H0, .parts = {expect(pair, prefix, "h0_re", modes),
                                          expect(pair, prefix, "h0_im", modes)}};
    snprintf(h0.name, sizeof h0.name, "%sh0", prefix);
    OB_TRY(dump_pair_offer(pair, variance, error));
    OB_TRY(dump_pair_offer(pair, h0, error));
    for (const ob_field_info *info = ob_fields; info < ob_fields + OB_FIELD_COUNT; info++) {
        const quantity field = {
            QUANTITY_FIELD, .parts = {expect(pair, prefix, info->name, samples)}, info->rest_value};
        OB_TRY(dump_pair_offer(pair, field, error));
    }
    return OB_OK;
}

static ob_status offer_surface(dump_pair *pair, const char *prefix, ob_error *error)
{
    static const ob_h5_row window = {.axes = {"time", "north", "east"}};
    const ob_h5_variable *variables[OB_SURFACE_FIELD_COUNT];
    for (int i = 0; i < OB_SURFACE_FIELD_COUNT; i++)
        variables[i] = expect(pair, prefix, ob_surface_fields[i].name, window);
    const ob_h5_variable *jacobian = variables[OB_SURFACE_JACOBIAN],
                         *normal_z = variables[OB_SURFACE_NORMAL_Z];
    for (ob_surface_field id = 0; id < OB_SURFACE_FIELD_COUNT; id++) {
        quantity field = {QUANTITY_SURFACE, .parts = {variables[id]},
                          ob_surface_fields[id].rest_value, .surface_field = id};
        if (ob_surface_is_normal(id) && both_have(pair, jacobian) && both_have(pair, normal_z)) {
            field.length_parts[0] = jacobian;
            field.length_parts[1] = normal_z;
        }
        OB_TRY(dump_pair_offer(pair, field, error));
    }
    return OB_OK;
}

static ob_status read_sizes(const ob_h5_reader *file, const ob_sea_params *params,
                            ob_surface_sizes *sizes, ob_error *error)
{
    const size_t modes = (size_t)params->n * (size_t)params->n;
    double *variance = NULL;
    ob_status status = OB_ALLOCATE(variance, modes, error);
    for (int cascade = 0; cascade < params->cascades && status == OB_OK; cascade++) {
        status =
            ob_h5_read(file, "variance", (ob_h5_span){cascade * modes, modes}, variance, error);
        if (status == OB_OK)
            ob_surface_sizes_add(sizes, params, cascade, variance);
    }
    free(variance);
    return status;
}

static ob_status offer_surfaces(dump_pair *pair, ob_error *error)
{
    ob_h5_reader *const *files = pair->files;
    if (!ob_dump_has_surface(files[OLD]) || !ob_dump_has_surface(files[NEW]))
        return OB_OK;
    ob_surface_settings other = {0};
    OB_TRY(ob_dump_read_surface_settings(files[OLD], &pair->surface, error));
    OB_TRY(ob_dump_read_surface_settings(files[NEW], &other, error));
    const ob_option *differing = ob_surface_options_differ(&pair->surface, &other);
    if (differing)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%s against %s: their surfaces differ in --%s; dump both with the options "
                       "in the first one's attribute surface",
                       ob_h5_reader_path(files[OLD]), ob_h5_reader_path(files[NEW]),
                       differing->name);
    OB_TRY(read_sizes(files[OLD], &pair->scenarios[OLD]->sea, &pair->sizes, error));
    const int first_axis = pair->layout.count;
    ob_dump_add_window(&pair->layout, &pair->surface.window);
    OB_TRY(offer_coordinates(pair, first_axis, error));
    OB_TRY(offer_surface(pair, OB_DUMP_SURFACE_PREFIX, error));
    return offer_surface(pair, OB_DUMP_REFERENCE_PREFIX OB_DUMP_SURFACE_PREFIX, error);
}

static bool is_compared(const dump_pair *pair, const char *name)
{
    for (const quantity *q = pair->quantities; q < pair->quantities + pair->count; q++)
        for (int part = 0; part < 2 && q->parts[part]; part++)
            if (strcmp(q->parts[part]->name, name) == 0)
                return true;
    if (!pair->scenarios[OLD])
        return false;
    /* The spectra's tables were compared with the scenarios. */
    ob_h5_layout tables = {0};
    ob_dump_add_spectra(&tables, pair->scenarios[OLD]);
    return ob_h5_layout_find(&tables, name) >= 0;
}

static void note_if_missing(const char *name, void *context)
{
    dump_pair *pair = context;
    if (!ob_h5_has_variable(pair->files[NEW], name))
        json_array_append_new(pair->missing, ob_json_text(name));
}

static void note_if_left_out(const char *name, void *context)
{
    dump_pair *pair = context;
    if (!is_compared(pair, name))
        json_array_append_new(pair->left_out, ob_json_text(name));
}

static ob_status take_sea(dump_pair *pair, ob_error *error)
{
    for (int side = 0; side < SIDES; side++)
        OB_TRY(ob_dump_read_scenario(pair->files[side], &(ob_scenario_request){0}, NULL,
                                     &pair->scenarios[side], error));
    if (compare_scenarios(pair->scenarios[OLD], pair->scenarios[NEW], error) != OB_OK) {
        const ob_error keys = *error;
        return OB_FAIL(
            error, OB_BAD_INPUT,
            "%s against %s: %s; for the same sea, give the first to dump as its SCENARIO",
            ob_h5_reader_path(pair->files[OLD]), ob_h5_reader_path(pair->files[NEW]), keys.message);
    }
    pair->scenario = ob_scenario_to_json(pair->scenarios[OLD]);
    ob_dump_add_time(&pair->layout, (size_t)pair->scenarios[OLD]->time.count, false);
    ob_dump_add_coordinates(&pair->layout, pair->scenarios[OLD]);
    OB_TRY(offer_coordinates(pair, 0, error));
    OB_TRY(offer_tiles(pair, "", error));
    OB_TRY(offer_tiles(pair, OB_DUMP_REFERENCE_PREFIX, error));
    return offer_surfaces(pair, error);
}

static ob_status open_dump(const char *path, ob_h5_reader **file, ob_error *error)
{
    OB_TRY(ob_h5_reader_open(path, file, error));
    if (ob_h5_has_attribute(*file, NULL, "probe"))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%s is a series from probe, not a dump; to check its sea, give it to dump "
                       "as the SCENARIO, with a few times",
                       path);
    return OB_OK;
}

ob_status dump_pair_open(const char *const paths[SIDES], dump_pair *pair, ob_error *error)
{
    for (int side = 0; side < SIDES; side++)
        OB_TRY(open_dump(paths[side], &pair->files[side], error));
    OB_TRY(ob_dump_has_model(pair->files[OLD]) ? dump_pair_take_model(pair, error)
                                               : take_sea(pair, error));
    pair->missing = json_array();
    pair->left_out = json_array();
    OB_TRY(ob_h5_list(pair->files[OLD], note_if_missing, pair, error));
    return ob_h5_list(pair->files[NEW], note_if_left_out, pair, error);
}

double dump_pair_seconds(const dump_pair *pair, int frame)
{
    return pair->times ? pair->times[frame] : ob_times_seconds(&pair->scenarios[OLD]->time, frame);
}

void dump_pair_close(dump_pair *pair)
{
    for (int side = 0; side < SIDES; side++) {
        ob_scenario_destroy(&pair->scenarios[side]);
        ob_h5_reader_close(&pair->files[side]);
    }
    free(pair->times);
    json_decref(pair->scenario);
    json_decref(pair->missing);
    json_decref(pair->left_out);
}
