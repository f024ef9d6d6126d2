/* From the sources' pipeline.json to that of one export. */
#include "commands/export/export.h"
#include "core/memory.h"
#include "norms/tolerance.h"
#include "params/run.h"

enum { LEAST_FOAM_N = 8 };

static void set_in(json_t *description, const char *object, const char *key, json_t *value)
{
    json_object_set_new(json_object_get(description, object), key, value);
}

/* The sources' description is for fp16 and z up. */
static void choose_formats(json_t *description, const export_choices *chosen)
{
    set_in(description, "defines", "FP16", json_integer(chosen->storage == EXPORT_FP16));
    set_in(description, "defines", "UP_Y", json_integer(chosen->up == OB_UP_Y));
    set_in(description, "conventions", "up", json_string(ob_up_names[chosen->up]));
    const char *name = NULL;
    json_t *texture = NULL;
    json_object_foreach (json_object_get(description, "textures"), name, texture)
        json_object_set_new(
            texture, "format",
            json_string(
                ob_texel_formats[chosen->storage == EXPORT_FP16 ? OB_RGBA16F : OB_RGBA32F].name));
    if (chosen->intermediate != OB_STORAGE_FP16)
        return;
    set_in(description, "defines", "FP16_PLANES", json_integer(1));
    json_object_set_new(
        description, "accuracy",
        json_pack("{sf}", "rel_l2", ob_tolerance_half_intermediate(OB_FORMAT_FP16, true).rel_l2));
}

static void choose_planes(json_t *description, unsigned fields)
{
    /* As in shaders/glsl/fields.glsl. */
    static const ob_field paired[] = {OB_HEIGHT,  OB_SLOPE_X, OB_DISP_XX, OB_DISP_X,
                                      OB_DISP_XY, OB_DISP_Y,  OB_DISP_YY, OB_SLOPE_Y};
    int wanted = 0;
    for (int i = 0; i < OB_COUNT(paired); i++)
        wanted |= (int)(fields >> paired[i] & 1) << i;
    const int planes =
        !!(wanted & 3) + !!(wanted & 12) + !!(wanted & 48) + !!(wanted & 64) + !!(wanted & 128);
    set_in(description, "defines", "FIELDS", json_integer(wanted));
    set_in(description, "defines", "PLANES", json_integer(planes));
    if ((fields & OB_DERIVATIVES) != OB_DERIVATIVES)
        set_in(description, "defines", "FOAM_N", json_integer(LEAST_FOAM_N));
}

/* A texture that holds no field shrinks to one texel, so that the bindings stay the same. */
static void name_channels(json_t *description, const char *texture, const ob_field channels[4],
                          unsigned fields, int up)
{
    json_t *names = json_array();
    bool holds_any = false;
    for (int i = 0; i < 4; i++) {
        const bool is_held = fields >> channels[i] & 1;
        holds_any |= is_held;
        json_array_append_new(
            names, json_string(
                       is_held ? ob_conventions_field_name(&(ob_conventions){.up = up}, channels[i])
                               : "-"));
    }
    set_in(description, "fields", texture, names);
    if (holds_any)
        return;
    json_object_del(json_object_get(description, "fields"), texture);
    set_in(json_object_get(description, "textures"), texture, "size", json_pack("[ii]", 1, 1));
}

void export_specialise(json_t *description, const export_choices *chosen, unsigned fields)
{
    const bool is_y_up = chosen->up == OB_UP_Y;
    choose_formats(description, chosen);
    choose_planes(description, fields);
    name_channels(description, "displacement",
                  (ob_field[]){OB_DISP_X, is_y_up ? OB_HEIGHT : OB_DISP_Y,
                               is_y_up ? OB_DISP_Y : OB_HEIGHT, OB_DISP_XY},
                  fields, chosen->up);
    name_channels(description, "derivatives",
                  (ob_field[]){OB_SLOPE_X, OB_SLOPE_Y, OB_DISP_XX, OB_DISP_YY}, fields, chosen->up);
}

/* The defines are in the files now, and the description needs them only for its sizes. */
json_t *export_description(const export_job *job, const ob_pipeline *source)
{
    json_t *exported = json_pack("{si si ss s{}}", "format", 1, "n", job->scenario->sea.n,
                                 "scenario", "scenario.ini", "constants");
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (source->defines, name, value)
        set_in(exported, "constants", name, json_integer((json_int_t)json_number_value(value)));
    json_object_update_new(exported, json_deep_copy(source->description));
    json_object_del(exported, "defines");
    for (int i = 0; i < source->shader_count; i++)
        set_in(exported, "shaders", source->shaders[i].name,
               json_string(export_file_name(job->language, source->shaders[i].file).text));
    return exported;
}
