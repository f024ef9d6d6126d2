/* From the user's files to planes. */
#include "commands/check/channels.h"
#include "commands/check/job.h"
#include "core/memory.h"

#include <stdlib.h>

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

static ob_status take_planes(check_job *job, ob_texture *texture, check_channel_map *map, int frame,
                             ob_error *error)
{
    dg_input *input = &job->input;
    if (map->count == 0)
        OB_TRY(check_map_by_default(texture, map, error));
    OB_TRY(check_shape(job, texture, map->count, error));
    const int n = input->n = texture->n;
    const size_t planes = (size_t)(input->frame_count - 1 - frame) * input->channel_count;
    OB_TRY(ob_host_require(planes * n * n * sizeof(double) + dg_physics_bytes(n), error));
    /* The scale stays in the data, whose rounding depends on it. */
    ob_conventions order = input->port;
    order.scale = 1;
    for (int position = 0; position < map->count; position++) {
        int found;
        if (map->places[position] == CHECK_SKIPPED)
            continue;
        OB_TRY(check_find_channel(texture, map, position, &found, error));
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

static ob_status refuse_times(const check_job *job, ob_error *error)
{
    return OB_FAIL(error, OB_BAD_INPUT,
                   "--time has %d value(s) for %d file(s); give one time a file, and join "
                   "textures of one time as A+B",
                   job->chosen->time.count, job->call->arguments.count);
}

static ob_status protect(const void *call, const char *path, ob_error *error)
{
    return cli_protect_input(call, path, error);
}

static ob_status read_frame(check_job *job, check_channel_map *map, int frame, ob_error *error)
{
    const check_settings *chosen = job->chosen;
    const bool is_shared = job->call->arguments.count < job->input.frame_count;
    const char *source = job->call->arguments.values[is_shared ? 0 : frame];
    const int64_t ticks = chosen->time.count ? ob_times_tick(&chosen->time, frame) : 0;
    const ob_texture_request request = {
        .is_raw = chosen->raw != OB_UNDECLARED,
        .raw_format = chosen->raw,
        .raw_n = chosen->n || !job->scenario ? chosen->n : job->scenario->sea.n,
        .raw_row_pitch = chosen->row_pitch,
        .raw_channels = map->count,
        .cascade = chosen->cascade,
        .time = (double)ticks / OB_TICKS_PER_SECOND,
        .admit = protect,
        .context = job->call,
    };
    job->input.frames[frame].ticks = ob_conventions_ticks(&job->input.port, ticks);
    ob_texture texture = {0};
    ob_status status = ob_texture_open(source, &request, &texture, error);
    if (status == OB_OK && is_shared && !texture.is_dump)
        status = refuse_times(job, error);
    if (status == OB_OK && (status = take_planes(job, &texture, map, frame, error)) != OB_OK)
        ob_error_prefix(error, "%s: ", source);
    ob_texture_destroy(&texture);
    return status;
}

ob_status check_read_input(check_job *job, ob_error *error)
{
    const check_settings *chosen = job->chosen;
    dg_input *input = &job->input;
    const int files = job->call->arguments.count,
              frames = chosen->time.count ? chosen->time.count : 1;
    /* One dump may hold all the frames. */
    if (files != frames && (files > 1 || frames > OB_MAX_LISTED_TIMES))
        return refuse_times(job, error);
    check_channel_map map = {.input = input};
    const bool is_bare_raw =
        chosen->raw != OB_UNDECLARED && input->stage > OB_PORT_H0 && input->stage < OB_PORT_FIELDS;
    if (chosen->channels || is_bare_raw)
        OB_TRY(check_map_names(chosen->channels ? chosen->channels : "re,im", &map, error));
    OB_TRY(OB_ALLOCATE(input->frames, frames, error));
    input->frame_count = frames;
    for (int frame = 0; frame < frames; frame++)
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
