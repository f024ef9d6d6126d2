#include "io/json.h"
#include "scenario/keys.h"
#include "scenario/scenario.h"

#include <inttypes.h>
#include <math.h>

/* Jansson's setters take over the value and fail on NULL, so a container is NULL if any part was.
 */
static json_t *append(json_t *array, json_t *value)
{
    if (json_array_append_new(array, value) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static json_t *put(json_t *object, const char *name, json_t *value)
{
    if (json_object_set_new(object, name, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *int_value(const ob_option *key, int value)
{
    return key->choices ? json_string(key->choices[value]) : json_integer(value);
}

static json_t *ints_value(const ob_option *key, const ob_int_list *list)
{
    if (list->count == 0)
        return json_null();
    if (list->count == 1)
        return int_value(key, list->values[0]);
    json_t *array = json_array();
    for (int i = 0; i < list->count; i++)
        array = append(array, int_value(key, list->values[i]));
    return array;
}

static json_t *reals_value(const double *values, int count)
{
    json_t *array = json_array();
    for (int i = 0; i < count; i++)
        array = append(array, json_real(values[i]));
    return array;
}

static json_t *times_value(const ob_times *times)
{
    if (!times->is_range)
        return reals_value(times->listed, times->count);
    return json_pack("{sf sf sf}", "start", times->start, "stop", times->stop, "step", times->step);
}

static json_t *key_value(const ob_option *key, const void *settings)
{
    const void *value = ob_option_value(key, settings);
    const double *real = value;
    const ob_real_list *reals = value;
    switch (key->kind) {
    case OB_OPTION_INT:
    case OB_OPTION_CHOICE:
        return int_value(key, *(const int *)value);
    case OB_OPTION_REAL:
        return isinf(*real) ? json_string(key->word) : ob_json_number(*real);
    case OB_OPTION_SEED:
        return json_sprintf("%" PRIu64, *(const uint64_t *)value);
    case OB_OPTION_TEXT:
    case OB_OPTION_INPUT:
        return ob_json_text(*(const char *const *)value);
    case OB_OPTION_REALS:
        return reals_value(reals->values, reals->count);
    case OB_OPTION_TIMES:
        return times_value(value);
    default:
        return ints_value(key, value);
    }
}

static json_t *put_keys(json_t *object, const ob_option *keys, const void *settings)
{
    for (const ob_option *key = keys; key->name; key++)
        object = put(object, key->name, key_value(key, settings));
    return object;
}

static json_t *put_system(json_t *object, const ob_scenario_system *system)
{
    const ob_spectrum_record *measured = system->measured;
    object = put_keys(object, ob_wave_keys, system);
    if (measured)
        object = put(object, "spectrum", json_null());
    object = put(object, "record", json_integer(measured ? measured->record : 0));
    return put(object, "record-time",
               ob_json_text(measured && *measured->time ? measured->time : NULL));
}

json_t *ob_scenario_to_json(const ob_scenario *scenario)
{
    json_t *root = put_keys(json_object(), ob_sea_keys, scenario);
    if (!*scenario->systems[0].name)
        return put_system(root, &scenario->systems[0]);
    json_t *systems = json_array();
    for (int i = 0; i < scenario->sea.system_count; i++) {
        const ob_scenario_system *system = &scenario->systems[i];
        json_t *named = put(json_object(), "name", ob_json_text(system->name));
        systems = append(systems, put_system(named, system));
    }
    return put(root, "systems", systems);
}
