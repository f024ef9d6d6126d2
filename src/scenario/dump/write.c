#include "core/number.h"
#include "scenario/dump/file.h"
#include "scenario/keys.h"

#include <stdlib.h>
#include <string.h>

static void put_list(ob_h5_writer *writer, const char *name, const json_t *list)
{
    double values[OB_MAX_LISTED_TIMES];
    size_t count = 0;
    for (; count < json_array_size(list) && count < OB_MAX_LISTED_TIMES; count++)
        values[count] = json_number_value(json_array_get(list, count));
    ob_h5_put_reals(writer, NULL, name, values, count);
}

static ob_number_text part_of(const json_t *range, const char *name)
{
    return ob_number_format(json_number_value(json_object_get(range, name)));
}

static void put_range(ob_h5_writer *writer, const char *name, const json_t *range)
{
    char text[3 * sizeof(ob_number_text)];
    snprintf(text, sizeof text, "%s:%s:%s", part_of(range, "start").text,
             part_of(range, "stop").text, part_of(range, "step").text);
    ob_h5_put_text(writer, NULL, name, text);
}

static void put_key(ob_h5_writer *writer, const char *prefix, const char *key, const json_t *value)
{
    char name[OB_H5_NAME_SIZE];
    snprintf(name, sizeof name, "%s%s", prefix, key);
    const ob_option *option = ob_key_find(key);
    if (json_is_string(value))
        ob_h5_put_text(writer, NULL, name, json_string_value(value));
    else if (json_is_integer(value))
        ob_h5_put_integer(writer, NULL, name, (int32_t)json_integer_value(value));
    else if (json_is_real(value))
        ob_h5_put_reals(writer, NULL, name, &(double){json_real_value(value)}, 1);
    else if (json_is_array(value))
        put_list(writer, name, value);
    else if (json_is_object(value))
        put_range(writer, name, value);
    else
        ob_h5_put_text(writer, NULL, name, option && option->word ? option->word : "none");
}

static void put_keys(ob_h5_writer *writer, const char *prefix, json_t *keys)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (keys, key, value)
        if (strcmp(key, "systems") != 0)
            put_key(writer, prefix, key, value);
}

static void put_every_key(ob_h5_writer *writer, const ob_scenario *scenario)
{
    json_t *keys = ob_scenario_to_json(scenario);
    put_keys(writer, "", keys);
    const json_t *systems = json_object_get(keys, "systems");
    for (size_t i = 0; i < json_array_size(systems); i++) {
        char prefix[32];
        snprintf(prefix, sizeof prefix, "system%zu_", i);
        put_keys(writer, prefix, json_array_get(systems, i));
    }
    json_decref(keys);
}

ob_status ob_dump_write_scenario(ob_h5_writer *writer, const ob_scenario *scenario, ob_error *error)
{
    ob_h5_put_integer(writer, NULL, "format_version", OB_DUMP_FORMAT_VERSION);
    ob_h5_put_text(writer, NULL, "version", OB_VERSION);
    put_every_key(writer, scenario);
    char *text = NULL;
    OB_TRY(ob_scenario_to_ini(scenario, &text, error));
    ob_h5_put_text(writer, NULL, "scenario", text);
    free(text);
    for (int i = 0; i < scenario->sea.system_count; i++)
        if (scenario->systems[i].measured)
            OB_TRY(ob_dump_write_spectrum(writer, i, scenario->systems[i].measured, error));
    return OB_OK;
}
