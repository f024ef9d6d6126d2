/* From the user's files and channel names to planes. */
#include "check/job.h"
#include "core/memory.h"
#include "core/text.h"

#include <stdlib.h>

enum { SKIPPED = -1 };

/* For each of a texture's channels, its place in the input. */
typedef struct {
    dg_input *input;
    int count;
    int places[OB_MAX_CHANNELS];
} channel_map;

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

static ob_status add_channel(channel_map *map, dg_content content, ob_error *error)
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
    channel_map *map = context;
    if (map->count == OB_MAX_CHANNELS)
        return OB_FAIL(error, OB_BAD_INPUT, "there may be up to %d", OB_MAX_CHANNELS);
    if (strcmp(name, "-") == 0) {
        map->places[map->count++] = SKIPPED;
        return OB_OK;
    }
    dg_content content;
    for (int i = 0; dg_stage_content(map->input->stage, i, &content); i++)
        if (is_named(map->input, content, name))
            return add_channel(map, content, error);
    return refuse_name(map->input, name, error);
}

static ob_status map_names(const char *names, channel_map *map, ob_error *error)
{
    ob_status status = ob_text_split(names, ",", take_name, map, error);
    if (status == OB_OK && map->input->channel_count == 0)
        status = OB_FAIL(error, OB_BAD_INPUT, "every channel is skipped; name one");
    if (status != OB_OK)
        ob_error_prefix(error, "--channels: ");
    return status;
}

/* A dump names its fields, and the earlier stages have the order of the golden files. */
static ob_status map_by_default(const ob_texture *texture, channel_map *map, ob_error *error)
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

/* From a dump the names pick fields; otherwise they go by position. */
static ob_status find_channel(const ob_texture *texture, const channel_map *map, int position,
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

static ob_status check_shape(const check_job *job, const ob_texture *texture, int named,
                             ob_error *error)
{
    const int golden_n = job->scenario ? job->scenario->sea.n : 0;
    const int wanted[] = {job->chosen->n, golden_n, job->input.n};
    const char *const whose[] = {"--n is", "the golden has", "the first file has"};
    for (int i = 0; i < OB_COUNT(wanted); i++)
        if (wanted[i] && wanted[i] != texture->n)
            return OB_FAIL(error, OB_BAD_INPUT, "it has %d samples along a side, and %s %d",
                           texture->n, whose[i], wanted[i]);
    if (texture->is_dump && job->input.stage != OB_PORT_FIELDS)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "a dump gives only fields; for h0, name "
                       "FILE:h0_re+FILE:h0_im");
    if (!texture->is_dump && texture->channel_count != named)
        return OB_FAIL(
            error, OB_BAD_INPUT,
            "it has %d channel(s), and --channels names %d; name each, with - to skip one",
            texture->channel_count, named);
    return OB_OK;
}

static ob_status take_planes(check_job *job, ob_texture *texture, channel_map *map, int frame,
                             ob_error *error)
{
    dg_input *input = &job->input;
    if (map->count == 0)
        OB_TRY(map_by_default(texture, map, error));
    OB_TRY(check_shape(job, texture, map->count, error));
    const int n = input->n = texture->n;
    const size_t planes = (size_t)(input->frame_count - 1 - frame) * input->channel_count;
    OB_TRY(ob_host_require(planes * n * n * sizeof(double) + dg_physics_bytes(n), error));
    /* The scale stays in the data, whose rounding depends on it. */
    ob_conventions order = input->port;
    order.scale = 1;
    for (int position = 0; position < map->count; position++) {
        int found;
        if (map->places[position] == SKIPPED)
            continue;
        OB_TRY(find_channel(texture, map, position, &found, error));
        dg_channel *channel = &input->channels[map->places[position]];
        double *plane = texture->channels[found].values;
        texture->channels[found].values = NULL;
        input->frames[frame].planes[map->places[position]] = plane;
        ob_conventions_from_port(&order, input->stage, channel->content.field, n, plane);
        const ob_format format = dg_storage_format(plane, n, texture->channels[found].format);
        channel->format = format > channel->format ? format : channel->format;
        channel->holes = fmax(channel->holes, (double)dg_summarise(plane, n).non_finite / n / n);
    }
    return OB_OK;
}

static ob_status read_frame(check_job *job, channel_map *map, int frame, ob_error *error)
{
    const check_settings *chosen = job->chosen;
    const char *source = job->call->arguments.values[frame];
    const int64_t ticks = chosen->time.count ? ob_times_tick(&chosen->time, frame) : 0;
    const ob_texture_request request = {
        .is_raw = chosen->raw != OB_UNDECLARED,
        .raw_format = chosen->raw,
        .raw_n = chosen->n || !job->scenario ? chosen->n : job->scenario->sea.n,
        .raw_row_pitch = chosen->row_pitch,
        .raw_channels = map->count,
        .cascade = chosen->cascade,
        .time = (double)ticks / OB_TICKS_PER_SECOND,
    };
    job->input.frames[frame].ticks = ob_conventions_ticks(&job->input.port, ticks);
    ob_texture texture = {0};
    ob_status status = ob_texture_open(source, &request, &texture, error);
    if (status == OB_OK && (status = take_planes(job, &texture, map, frame, error)) != OB_OK)
        ob_error_prefix(error, "%s: ", source);
    ob_texture_destroy(&texture);
    return status;
}

ob_status check_read_input(check_job *job, ob_error *error)
{
    const check_settings *chosen = job->chosen;
    dg_input *input = &job->input;
    const int files = job->call->arguments.count;
    if (files != (chosen->time.count ? chosen->time.count : 1))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--time has %d value(s) for %d file(s); give one time a file, and join "
                       "textures of one time as A+B",
                       chosen->time.count, files);
    channel_map map = {.input = input};
    const bool is_bare_raw =
        chosen->raw != OB_UNDECLARED && input->stage > OB_PORT_H0 && input->stage < OB_PORT_FIELDS;
    if (chosen->channels || is_bare_raw)
        OB_TRY(map_names(chosen->channels ? chosen->channels : "re,im", &map, error));
    OB_TRY(OB_ALLOCATE(input->frames, files, error));
    input->frame_count = files;
    for (int frame = 0; frame < files; frame++)
        OB_TRY(read_frame(job, &map, frame, error));
    return OB_OK;
}

void check_release_input(dg_input *input)
{
    for (int frame = 0; frame < input->frame_count; frame++)
        for (int c = 0; c < input->channel_count; c++)
            free(input->frames[frame].planes[c]);
    free(input->frames);
    *input = (dg_input){0};
}
