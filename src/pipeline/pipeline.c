/* The top level of a description. */
#include "core/memory.h"
#include "pipeline/reading.h"
#include "sea/dispersion.h"

#include <stdlib.h>
#include <string.h>

#define DEEP_WATER 1e9

static void set_number(json_t *scope, const char *name, double value)
{
    json_object_set_new(scope, name, json_real(value));
}

static json_t *scope_of(const ob_sea_params *sea)
{
    json_t *scope = json_object();
    set_number(scope, "N", sea->n);
    set_number(scope, "CASCADES", sea->cascades);
    set_number(scope, "gravity", sea->gravity);
    set_number(scope, "depth", fmin(sea->depth, DEEP_WATER));
    set_number(scope, "choppiness", sea->choppiness);
    set_number(scope, "loop_period", sea->loop_period);
    set_number(scope, "wind", sea->systems[0].wind);
    set_number(scope, "from", sea->systems[0].from);
    set_number(scope, "seed_low", (uint32_t)sea->seed);
    set_number(scope, "seed_high", (uint32_t)(sea->seed >> 32));
    for (int cascade = 0; cascade < sea->cascades; cascade++) {
        static const char *const names[] = {"tile", "k_min", "k_max"};
        double values[] = {sea->tiles[cascade], 0, 0};
        ob_band(sea, cascade, &values[1], &values[2]);
        for (int i = 0; i < OB_COUNT(names); i++) {
            char entry[32];
            snprintf(entry, sizeof entry, "%s(%d)", names[i], cascade);
            set_number(scope, entry, values[i]);
        }
    }
    return scope;
}

/* `kept` also receives them, unless it is NULL. */
static ob_status read_constants(ob_pipeline *pipeline, const char *key, json_t *kept,
                                ob_error *error)
{
    json_t *constants = NULL, *given = NULL;
    const char *name = NULL;
    OB_TRY(ob_read_member(pipeline->description, key, JSON_OBJECT, &constants, error));
    json_object_foreach (constants, name, given) {
        double value = 0;
        OB_TRY_AT(ob_expression_number(given, pipeline->scope, &value, error), error,
                  "%s.%s: ", key, name);
        OB_TRY_AT(ob_scope_add(pipeline->scope, name, value, error), error, "%s.%s: ", key, name);
        if (kept)
            set_number(kept, name, value);
    }
    return OB_OK;
}

static ob_status read_optional_choice(const json_t *object, const char *key,
                                      const char *const *names, int *choice, ob_error *error)
{
    const json_t *given = json_object_get(object, key);
    if (given)
        OB_TRY_AT(ob_read_choice(json_string_value(given), names, choice, error), error,
                  "%s: ", key);
    return OB_OK;
}

static ob_status read_positive(const ob_pipeline *pipeline, const json_t *object, const char *key,
                               double most, double *value, ob_error *error)
{
    const json_t *given = json_object_get(object, key);
    if (!given)
        return OB_OK;
    OB_TRY_AT(ob_expression_number(given, pipeline->scope, value, error), error, "%s: ", key);
    if (*value > 0 && *value <= most)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT, "%s: it is %g, and must be above 0 and at most %g", key,
                   *value, most);
}

static ob_status read_conventions(ob_pipeline *pipeline, const json_t *given, ob_error *error)
{
    static const char *const keys[] = {"up", "time-sign", "scale", "flip-y", "dc", NULL};
    ob_conventions *port = &pipeline->conventions;
    *port = ob_our_conventions;
    if (!given)
        return OB_OK;
    OB_TRY(ob_read_keys(given, keys, error));
    OB_TRY(read_optional_choice(given, "up", ob_up_names, &port->up, error));
    OB_TRY(read_optional_choice(given, "time-sign", ob_time_sign_names, &port->time_sign, error));
    OB_TRY(read_optional_choice(given, "dc", ob_dc_names, &port->dc, error));
    OB_TRY(read_positive(pipeline, given, "scale", 1e12, &port->scale, error));
    const json_t *flip = json_object_get(given, "flip-y");
    port->flip_y = json_is_true(flip);
    return !flip || json_is_boolean(flip)
               ? OB_OK
               : OB_FAIL(error, OB_BAD_INPUT, "flip-y: give true or false");
}

static ob_status read_accuracy(ob_pipeline *pipeline, const json_t *given, ob_error *error)
{
    static const char *const keys[] = {"rel_l2", "until", NULL};
    if (!given)
        return OB_OK;
    OB_TRY(ob_read_keys(given, keys, error));
    OB_TRY(read_positive(pipeline, given, "rel_l2", 0.05, &pipeline->claimed_rel_l2, error));
    return read_positive(pipeline, given, "until", OB_MAX_SECONDS, &pipeline->claimed_until, error);
}

