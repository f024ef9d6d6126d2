/* A description's passes, with their repeats spelled out and their swaps followed, and its fields.
 */
#include "core/memory.h"
#include "pipeline/reading.h"

#include <float.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_REPEAT = 16 };

const char *const ob_pass_list_names[OB_PASS_LIST_COUNT] = {"setup", "frame", "foam"};

typedef struct {
    ob_pipeline *pipeline;
    ob_pass_list list;
    int named[OB_MAX_RESOURCES]; /* the resource that each name stands for by now */
    int turns, depth;            /* of repeats */
} pass_reader;

static ob_status read_value(const char *text, const json_t *scope, uint32_t *word, ob_error *error)
{
    const bool is_real = text && strncmp(text, "f32 ", 4) == 0;
    const bool is_signed = text && strncmp(text, "i32 ", 4) == 0;
    if (!text || !(is_real || is_signed || strncmp(text, "u32 ", 4) == 0))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "give f32, u32 or i32 and an expression, such as \"f32 time\"");
    double value = 0;
    OB_TRY(ob_expression_evaluate(text + 4, scope, &value, error));
    if (is_real) {
        const float rounded = (float)value;
        memcpy(word, &rounded, sizeof rounded);
        return fabs(value) <= FLT_MAX ? OB_OK
                                      : OB_FAIL(error, OB_BAD_INPUT, "%g is beyond f32", value);
    }
    OB_TRY(ob_expression_require_whole(value, is_signed ? INT32_MIN : 0,
                                       is_signed ? INT32_MAX : (double)UINT32_MAX, error));
    *word = (uint32_t)(int64_t)value;
    return OB_OK;
}

ob_status ob_pass_values(const ob_pass *pass, const json_t *values, ob_moment moment,
                         uint32_t words[OB_MAX_VALUES], ob_error *error)
{
    json_t *scope =
        json_pack("{sf sf sf sf}", "time", (double)moment.ticks / OB_TICKS_PER_SECOND, "ticks_low",
                  (double)(uint32_t)moment.ticks, "ticks_high",
                  (double)(uint32_t)((uint64_t)moment.ticks >> 32), "step", moment.step);
    json_object_update(scope, pass->scope);
    ob_status status = OB_OK;
    for (size_t i = 0; i < json_array_size(values) && status == OB_OK; i++) {
        status = read_value(json_string_value(json_array_get(values, i)), scope, &words[i], error);
        if (status != OB_OK)
            ob_error_prefix(error, "value %zu: ", i);
    }
    json_decref(scope);
    return status;
}

/* The index of a resource's name, before any swap. */
static ob_status read_name(const ob_pipeline *pipeline, const char *text, int *name,
                           ob_error *error)
{
    const char *names[OB_MAX_RESOURCES + 1] = {0};
    for (int i = 0; i < pipeline->resource_count; i++)
        names[i] = pipeline->resources[i].name;
    return ob_read_choice(text, names, name, error);
}

/* NAME or NAME[LAYER]. Without a layer, `binding` keeps the one that it has. */
static ob_status read_target(const pass_reader *reader, const char *text, const json_t *scope,
                             ob_binding *binding, ob_error *error)
{
    char name[256];
    snprintf(name, sizeof name, "%s", text ? text : "");
    char *open = strchr(name, '['), *close = strrchr(name, ']');
    const bool has_layer = open && close && !close[1];
    if (has_layer)
        *open = *close = 0;
    OB_TRY(read_name(reader->pipeline, text ? name : NULL, &binding->resource, error));
    binding->resource = reader->named[binding->resource];
    double layer = binding->layer;
    if (has_layer)
        OB_TRY(ob_expression_evaluate(open + 1, scope, &layer, error));
    const int layers = reader->pipeline->resources[binding->resource].layers;
    if (has_layer || binding->layer != OB_ALL_LAYERS)
        OB_TRY_AT(ob_expression_require_whole(layer, 0, layers - 1, error), error,
                  "the layer of %s: ", name);
    binding->layer = (int)layer;
    return OB_OK;
}

