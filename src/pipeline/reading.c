#include "pipeline/reading.h"

#include <ctype.h>
#include <string.h>

ob_status ob_read_choice(const char *text, const char *const *names, int *choice, ob_error *error)
{
    char known[1024] = "";
    for (int i = 0; names[i]; i++) {
        if (text && strcmp(text, names[i]) == 0) {
            *choice = i;
            return OB_OK;
        }
        const size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "", names[i]);
    }
    if (!text)
        return OB_FAIL(error, OB_BAD_INPUT, "give one of these, in quotes: %s", known);
    return OB_FAIL(error, OB_BAD_INPUT, "\"%.200s\" is not one of: %s", text, known);
}

ob_status ob_read_keys(const json_t *object, const char *const *keys, ob_error *error)
{
    if (!json_is_object(object))
        return OB_FAIL(error, OB_BAD_INPUT, "give an object, in braces");
    const char *key = NULL;
    const json_t *value = NULL;
    int ignored = 0;
    json_object_foreach ((json_t *)object, key, value) {
        if (strcmp(key, "about") != 0)
            OB_TRY_AT(ob_read_choice(key, keys, &ignored, error), error, "the key ");
    }
    return OB_OK;
}

ob_status ob_read_member(const json_t *object, const char *key, json_type type, json_t **found,
                         ob_error *error)
{
    *found = json_object_get(object, key);
    if (!*found || json_typeof(*found) == type)
        return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT, "%s: give %s", key,
                   type == JSON_OBJECT  ? "an object, in braces"
                   : type == JSON_ARRAY ? "a list, in square brackets"
                                        : "a text, in quotes");
}

ob_status ob_read_whole(const json_t *given, const json_t *scope, int least, int most, int *value,
                        ob_error *error)
{
    if (!given)
        return OB_OK;
    double number = 0;
    OB_TRY(ob_expression_number(given, scope, &number, error));
    OB_TRY(ob_expression_require_whole(number, least, most, error));
    *value = (int)number;
    return OB_OK;
}

ob_status ob_scope_add(json_t *scope, const char *name, double value, ob_error *error)
{
    bool is_fit = *name && !isdigit((unsigned char)*name) && strlen(name) < 64;
    for (const char *letter = name; *letter; letter++)
        is_fit = is_fit && (isalnum((unsigned char)*letter) || *letter == '_');
    if (!is_fit)
        return OB_FAIL(error, OB_BAD_INPUT, "make the name of letters, digits and _");
    const json_t *before = json_object_get(scope, name);
    if (before && json_number_value(before) != value)
        return OB_FAIL(error, OB_BAD_INPUT, "the name stands for %.12g already; choose another",
                       json_number_value(before));
    json_object_set_new(scope, name, json_real(value));
    return OB_OK;
}
