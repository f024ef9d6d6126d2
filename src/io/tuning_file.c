#include "io/tuning_file.h"

#include "io/json.h"
#include "params/params.h"

#include <stdio.h>
#include <string.h>

enum { FORMAT_VERSION = 1, MAX_LINES = 64 };

#define SHAPE_FORMAT "{s:i, s:i, s:b, s:b}"
#define ENTRY_FORMAT(optional) "{s:i, s:s, s:s, s:s, s:o, s:o, s:i, " optional "}"

static json_t *shape_to_json(const ob_fft_shape *shape)
{
    return json_pack(SHAPE_FORMAT, "points", shape->points, "lines", shape->lines, "by_parts",
                     shape->by_parts, "lean", shape->lean);
}

json_t *ob_tuning_entry_to_json(const ob_tuning_entry *entry)
{
    return json_pack(ENTRY_FORMAT("s:s*"), "n", entry->n, "precision",
                     ob_precision_names[entry->precision], "storage",
                     ob_storage_names[entry->storage], "kernel_shape", ob_shape_names[entry->shape],
                     "columns", shape_to_json(&entry->tuning.columns), "rows",
                     shape_to_json(&entry->tuning.rows), "tile", entry->tuning.tile, "intermediate",
                     entry->intermediate ? ob_storage_names[entry->intermediate] : NULL);
}

json_t *ob_tuning_file_to_json(const ob_tuning_file *file)
{
    json_t *entries = json_array();
    for (int i = 0; i < file->count; i++) {
        if (json_array_append_new(entries, ob_tuning_entry_to_json(&file->entries[i])) != 0) {
            json_decref(entries);
            return NULL;
        }
    }
    return json_pack("{s:i, s:o, s:o}", "tuning_format", FORMAT_VERSION, "device",
                     ob_json_text(file->device), "tunings", entries);
}

static ob_status choose(const char *const *names, const char *key, const char *name, int *index,
                        ob_error *error)
{
    for (*index = 0; names[*index]; ++*index)
        if (strcmp(names[*index], name) == 0)
            return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT, "'%s' is not a %s", name, key);
}

static ob_status check_power(const char *key, int value, int least, int most, ob_error *error)
{
    if (value >= least && value <= most && (value & (value - 1)) == 0)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT, "%s is %d and must be a power of two from %d to %d", key,
                   value, least, most);
}

static ob_status read_shape(json_t *object, ob_fft_shape *shape, ob_error *error)
{
    int by_parts = 0, lean = 0;
    json_error_t cause;
    if (json_unpack_ex(object, &cause, JSON_STRICT, SHAPE_FORMAT, "points", &shape->points, "lines",
                       &shape->lines, "by_parts", &by_parts, "lean", &lean) != 0)
        return OB_FAIL(error, OB_BAD_INPUT, "%s", cause.text);
    shape->by_parts = by_parts;
    shape->lean = lean;
    OB_TRY(check_power("points", shape->points, 2, OB_FFT_MAX_POINTS, error));
    return check_power("lines", shape->lines, 1, MAX_LINES, error);
}

static ob_status read_entry(json_t *object, ob_tuning_entry *entry, ob_error *error)
{
    json_t *columns = NULL, *rows = NULL;
    const char *names[4] = {[3] = ob_storage_names[OB_STORAGE_NATIVE]};
    int chosen[4] = {0};
    json_error_t cause;
    if (json_unpack_ex(object, &cause, JSON_STRICT, ENTRY_FORMAT("s?s"), "n", &entry->n,
                       "precision", &names[0], "storage", &names[1], "kernel_shape", &names[2],
                       "columns", &columns, "rows", &rows, "tile", &entry->tuning.tile,
                       "intermediate", &names[3]) != 0)
        return OB_FAIL(error, OB_BAD_INPUT, "%s", cause.text);
    OB_TRY(choose(ob_precision_names, "precision", names[0], &chosen[0], error));
    OB_TRY(choose(ob_storage_names, "storage", names[1], &chosen[1], error));
    OB_TRY(choose(ob_shape_names + OB_SHAPE_GPU, "kernel_shape", names[2], &chosen[2], error));
    OB_TRY(choose(ob_storage_names, "intermediate", names[3], &chosen[3], error));
    entry->intermediate = chosen[3];
    entry->precision = chosen[0];
    entry->storage = chosen[1];
    entry->shape = OB_SHAPE_GPU + chosen[2];
    OB_TRY(check_power("n", entry->n, OB_MIN_N, OB_MAX_N, error));
    OB_TRY(read_shape(columns, &entry->tuning.columns, error));
    OB_TRY(read_shape(rows, &entry->tuning.rows, error));
    return check_power("tile", entry->tuning.tile, 1, MAX_LINES, error);
}

static ob_status read_root(json_t *root, ob_tuning_file *file, ob_error *error)
{
    int version = 0;
    const char *device = NULL;
    json_t *entries = NULL;
    json_error_t cause;
    if (json_unpack_ex(root, &cause, 0, "{s:i, s:s, s:o}", "tuning_format", &version, "device",
                       &device, "tunings", &entries) != 0)
        return OB_FAIL(error, OB_BAD_INPUT, "in tuning_format, device or tunings: %s", cause.text);
    if (!json_is_array(entries))
        return OB_FAIL(error, OB_BAD_INPUT, "tunings is not a list");
    if (version != FORMAT_VERSION)
        return OB_FAIL(error, OB_BAD_INPUT, "tuning_format is %d and this program reads %d",
                       version, FORMAT_VERSION);
    if (json_array_size(entries) > OB_MAX_TUNINGS)
        return OB_FAIL(error, OB_BAD_INPUT, "more than %d tunings", OB_MAX_TUNINGS);
    snprintf(file->device, sizeof file->device, "%s", device);
    for (file->count = 0; file->count < (int)json_array_size(entries); file->count++) {
        if (read_entry(json_array_get(entries, (size_t)file->count), &file->entries[file->count],
                       error) != OB_OK) {
            ob_error_prefix(error, "tunings[%d]: ", file->count);
            return OB_BAD_INPUT;
        }
    }
    return OB_OK;
}

ob_status ob_tuning_file_read(const char *path, ob_tuning_file *file, ob_error *error)
{
    json_t *root = NULL;
    OB_TRY(ob_json_load(path, &root, error));
    const ob_status status = read_root(root, file, error);
    json_decref(root);
    if (status != OB_OK)
        ob_error_prefix(error, "%s is not as `ocean-bench tune -o` writes it: ", path);
    return status;
}