static ob_status read_binding(const pass_reader *reader, const char *key, const char *target,
                              ob_pass *pass, ob_error *error)
{
    char *end = NULL;
    long set = 0, number = strtol(key, &end, 10);
    if (end != key && *end == '.' && end[1]) {
        set = number;
        number = strtol(end + 1, &end, 10);
    }
    if (end == key || *end || set < 0 || set >= OB_MAX_SETS || number < 0 || number > 65535)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "write a binding's number, or SET.BINDING with a set below %d", OB_MAX_SETS);
    for (int i = 0; i < pass->binding_count; i++)
        if (pass->bindings[i].set == set && pass->bindings[i].number == number)
            return OB_FAIL(error, OB_BAD_INPUT, "that binding is given twice");
    if (pass->binding_count == OB_MAX_BINDINGS)
        return OB_FAIL(error, OB_BAD_INPUT, "the limit is %d bindings", OB_MAX_BINDINGS);
    ob_binding *binding = &pass->bindings[pass->binding_count++];
    *binding = (ob_binding){(int)set, (int)number, OB_LINEAR_SAMPLER, OB_ALL_LAYERS};
    if (target && strcmp(target, "linear") == 0)
        return OB_OK;
    binding->resource = OB_NEAREST_SAMPLER;
    if (target && strcmp(target, "nearest") == 0)
        return OB_OK;

    OB_TRY(read_target(reader, target, pass->scope, binding, error));
    const ob_resource *resource = &reader->pipeline->resources[binding->resource];
    uint32_t words[OB_MAX_VALUES];
    OB_TRY_AT(ob_pass_values(pass, resource->values, (ob_moment){0}, words, error), error,
              "buffers.%s: ", resource->name);
    return OB_OK;
}

static ob_status follow_swap(pass_reader *reader, const json_t *swap, ob_error *error)
{
    int names[2] = {0};
    if (json_array_size(swap) != 2)
        return OB_FAIL(error, OB_BAD_INPUT, "give two names, such as [\"ping\", \"pong\"]");
    for (int i = 0; i < 2; i++)
        OB_TRY(read_name(reader->pipeline, json_string_value(json_array_get(swap, i)), &names[i],
                         error));
    const int first = reader->named[names[0]];
    reader->named[names[0]] = reader->named[names[1]];
    reader->named[names[1]] = first;
    return OB_OK;
}

static ob_status read_pass(pass_reader *reader, const json_t *given, ob_pass *pass, ob_error *error)
{
    static const char *const keys[] = {"shader", "groups", "bindings", "push", "swap", NULL};
    const ob_pipeline *pipeline = reader->pipeline;
    OB_TRY(ob_read_keys(given, keys, error));
    const char *names[OB_MAX_SHADERS + 1] = {0}, *key = NULL;
    for (int i = 0; i < pipeline->shader_count; i++)
        names[i] = pipeline->shaders[i].name;
    OB_TRY_AT(ob_read_choice(json_string_value(json_object_get(given, "shader")), names,
                             &pass->shader, error),
              error, "shader: ");

    const json_t *groups = json_object_get(given, "groups"), *swap = json_object_get(given, "swap");
    if (json_array_size(groups) < 1 || json_array_size(groups) > 3)
        return OB_FAIL(error, OB_BAD_INPUT, "groups: give a list of one to three counts");
    for (int axis = 0; axis < 3; axis++) {
        int count = 1;
        OB_TRY_AT(
            ob_read_whole(json_array_get(groups, axis), pass->scope, 1, INT_MAX, &count, error),
            error, "groups[%d]: ", axis);
        pass->groups[axis] = (unsigned)count;
    }

    json_t *bindings = NULL, *target = NULL, *push = NULL;
    OB_TRY(ob_read_member(given, "bindings", JSON_OBJECT, &bindings, error));
    json_object_foreach (bindings, key, target)
        OB_TRY_AT(read_binding(reader, key, json_string_value(target), pass, error), error,
                  "binding %s: ", key);

    uint32_t words[OB_MAX_VALUES];
    OB_TRY(ob_read_member(given, "push", JSON_ARRAY, &push, error));
    if (json_array_size(push) > OB_MAX_PUSH_VALUES)
        return OB_FAIL(error, OB_BAD_INPUT, "push: the limit is %d values", OB_MAX_PUSH_VALUES);
    pass->push = push;
    OB_TRY_AT(ob_pass_values(pass, push, (ob_moment){0}, words, error), error, "push: ");
    if (swap)
        OB_TRY_AT(follow_swap(reader, swap, error), error, "swap: ");
    return OB_OK;
}

