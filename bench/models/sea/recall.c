/* The options of the run that wrote a dump, so that `dump` can repeat it from the file alone. */
#include "models/sea/hooks.h"
#include "scenario/dump/model.h"
#include "scenario/dump/surface.h"
#include "scenario/source.h"
#include "sea/surface/surface.h"

#include <string.h>

enum { TEXT_SIZE = 256 };

static bool says(const json_t *options, const char *name, const char *value)
{
    const char *text = json_string_value(json_object_get(options, name));
    return text && strcasecmp(text, value) == 0;
}

static void add(json_t *recalled, const char *name, const char *value)
{
    json_object_set_new(recalled, name, ob_json_text(value));
}

/* Not the source: a dump of the reference is a baseline, which would be compared with itself. */
static ob_status recall_run(const ob_h5_reader *file, const json_t *given, json_t *recalled,
                            ob_error *error)
{
    static const char *const names[] = {"plan", "precision", "storage", "layout", NULL};
    OB_TRY(ob_dump_get_texts(file, names, recalled, error));
    /* The reference has none of these. */
    if (says(recalled, "plan", "none") || says(given, "source", "reference"))
        json_object_clear(recalled);
    if (says(recalled, "plan", "direct"))
        json_object_del(recalled, "plan");
    return OB_OK;
}

/* Unless the file has all that its layout allows, which another layout would change. */
static void recall_fields(const ob_h5_reader *file, const char *option, const char *prefix,
                          const ob_field_info *fields, unsigned possible, json_t *recalled)
{
    char list[TEXT_SIZE] = "", name[OB_H5_NAME_SIZE];
    unsigned held = 0;
    for (int i = 0; possible >> i; i++) {
        snprintf(name, sizeof name, "%s%s", prefix, fields[i].name);
        if (!ob_h5_has_variable(file, name))
            continue;
        const size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s", used ? "," : "", fields[i].name);
        held |= 1U << i;
    }
    if (held && held != possible)
        add(recalled, option, list);
}

static ob_status recall_surface(const ob_h5_reader *file, json_t *recalled, ob_error *error)
{
    ob_surface_settings settings = {0};
    OB_TRY(ob_dump_read_surface_settings(file, &settings, error));
    for (const ob_option *option = ob_surface_options; option->name; option++)
        add(recalled, option->name, ob_option_format(option, &settings).text);
    add(recalled, "surface", "");
    return OB_OK;
}

static ob_status recall(const ob_h5_reader *file, const json_t *given, json_t *recalled,
                        ob_error *error)
{
    OB_TRY(ob_dump_check_sea(file, error));
    if (!ob_h5_has_attribute(file, NULL, "layout")) /* a probe's series, which is no such run */
        return OB_OK;
    OB_TRY(recall_run(file, given, recalled, error));
    const bool is_minimal = says(recalled, "layout", ob_layout_names[OB_LAYOUT_MINIMAL]);
    unsigned possible = 0;
    for (int i = 0; i < OB_FIELD_COUNT; i++)
        possible |= (unsigned)(!is_minimal || ob_fields[i].in_minimal_layout) << i;
    recall_fields(file, "fields", "", ob_fields, possible, recalled);
    if (!ob_dump_has_surface(file) || json_object_get(given, "no-surface") ||
        json_object_get(given, "fault"))
        return OB_OK;
    recall_fields(file, "surface-fields", OB_DUMP_SURFACE_PREFIX, ob_surface_fields,
                  ob_surface_possible_fields(is_minimal ? OB_LAYOUT_MINIMAL : OB_LAYOUT_FULL),
                  recalled);
    return recall_surface(file, recalled, error);
}

ob_status sea_recall_dump(const char *path, const json_t *given, json_t *recalled, ob_error *error)
{
    if (ob_preset_exists(path) || !ob_h5_is_hdf5(path))
        return OB_OK;
    ob_h5_reader *file = NULL;
    OB_TRY(ob_h5_reader_open(path, &file, error));
    const ob_status status = recall(file, given, recalled, error);
    ob_h5_reader_close(&file);
    return status;
}
