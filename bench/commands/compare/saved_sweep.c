#include "commands/compare/saved_sweep.h"

#include "core/memory.h"
#include "io/json.h"
#include "norms/tolerance.h"
#include "params/fields.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SCHEMA = 1, MAX_CASES = 10000 };

/* A member with its usual value is as good as absent, so that files with fewer members compare. */
static const struct {
    const char *name, *usual;
    bool is_required; /* of the sea's cases; another model's are known by their names */
} key_members[] = {
    {"model", "sea", false},
    {"case", NULL, false},
    {"n", NULL, true},
    {"cascades", NULL, true},
    {"bands", NULL, true},
    {"plan", NULL, true},
    {"precision", "fp32", false},
    {"storage", "native", false},
    {"layout", "full", false},
    {"waves", "fft", false},
    {"wave_count", NULL, false},
    {"points", NULL, false},
    {"positions", NULL, false},
    {"interpolation", NULL, false},
    {"intermediate", "native", false},
    {"chosen_fields", NULL, false},
};

static ob_status read_key(const json_t *object, saved_case *read, ob_error *error)
{
    read->key = json_object();
    for (int i = 0; i < OB_COUNT(key_members); i++) {
        const char *name = key_members[i].name, *usual = key_members[i].usual;
        json_t *value = json_object_get(object, name);
        const char *text = json_string_value(value);
        if (!text && !json_is_integer(value)) {
            if (key_members[i].is_required && !json_is_string(json_object_get(object, "case")))
                return OB_FAIL(error, OB_BAD_INPUT, "it has no %s", name);
            continue;
        }
        if (text && usual && strcmp(text, usual) == 0)
            continue;
        json_object_set(read->key, name, value);
        const size_t used = strlen(read->name), room = sizeof read->name - used;
        if (text)
            snprintf(read->name + used, room, "%s%s=%s", used ? " " : "", name, text);
        else
            snprintf(read->name + used, room, "%s%s=%lld", used ? " " : "", name,
                     json_integer_value(value));
    }
    return OB_OK;
}

static ob_status read_samples(const json_t *object, const char *name, time_samples *taken,
                              ob_error *error)
{
    const json_t *list = json_object_get(object, name);
    if (list && (!json_is_array(list) || json_array_size(list) > MAX_SAMPLES))
        return OB_FAIL(error, OB_BAD_INPUT, "%s is not a list of at most %d times", name,
                       MAX_SAMPLES);
    for (; taken->count < (int)json_array_size(list); taken->count++) {
        taken->us[taken->count] = json_number_value(json_array_get(list, (size_t)taken->count));
        if (!(taken->us[taken->count] > 0))
            return OB_FAIL(error, OB_BAD_INPUT, "%s holds something that is not a time", name);
    }
    return OB_OK;
}

static double usual_limit(const json_t *key)
{
    const ob_format format = json_object_get(key, "storage")     ? OB_FORMAT_FP16
                             : json_object_get(key, "precision") ? OB_FORMAT_FP64
                                                                 : OB_FORMAT_FP32;
    return ob_tolerance_end_to_end(format, 0, 0).rel_l2;
}

static unsigned judged_fields(const json_t *names)
{
    unsigned set = 0;
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        for (int field = 0; name && field < OB_FIELD_COUNT; field++)
            set |= (unsigned)(strcmp(name, ob_fields[field].name) == 0) << field;
    }
    return set;
}

static ob_status read_case(const json_t *object, saved_case *read, ob_error *error)
{
    OB_TRY(read_key(object, read, error));
    const json_t *verified = json_object_get(object, "verified"),
                 *dispatches = json_object_get(object, "dispatches");
    const json_t *rel_l2 = json_object_get(object, "rel_l2");
    if (!json_is_boolean(verified) || !(json_is_integer(dispatches) || json_is_null(dispatches)) ||
        !(json_is_number(rel_l2) || json_is_null(rel_l2)))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "verified, dispatches or rel_l2 is missing or of the wrong type");
    read->scenario = json_object_get(object, "scenario");
    read->judged = judged_fields(json_object_get(object, "judged"));
    read->is_verified = json_is_true(verified);
    read->is_skipped = json_is_true(json_object_get(object, "skipped"));
    read->times.dispatches = (long)json_integer_value(dispatches);
    read->rel_l2 = json_is_null(rel_l2) ? NAN : json_number_value(rel_l2);
    /* The file's own limit knows its times. */
    const json_t *limit = json_object_get(object, "rel_l2_limit");
    read->rel_l2_limit = json_is_number(limit) ? json_number_value(limit) : usual_limit(read->key);
    read->has_claim = read->judged && read->rel_l2_limit > usual_limit(read->key);
    OB_TRY(read_samples(object, "samples_us", &read->times.frames, error));
    for (int kind = 0; kind < CONTROL_COUNT; kind++)
        OB_TRY(read_samples(object, control_keys[kind], &read->times.controls[kind], error));
    return OB_OK;
}