// NOLINTBEGIN(misc-no-recursion): repeats nest, and `depth` bounds them
static ob_status read_list(pass_reader *reader, const json_t *list, const char *place,
                           json_t *scope, ob_error *error);

/* Loops over the counter at the iterator `counter`, and within it over those that follow. */
static ob_status read_repeat(pass_reader *reader, const json_t *given, void *counter,
                             const char *place, json_t *scope, ob_error *error)
{
    if (!counter) {
        char inner[sizeof(ob_pass){0}.place];
        snprintf(inner, sizeof inner, "%.80s.passes", place);
        return read_list(reader, json_object_get(given, "passes"), inner, scope, error);
    }
    const char *name = json_object_iter_key(counter);
    int count = 0;
    OB_TRY_AT(
        ob_read_whole(json_object_iter_value(counter), scope, 0, OB_MAX_PASSES, &count, error),
        error, "%s: repeat.%s: ", place, name);
    reader->turns += count;
    if (++reader->depth > DEEPEST_REPEAT || reader->turns > 4 * OB_MAX_PASSES)
        return OB_FAIL(error, OB_BAD_INPUT, "%s: the repeats are too many, or too deep", place);
    void *next = json_object_iter_next(json_object_get(given, "repeat"), counter);
    ob_status status = OB_OK;
    for (int turn = 0; turn < count && status == OB_OK; turn++) {
        json_t *inner = json_copy(scope);
        status = ob_scope_add(inner, name, turn, error);
        if (status != OB_OK)
            ob_error_prefix(error, "%s: repeat.%s: ", place, name);
        else
            status = read_repeat(reader, given, next, place, inner, error);
        json_decref(inner);
    }
    reader->depth--;
    return status;
}

static ob_status read_list(pass_reader *reader, const json_t *list, const char *place,
                           json_t *scope, ob_error *error)
{
    static const char *const repeat_keys[] = {"repeat", "passes", NULL};
    if (!json_is_array(list))
        return OB_FAIL(error, OB_BAD_INPUT, "%s: give a list of passes, in square brackets", place);
    int *count = &reader->pipeline->pass_counts[reader->list];
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *given = json_array_get(list, i);
        char own[sizeof(ob_pass){0}.place];
        snprintf(own, sizeof own, "%.80s[%d]", place, (int)i);
        json_t *repeat = json_object_get(given, "repeat");
        if (repeat) {
            OB_TRY_AT(ob_read_keys(given, repeat_keys, error), error, "%s: ", own);
            if (json_object_size(repeat) == 0)
                return OB_FAIL(
                    error, OB_BAD_INPUT,
                    "%s: repeat: give names and counts, such as {\"stage\": \"log2(N)\"}", own);
            OB_TRY(read_repeat(reader, given, json_object_iter(repeat), own, scope, error));
            continue;
        }
        if (*count == OB_MAX_PASSES)
            return OB_FAIL(error, OB_BAD_INPUT, "%s: the limit is %d passes", own, OB_MAX_PASSES);
        ob_pass *pass = &reader->pipeline->passes[reader->list][(*count)++];
        memcpy(pass->place, own, sizeof own);
        pass->scope = json_incref(scope);
        OB_TRY_AT(read_pass(reader, given, pass, error), error, "%s: ", own);
    }
    return OB_OK;
}
// NOLINTEND(misc-no-recursion)