static ob_status read_shader(const json_t *given, ob_shader *shader, ob_error *error)
{
    static const char *const keys[] = {"file", "entry", NULL};
    json_t *file = (json_t *)given, *entry = NULL;
    if (!json_is_string(given)) {
        OB_TRY(ob_read_keys(given, keys, error));
        OB_TRY(ob_read_member(given, "file", JSON_STRING, &file, error));
        OB_TRY(ob_read_member(given, "entry", JSON_STRING, &entry, error));
    }
    shader->file = json_string_value(file);
    shader->entry = entry ? json_string_value(entry) : "main";
    return file ? OB_OK : OB_FAIL(error, OB_BAD_INPUT, "give its \"file\"");
}

static ob_status read_shaders(ob_pipeline *pipeline, ob_error *error)
{
    json_t *shaders = NULL, *given = NULL;
    const char *name = NULL;
    OB_TRY(ob_read_member(pipeline->description, "shaders", JSON_OBJECT, &shaders, error));
    if (json_object_size(shaders) == 0 || json_object_size(shaders) > OB_MAX_SHADERS)
        return OB_FAIL(error, OB_BAD_INPUT, "give from 1 to %d \"shaders\"", OB_MAX_SHADERS);
    json_object_foreach (shaders, name, given) {
        ob_shader *shader = &pipeline->shaders[pipeline->shader_count++];
        shader->name = name;
        OB_TRY_AT(read_shader(given, shader, error), error, "shaders.%s: ", name);
    }
    return OB_OK;
}

static ob_status read_description(ob_pipeline *pipeline, const ob_sea_params *sea, ob_error *error)
{
    static const char *const keys[] = {
        "format",   "n",     "scenario", "constants", "defines", "shaders",     "buffers",
        "textures", "setup", "frame",    "foam",      "fields",  "conventions", "fp16_rounding",
        "accuracy", NULL};
    static const char *const roundings[] = {"any", "nearest", NULL};
    const json_t *root = pipeline->description;
    if (json_number_value(json_object_get(root, "format")) != 1)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "this version reads pipeline descriptions that have \"format\": 1");
    OB_TRY(ob_read_keys(root, keys, error));
    json_t *scenario = NULL;
    OB_TRY(ob_read_member(root, "scenario", JSON_STRING, &scenario, error));
    int n = sea->n;
    OB_TRY_AT(
        ob_read_whole(json_object_get(root, "n"), pipeline->scope, OB_MIN_N, OB_MAX_N, &n, error),
        error, "n: ");
    if (n != sea->n)
        return OB_FAIL(error, OB_BAD_INPUT, "its shaders are for N = %d, not %d: give --n %d", n,
                       sea->n, n);

    OB_TRY(read_constants(pipeline, "constants", NULL, error));
    OB_TRY(read_constants(pipeline, "defines", pipeline->defines, error));
    OB_TRY_AT(read_conventions(pipeline, json_object_get(root, "conventions"), error), error,
              "conventions: ");
    OB_TRY_AT(read_accuracy(pipeline, json_object_get(root, "accuracy"), error), error,
              "accuracy: ");
    int rounding = 0;
    OB_TRY(read_optional_choice(root, "fp16_rounding", roundings, &rounding, error));
    pipeline->rounds_to_nearest = rounding == 1;
    OB_TRY(read_shaders(pipeline, error));
    OB_TRY(ob_read_resources(pipeline, sea, error));
    return ob_read_passes(pipeline, sea, error);
}

ob_status ob_pipeline_create(json_t *description, const char *path, const ob_sea_params *sea,
                             ob_pipeline **pipeline, ob_error *error)
{
    OB_TRY(OB_ALLOCATE(*pipeline, 1, error));
    (*pipeline)->path = path;
    (*pipeline)->description = json_incref(description);
    (*pipeline)->scope = scope_of(sea);
    (*pipeline)->defines = json_object();
    OB_TRY_AT(read_description(*pipeline, sea, error), error, "%s: ", path);
    return OB_OK;
}

void ob_pipeline_destroy(ob_pipeline **pipeline)
{
    ob_pipeline *going = *pipeline;
    if (!going)
        return;
    for (int list = 0; list < OB_PASS_LIST_COUNT; list++) {
        for (int i = 0; i < going->pass_counts[list]; i++)
            json_decref(going->passes[list][i].scope);
        free(going->passes[list]);
    }
    json_decref(going->description);
    json_decref(going->scope);
    json_decref(going->defines);
    free(going);
    *pipeline = NULL;
}

ob_path ob_path_beside(const char *beside, const char *name)
{
    const char *slash = name[0] == '/' ? NULL : strrchr(beside, '/');
    ob_path path;
    snprintf(path.text, sizeof path.text, "%.*s%s", slash ? (int)(slash + 1 - beside) : 0, beside,
             name);
    return path;
}
