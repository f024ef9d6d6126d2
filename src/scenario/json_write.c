#include "io/json.h"
#include "scenario/keys.h"
#include "scenario/scenario.h"

#include <inttypes.h>
#include <math.h>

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
        json_array_append_new(array, int_value(key, list->values[i]));
    return array;
}

static json_t *reals_value(const double *values, int count)
{
    json_t *array = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(array, json_real(values[i]));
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

static json_t *keys_json(const ob_option *keys, const void *settings)
{
    json_t *object = json_object();
    for (const ob_option *key = keys; key->name; key++)
        json_object_set_new(object, key->name, key_value(key, settings));
    return object;
}

static json_t *put_system(json_t *object, const ob_scenario_system *system)
{
    const ob_spectrum_record *measured = system->measured;
    json_object_update_new(object, keys_json(ob_wave_keys, system));
    if (measured)
        json_object_set_new(object, "spectrum", json_null());
    json_object_set_new(object, "record", json_integer(measured ? measured->record : 0));
    json_object_set_new(object, "record-time",
                        ob_json_text(measured && *measured->time ? measured->time : NULL));
    if (measured && *measured->place.text)
        json_object_set_new(object, "record-place", ob_json_text(measured->place.text));
    return object;
}

json_t *ob_scenario_to_json(const ob_scenario *scenario)
{
    json_t *root = keys_json(ob_sea_keys, scenario);
    if (!*scenario->systems[0].name)
        return put_system(root, &scenario->systems[0]);
    json_t *systems = json_array();
    for (int i = 0; i < scenario->sea.system_count; i++) {
        const ob_scenario_system *system = &scenario->systems[i];
        json_t *named = json_pack("{so}", "name", ob_json_text(system->name));
        json_array_append_new(systems, put_system(named, system));
    }
    json_object_set_new(root, "systems", systems);
    return root;
}
