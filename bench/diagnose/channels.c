#include "diagnose/channels.h"

#include "core/text.h"
#include "diagnose/result.h"

static ob_status refuse_name(const dg_input *input, const char *name, ob_error *error)
{
    dg_text names = {""};
    dg_content content;
    for (int i = 0; dg_stored_content(input->stage, i, &content); i++)
        names = dg_format("%s%s, ", names.text, dg_content_name(input, content));
    const bool wants_y_up = input->port.up == OB_UP_Z && strchr(name, 'z');
    return OB_FAIL(error, OB_BAD_INPUT, "unknown channel '%s'; use %sor - to skip one%s", name,
                   names.text, wants_y_up ? "; for names with z, add --up y" : "");
}

static ob_status add_channel(dg_channel_map *map, dg_content content, ob_error *error)
{
    dg_input *input = map->input;
    const char *name = dg_content_name(input, content);
    for (int c = 0; c < input->channel_count; c++)
        if (dg_content_equal(input->channels[c].content, content))
            return OB_FAIL(error, OB_BAD_INPUT, "it has %s twice", name);
    map->places[map->count++] = input->channel_count;
    input->channels[input->channel_count++] = (dg_channel){name, content, .format = OB_FORMAT_FP16};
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

typedef struct {
    dg_channel_map *map;
    int times[OB_MAX_CHANNELS]; /* that each of the stage's contents has been named */
} name_list;

static ob_status take_name(char *name, void *context, ob_error *error)
{
    name_list *list = context;
    dg_channel_map *map = list->map;
    if (map->count == OB_MAX_CHANNELS)
        return OB_FAIL(error, OB_BAD_INPUT, "there may be up to %d", OB_MAX_CHANNELS);
    dg_content content;
    int i = 0;
    while (dg_stored_content(map->input->stage, i, &content) &&
           !is_named(map->input, content, name))
        i++;
    if (!dg_stored_content(map->input->stage, i, &content) && strcmp(name, "-") != 0)
        return refuse_name(map->input, name, error);
    if (strcmp(name, "-") != 0 && list->times[i]++ == map->turn)
        return add_channel(map, content, error);
    map->places[map->count++] = DG_SKIPPED;
    return OB_OK;
}

static ob_status read_names(const char *names, int cascades, dg_channel_map *map, ob_error *error)
{
    name_list list = {map, {0}};
    OB_TRY(ob_text_split(names, ",", take_name, &list, error));
    if (map->input->channel_count == 0)
        return OB_FAIL(error, OB_BAD_INPUT, "every channel is skipped; name one");
    for (int i = 0; i < OB_MAX_CHANNELS; i++)
        map->copies = list.times[i] > map->copies ? list.times[i] : map->copies;
    for (int i = 0; i < OB_MAX_CHANNELS && map->copies > 1; i++)
        if (list.times[i] && list.times[i] != cascades)
            return OB_FAIL(error, OB_BAD_INPUT,
                           "a field is named twice; skip one with -, or name every field once for "
                           "each of the %d cascade(s)",
                           cascades);
    return OB_OK;
}

ob_status dg_map_names(const char *names, int cascades, dg_channel_map *map, ob_error *error)
{
    const ob_status status = read_names(names, cascades, map, error);
    if (status != OB_OK)
        ob_error_prefix(error, "--channels: ");
    return status;
}

/* A dump has our names. An EXR file has the port's, perhaps after a layer's. */
static bool holds(const dg_input *input, const ob_texture *texture, int channel, dg_content content)
{
    const char *name = texture->channels[channel].name, *dot = strrchr(name, '.');
    if (texture->is_dump)
        return content.kind == DG_FIELD && strcmp(name, ob_fields[content.field].name) == 0;
    return is_named(input, content, dot ? dot + 1 : name);
}

bool dg_names_its_fields(const dg_input *input, const ob_texture *texture)
{
    int named = 0;
    dg_content content;
    for (int c = 0; c < texture->channel_count; c++)
        for (int i = 0; dg_stored_content(input->stage, i, &content); i++)
            named += holds(input, texture, c, content);
    return texture->is_dump || named == texture->channel_count;
}

/* The earlier stages have the order of the golden files. */
ob_status dg_map_by_default(const ob_texture *texture, dg_channel_map *map, ob_error *error)
{
    const ob_port_stage stage = map->input->stage;
    if (stage == OB_PORT_FIELDS && !dg_names_its_fields(map->input, texture))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--channels is needed: name the file's %d channel(s) in order, such as "
                       "disp_x,disp_y,height,-",
                       texture->channel_count);
    dg_content content;
    for (int c = 0; c < texture->channel_count; c++)
        for (int i = 0; dg_stored_content(stage, i, &content); i++)
            if (stage == OB_PORT_FIELDS ? holds(map->input, texture, c, content) : i == c)
                OB_TRY(add_channel(map, content, error));
    return OB_OK;
}

ob_status dg_find_channel(const ob_texture *texture, const dg_channel_map *map, int position,
                          int *found, ob_error *error)
{
    *found = position;
    if (!dg_names_its_fields(map->input, texture))
        return OB_OK;
    const dg_channel *wanted = &map->input->channels[map->places[position]];
    for (*found = 0; *found < texture->channel_count; ++*found)
        if (holds(map->input, texture, *found, wanted->content))
            return OB_OK;
    return OB_FAIL(error, OB_BAD_INPUT, "the %s has no %s", texture->is_dump ? "dump" : "file",
                   texture->is_dump && wanted->content.kind == DG_FIELD
                       ? ob_fields[wanted->content.field].name
                       : wanted->name);
}