static ob_status read_channels(const pass_reader *reader, const char *key, const json_t *channels,
                               const ob_sea_params *sea, ob_error *error)
{
    ob_pipeline *pipeline = reader->pipeline;
    ob_output output = {0};
    ob_binding source = {0};
    for (int cascade = 0; cascade < sea->cascades; cascade++) {
        json_t *scope = json_copy(pipeline->scope);
        json_object_set_new(scope, "cascade", json_real(cascade));
        source.layer = cascade;
        const ob_status status = read_target(reader, key, scope, &source, error);
        json_decref(scope);
        OB_TRY(status);
        output.layers[cascade] = source.layer;
    }
    ob_resource *resource = &pipeline->resources[source.resource];
    if (!resource->format || resource->width != sea->n || resource->height != sea->n)
        return OB_FAIL(error, OB_BAD_INPUT, "it needs a format, and a size of N by N");
    if (json_array_size(channels) != (size_t)resource->format->channels)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "list the %d channels of %s, with \"-\" for one that is no field",
                       resource->format->channels, resource->format->name);

    const char *names[OB_OUTPUT_COUNT + 2] = {
        [OB_OUTPUT_VARIANCE] = "variance", "h0_re", "h0_im", "-"};
    for (int field = 0; field < OB_FIELD_COUNT; field++)
        names[field] = ob_conventions_field_name(&pipeline->conventions, field);
    output.resource = resource;
    for (; output.channel < resource->format->channels; output.channel++) {
        int which = 0;
        OB_TRY(ob_read_choice(json_string_value(json_array_get(channels, output.channel)), names,
                              &which, error));
        if (which == OB_OUTPUT_COUNT)
            continue;
        if (pipeline->outputs[which].resource)
            return OB_FAIL(error, OB_BAD_INPUT, "%s is named twice", names[which]);
        pipeline->outputs[which] = output;
        resource->holds_fields = true;
    }
    return OB_OK;
}

static ob_status read_fields(const pass_reader *reader, const ob_sea_params *sea, ob_error *error)
{
    const ob_output *outputs = reader->pipeline->outputs;
    json_t *fields = NULL, *channels = NULL;
    const char *key = NULL;
    OB_TRY(ob_read_member(reader->pipeline->description, "fields", JSON_OBJECT, &fields, error));
    json_object_foreach (fields, key, channels)
        OB_TRY_AT(read_channels(reader, key, channels, sea, error), error, "fields.%s: ", key);
    if (!outputs[OB_OUTPUT_H0_RE].resource != !outputs[OB_OUTPUT_H0_IM].resource)
        return OB_FAIL(error, OB_BAD_INPUT, "fields: name both h0_re and h0_im, or neither");
    if (outputs[OB_JACOBIAN].resource && reader->pipeline->conventions.scale != 1)
        return OB_FAIL(
            error, OB_BAD_INPUT,
            "fields: a jacobian does not scale with the waves, so with a scale write \"-\" for it");
    for (int field = 0; field < OB_FIELD_COUNT; field++)
        if (outputs[field].resource)
            return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT,
                   "fields: name at least one field of a frame, such as height, or nothing can be "
                   "judged");
}

ob_status ob_read_passes(ob_pipeline *pipeline, const ob_sea_params *sea, ob_error *error)
{
    pass_reader reader = {.pipeline = pipeline};
    for (int i = 0; i < OB_MAX_RESOURCES; i++)
        reader.named[i] = i;
    for (reader.list = 0; reader.list < OB_PASS_LIST_COUNT; reader.list++) {
        const char *key = ob_pass_list_names[reader.list];
        const json_t *list = json_object_get(pipeline->description, key);
        OB_TRY(OB_ALLOCATE(pipeline->passes[reader.list], OB_MAX_PASSES, error));
        if (list)
            OB_TRY(read_list(&reader, list, key, pipeline->scope, error));
        if (reader.list == OB_FRAME_PASSES && pipeline->pass_counts[reader.list] == 0)
            return OB_FAIL(error, OB_BAD_INPUT, "frame: give at least one pass");
        if (reader.list == OB_FRAME_PASSES)
            OB_TRY(read_fields(&reader, sea, error));
    }
    return OB_OK;
}
