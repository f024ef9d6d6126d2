#include "commands/check/channels.h"

#include "core/text.h"
#include "diagnose/result.h"

static ob_status refuse_name(const dg_input *input, const char *name, ob_error *error)
{
    dg_text names = {""};
    dg_content content;
    for (int i = 0; dg_stage_content(input->stage, i, &content); i++)
        names = dg_format("%s%s, ", names.text, dg_content_name(input, content));
    const bool wants_y_up = input->port.up == OB_UP_Z && strchr(name, 'z');
    return OB_FAIL(error, OB_BAD_INPUT, "unknown channel '%s'; use %sor - to skip one%s", name,
                   names.text, wants_y_up ? "; for names with z, add --up y" : "");
}

static ob_status add_channel(check_channel_map *map, dg_content content, ob_error *error)
{
    dg_input *input = map->input;
    const char *name = dg_content_name(input, content);
    for (int c = 0; c < input->channel_count; c++)
        if (dg_content_equal(input->channels[c].content, content))
            return OB_FAIL(error, OB_BAD_INPUT, "%s is named twice; skip one with -", name);
    map->places[map->count++] = input->channel_count;
    input->channels[input->channel_count++] = (dg_channel){name, content, OB_FORMAT_FP16, 0};
    return OB_OK;
}

/* Before the fields a name may have the prefix of a dump's variable: h0_re, height_im. */
static bool is_named(const dg_input *input, dg_content content, const char *name)
{
    const char *prefix = input->stage == OB_PORT_H0 ? "h0_" : "height_";
    if (input->stage != OB_PORT_FIELDS && strncmp(name, prefix, strlen(prefix)) == 0)
        name += strlen(prefix);
    return strcmp(name, dg_content_name(input, content)) == 0;
}

static ob_status take_name(char *name, void *context, ob_error *error)
{
    check_channel_map *map = context;
    if (map->count == OB_MAX_CHANNELS)
        return OB_FAIL(error, OB_BAD_INPUT, "there may be up to %d", OB_MAX_CHANNELS);
    if (strcmp(name, "-") == 0) {
        map->places[map->count++] = CHECK_SKIPPED;
        return OB_OK;
    }
    dg_content content;
    for (int i = 0; dg_stage_content(map->input->stage, i, &content); i++)
        if (is_named(map->input, content, name))
            return add_channel(map, content, error);
    return refuse_name(map->input, name, error);
}

ob_status check_map_names(const char *names, check_channel_map *map, ob_error *error)
{
    ob_status status = ob_text_split(names, ",", take_name, map, error);
    if (status == OB_OK && map->input->channel_count == 0)
        status = OB_FAIL(error, OB_BAD_INPUT, "every channel is skipped; name one");
    if (status != OB_OK)
        ob_error_prefix(error, "--channels: ");
    return status;
}

/* A dump names its fields, and the earlier stages have the order of the golden files. */
ob_status check_map_by_default(const ob_texture *texture, check_channel_map *map, ob_error *error)
{
    const ob_port_stage stage = map->input->stage;
    if (stage == OB_PORT_FIELDS && !texture->is_dump)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--channels is needed: name the file's %d channel(s) in order, such as "
                       "disp_x,disp_y,height,-",
                       texture->channel_count);
    dg_content content;
    for (int c = 0; c < texture->channel_count; c++)
        for (int i = 0; dg_stage_content(stage, i, &content); i++)
            if (stage == OB_PORT_FIELDS ? strcmp(texture->channels[c].name, ob_fields[i].name) == 0
                                        : i == c)
                OB_TRY(add_channel(map, content, error));
    return OB_OK;
}

ob_status check_find_channel(const ob_texture *texture, const check_channel_map *map, int position,
                             int *found, ob_error *error)
{
    *found = position;
    if (!texture->is_dump)
        return OB_OK;
    const ob_field field = map->input->channels[map->places[position]].content.field;
    for (*found = 0; *found < texture->channel_count; ++*found)
        if (strcmp(texture->channels[*found].name, ob_fields[field].name) == 0)
            return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT, "the dump has no %s", ob_fields[field].name);
}
