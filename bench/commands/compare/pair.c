#include "commands/compare/pair.h"

#include "commands/compare/scenarios.h"
#include "io/json.h"
#include "params/run.h"
#include "scenario/dump/model.h"
#include "scenario/dump/surface.h"

#include <stdlib.h>
#include <string.h>

static ob_status attribute_is(const ob_h5_reader *file, const char *name, const char *value,
                              bool *is, ob_error *error)
{
    char *text = NULL;
    OB_TRY(ob_h5_get_text(file, NULL, name, &text, error));
    *is = strcmp(text, value) == 0;
    free(text);
    return OB_OK;
}

static ob_status check_shape(const ob_h5_reader *file, const ob_h5_variable *variable,
                             ob_h5_type *type, ob_error *error)
{
    ob_h5_shape shape;
    OB_TRY(ob_h5_inspect(file, variable->name, type, &shape, error));
    if (shape.rank == variable->shape.rank &&
        memcmp(shape.lengths, variable->shape.lengths, sizeof shape.lengths) == 0)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT,
                   "%s: the shape of %s is not the one that the file's scenario gives; write the "
                   "file again with ocean-bench dump",
                   ob_h5_reader_path(file), variable->name);
}

/* Only a device's own fields are ever fp16, and they are stored as float32. */
static ob_status inspect(const ob_h5_reader *file, const quantity *found, bool is_prefixed,
                         ob_format *format, ob_error *error)
{
    *format = OB_FORMAT_FP64;
    for (int part = 0; part < 2 && found->parts[part]; part++) {
        ob_h5_type type = OB_H5_FLOAT64;
        OB_TRY(check_shape(file, found->parts[part], &type, error));
        if (type == OB_H5_FLOAT32)
            *format = OB_FORMAT_FP32;
    }
    bool is_half = false;
    if (quantity_has_time(found) && !is_prefixed)
        OB_TRY(attribute_is(file, "storage", ob_storage_names[OB_STORAGE_FP16], &is_half, error));
    if (is_half)
        *format = OB_FORMAT_FP16;
    return OB_OK;
}

static bool both_have(const dump_pair *pair, const ob_h5_variable *variable)
{
    return ob_h5_has_variable(pair->files[OLD], variable->name) &&
           ob_h5_has_variable(pair->files[NEW], variable->name);
}

/* Takes the quantity in if both files have all its parts. */
static ob_status offer(dump_pair *pair, quantity_kind kind, const char *prefix, const char *name,
                       double rest_value, ob_error *error)
{
    quantity found = {.kind = kind, .rest_value = rest_value};
    snprintf(found.name, sizeof found.name, "%s%s", prefix, name);
    const char *const suffixes[] = {kind == QUANTITY_H0 ? "_re" : "",
                                    kind == QUANTITY_H0 ? "_im" : NULL};
    for (int part = 0; part < 2 && suffixes[part]; part++) {
        char variable[2 * OB_H5_NAME_SIZE];
        snprintf(variable, sizeof variable, "%s%s", found.name, suffixes[part]);
        found.parts[part] = &pair->layout.variables[ob_h5_layout_find(&pair->layout, variable)];
        if (!both_have(pair, found.parts[part]))
            return OB_OK;
    }
    for (int side = 0; side < SIDES; side++)
        OB_TRY(inspect(pair->files[side], &found, *prefix, &found.formats[side], error));
    pair->quantities[pair->count++] = found;
    return OB_OK;
}

static ob_status offer_sea(dump_pair *pair, const char *prefix, ob_error *error)
{
    bool fields[OB_FIELD_COUNT];
    memset(fields, true, sizeof fields);
    ob_dump_add_sea(&pair->layout, prefix, fields, OB_H5_FLOAT64);
    OB_TRY(offer(pair, QUANTITY_VARIANCE, prefix, "variance", 0, error));
    OB_TRY(offer(pair, QUANTITY_H0, prefix, "h0", 0, error));
    for (const ob_field_info *field = ob_fields; field < ob_fields + OB_FIELD_COUNT; field++)
        OB_TRY(offer(pair, QUANTITY_FIELD, prefix, field->name, field->rest_value, error));
    return OB_OK;
}

static ob_status offer_surface(dump_pair *pair, const char *prefix, ob_error *error)
{
    const ob_h5_variable *variables = &pair->layout.variables[pair->layout.count];
    ob_dump_add_surface(&pair->layout, prefix, OB_SURFACE_ALL, OB_H5_FLOAT64);
    const ob_h5_variable *jacobian = &variables[OB_SURFACE_JACOBIAN],
                         *normal_z = &variables[OB_SURFACE_NORMAL_Z];
    const bool has_lengths = both_have(pair, jacobian) && both_have(pair, normal_z);
    for (ob_surface_field field = 0; field < OB_SURFACE_FIELD_COUNT; field++) {
        const ob_field_info *info = &ob_surface_fields[field];
        char name[OB_H5_NAME_SIZE];
        snprintf(name, sizeof name, OB_DUMP_SURFACE_PREFIX "%s", info->name);
        quantity *next = &pair->quantities[pair->count];
        OB_TRY(offer(pair, QUANTITY_SURFACE, prefix, name, info->rest_value, error));
        next->surface_field = field;
        if (has_lengths && ob_surface_is_normal(field)) {
            next->length_parts[0] = jacobian;
            next->length_parts[1] = normal_z;
        }
    }
    return OB_OK;
}

static ob_status offer_surfaces(dump_pair *pair, ob_error *error)
{
    OB_TRY(surface_pair_read(pair->files, &pair->scenarios[OLD]->sea, &pair->surface, error));
    if (!pair->surface.is_in_both)
        return OB_OK;
    const int first_axis = pair->layout.count;
    ob_dump_add_window(&pair->layout, &pair->surface.settings.window);
    for (int i = first_axis; i < pair->layout.count; i++)
        OB_TRY(offer(pair, QUANTITY_COORDINATE, "", pair->layout.variables[i].name, 0, error));
    OB_TRY(offer_surface(pair, "", error));
    return offer_surface(pair, OB_DUMP_REFERENCE_PREFIX, error);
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
    for (int i = 0; i < pair->layout.count; i++)
        OB_TRY(offer(pair, QUANTITY_COORDINATE, "", pair->layout.variables[i].name, 0, error));
    OB_TRY(offer_sea(pair, "", error));
    OB_TRY(offer_sea(pair, OB_DUMP_REFERENCE_PREFIX, error));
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
    if (!pair->missing || !pair->left_out)
        return OB_FAIL(error, OB_NO_MEMORY, "out of host memory");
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