static ob_status add_case(saved_sweep *saved, const json_t *object, const saved_case *frame,
                          ob_error *error)
{
    saved_case *read = &saved->cases[saved->count++];
    OB_TRY(read_case(object, read, error));
    if (saved_sweep_find(saved, read) != read)
        return OB_FAIL(error, OB_BAD_INPUT, "%s is there twice", read->name);
    read->frame = frame;
    return OB_OK;
}

/* Each row of point queries is a case of its own, named after its frame. */
static ob_status add_frame(saved_sweep *saved, const json_t *object, ob_error *error)
{
    const saved_case *frame = &saved->cases[saved->count];
    OB_TRY(add_case(saved, object, NULL, error));
    const json_t *rows = json_object_get(object, "points");
    if (rows && !json_is_array(rows))
        return OB_FAIL(error, OB_BAD_INPUT, "points is not a list");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        if (!json_is_integer(json_object_get(row, "count")))
            return OB_FAIL(error, OB_BAD_INPUT, "points[%zu] has no count", i);
        json_object_update(row, frame->key);
        json_object_set(row, "points", json_object_get(row, "count"));
        OB_TRY(add_case(saved, row, frame, error));
    }
    return OB_OK;
}

#define NOT_A_SWEEP "neither a dump nor a result of `sweep --json`: "

static ob_status read_root(saved_sweep *saved, ob_error *error)
{
    int schema = 0;
    const char *command = NULL;
    json_t *cases = NULL;
    json_error_t cause;
    if (json_unpack_ex(saved->root, &cause, 0, "{s:i, s:s, s:{s:s}, s:o}", "schema", &schema,
                       "command", &command, "device", "name", &saved->device, "cases", &cases) != 0)
        return OB_FAIL(error, OB_BAD_INPUT, NOT_A_SWEEP "in schema, command, device or cases: %s",
                       cause.text);
    if (strcmp(command, "sweep") != 0)
        return OB_FAIL(error, OB_BAD_INPUT, NOT_A_SWEEP "its command is '%s'", command);
    if (!json_is_array(cases))
        return OB_FAIL(error, OB_BAD_INPUT, NOT_A_SWEEP "cases is not a list");
    if (schema != SCHEMA)
        return OB_FAIL(error, OB_BAD_INPUT, "its schema is %d and this program reads %d", schema,
                       SCHEMA);
    size_t total = json_array_size(cases);
    for (size_t i = 0; i < json_array_size(cases); i++)
        total += json_array_size(json_object_get(json_array_get(cases, i), "points"));
    if (total > MAX_CASES)
        return OB_FAIL(error, OB_BAD_INPUT, "it has more than %d cases", MAX_CASES);
    OB_TRY(OB_ALLOCATE(saved->cases, total, error));
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const ob_status status = add_frame(saved, json_array_get(cases, i), error);
        if (status != OB_OK) {
            ob_error_prefix(error, "cases[%zu]: ", i);
            return status;
        }
    }
    return OB_OK;
}

ob_status saved_sweep_read(const char *path, saved_sweep *saved, ob_error *error)
{
    *saved = (saved_sweep){0};
    OB_TRY(ob_json_load(path, &saved->root, error));
    const ob_status status = read_root(saved, error);
    if (status != OB_OK)
        ob_error_prefix(error, "%s: ", path);
    return status;
}

void saved_sweep_destroy(saved_sweep *saved)
{
    for (int i = 0; i < saved->count; i++)
        json_decref(saved->cases[i].key);
    free(saved->cases);
    json_decref(saved->root);
    *saved = (saved_sweep){0};
}

const saved_case *saved_sweep_find(const saved_sweep *saved, const saved_case *like)
{
    for (const saved_case *next = saved->cases; next < saved->cases + saved->count; next++)
        if (json_equal(next->key, like->key) ||
            (next->is_skipped && like->frame && json_equal(next->key, like->frame->key)))
            return next;
    return NULL;
}
