#include "scenario/dump/model.h"

#include "io/json.h"

#include <stdlib.h>
#include <string.h>

ob_status ob_dump_put_object(ob_h5_writer *writer, const char *name, const json_t *object,
                             ob_error *error)
{
    char *text = json_dumps(object, 0);
    if (!text)
        return OB_FAIL(error, OB_NO_MEMORY, "out of host memory");
    ob_h5_put_text(writer, NULL, name, text);
    free(text);
    return OB_OK;
}

ob_status ob_dump_write_model(ob_h5_writer *writer, const char *model, const json_t *scenario,
                              ob_error *error)
{
    ob_h5_put_integer(writer, NULL, "format_version", OB_DUMP_FORMAT_VERSION);
    ob_h5_put_text(writer, NULL, "version", OB_VERSION);
    ob_h5_put_text(writer, NULL, "model", model);
    return ob_dump_put_object(writer, "scenario", scenario, error);
}

ob_status ob_dump_get_object(const ob_h5_reader *reader, const char *name, json_t **object,
                             ob_error *error)
{
    char *text = NULL;
    OB_TRY(ob_h5_get_text(reader, NULL, name, &text, error));
    *object = json_loads(text, 0, NULL);
    free(text);
    if (json_is_object(*object))
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT,
                   "%s: the attribute %s is no JSON object; write the file again",
                   ob_h5_reader_path(reader), name);
}

ob_status ob_dump_get_texts(const ob_h5_reader *reader, const char *const *names, json_t *object,
                            ob_error *error)
{
    for (char *text = NULL; *names; names++) {
        OB_TRY(ob_h5_get_text(reader, NULL, *names, &text, error));
        json_object_set_new(object, *names, ob_json_text(text));
        free(text);
    }
    return OB_OK;
}

static const char *differing_key(json_t *first, json_t *second)
{
    json_t *const sides[] = {first, second};
    for (int side = 0; side < 2; side++) {
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach (sides[side], key, value)
            if (!json_equal(value, json_object_get(sides[!side], key)))
                return key;
    }
    return NULL;
}

ob_status ob_dump_require_equal(json_t *first, json_t *second, ob_error *error)
{
    char path[256] = "";
    for (const char *key;
         json_is_object(first) && json_is_object(second) && (key = differing_key(first, second));) {
        const size_t used = strlen(path);
        snprintf(path + used, sizeof path - used, "%s%s", used ? " " : "", key);
        first = json_object_get(first, key);
        second = json_object_get(second, key);
    }
    if (!*path)
        return OB_OK;
    const size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(15);
    char *texts[] = {json_dumps(first, flags), json_dumps(second, flags)};
    ob_error_set(error, "%s is %.200s against %.200s", path, texts[0] ? texts[0] : "absent",
                 texts[1] ? texts[1] : "absent");
    free(texts[0]);
    free(texts[1]);
    return OB_BAD_INPUT;
}

ob_status ob_dump_require_text(const ob_h5_reader *reader, const char *name, const char *expected,
                               ob_error *error)
{
    char *text = NULL;
    OB_TRY(ob_h5_get_text(reader, NULL, name, &text, error));
    const ob_status status =
        strcmp(text, expected) == 0
            ? OB_OK
            : OB_FAIL(error, OB_BAD_INPUT, "%s is \"%.200s\" against \"%s\"", name, text, expected);
    free(text);
    return status;
}
