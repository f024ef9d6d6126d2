#include "diagnose/files.h"

#include "core/memory.h"
#include "diagnose/channels.h"
#include "diagnose/vertices.h"

#include <stdlib.h>

#define FILES(name, kind, member) OB_OPTION(name, kind, dg_file_settings, member)

const ob_option dg_file_options[] = {
    {FILES("channels", TEXT, channels), .value_name = "NAME,...",
     .help = "the fields in the files' order, or normal_x and so on, or foam; - skips one, and a "
             "name that repeats is of the next cascade"},
    {FILES("cascade-index", INTS, cascades), .max = OB_MAX_LAYERS - 1,
     .help = "which cascades the files hold, or which layers of an array or a dump to take"},
    {FILES("raw", CHOICE, raw), .choices = ob_sample_type_names,
     .help = "the files have no header, and hold little-endian pixels of this type"},
    {FILES("row-pitch", INT, row_pitch), .min = 1, .max = 1 << 30, .value_name = "BYTES",
     .help = "from one row of a raw file to the next, if rows are padded"},
    {FILES("value-scale", REALS, scales), .min = -1e12, .max = 1e12,
     .help = "a value is this times the stored one plus the bias, with integers read as 0 to 1, or "
             "-1 to 1 if signed; one for each channel, or one for all but normals and foam"},
    {FILES("value-bias", REALS, biases), .min = -1e12, .max = 1e12, .help = "likewise, else 0"},
    OB_CONVENTION_OPTIONS(offsetof(dg_file_settings, port)),
    {0},
};

typedef struct {
    const dg_file_request *request;
    dg_cascades *cascades;
    int frames;
    int spoken_of;          /* how many cascades the options or the sea have */
    bool has_file_each;     /* cascade */
    bool has_channels_each; /* in one image */
} reading;

static ob_status check_shape(const dg_file_request *request, const dg_input *input,
                             const ob_texture *texture, int named, ob_error *error)
{
    const dg_shape given = request->shape;
    if (given.nx && (given.nx != texture->n || given.ny != texture->rows))
        return OB_FAIL(error, OB_BAD_INPUT, "it has %d x %d samples, and --n is %d x %d",
                       texture->n, texture->rows, given.nx, given.ny);
    if (texture->is_dump && input->stage != OB_PORT_FIELDS)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "a dump gives only fields; for h0, name "
                       "FILE:h0_re+FILE:h0_im");
    if (input->stage != OB_PORT_FIELDS && (texture->n != texture->rows || texture->n % 2))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "it has %d x %d samples; before the fields, give a square with an even side",
                       texture->n, texture->rows);
    if (!dg_names_its_fields(input, texture) && texture->channel_count != named)
        return OB_FAIL(
            error, OB_BAD_INPUT,
            "it has %d channel(s), and --channels names %d; name each, with - to skip one",
            texture->channel_count, named);
    const ob_real_list *lists[] = {&request->given->scales, &request->given->biases};
    for (int i = 0; i < OB_COUNT(lists); i++)
        if (lists[i]->count > 1 && lists[i]->count != named)
            return OB_FAIL(error, OB_BAD_INPUT,
                           "--value-%s has %d values for %d channels; give one, or one for each",
                           i ? "bias" : "scale", lists[i]->count, named);
    return OB_OK;
}

static double listed(const ob_real_list *list, const dg_channel_map *map, int position)
{
    const bool is_field = map->input->channels[map->places[position]].content.kind == DG_FIELD;
    return list->count == map->count      ? list->values[position]
           : list->count == 1 && is_field ? list->values[0]
                                          : NAN;
}

/* Applies the scale and the bias. An unsigned normal is taken to be stored as (n + 1)/2. */
static ob_status decode(const dg_file_settings *given, const dg_channel_map *map, int position,
                        ob_channel *stored, int count, ob_error *error)
{
    dg_channel *channel = &map->input->channels[map->places[position]];
    const bool is_integer = ob_sample_is_integer(stored->type),
               is_unsigned = ob_sample_is_unsigned(stored->type);
    const bool is_packed = is_unsigned && channel->content.kind == DG_NORMAL;
    double scale = listed(&given->scales, map, position),
           bias = listed(&given->biases, map, position), largest = 0;
    if (scale == 0 || (isnan(scale) && is_integer && channel->content.kind == DG_FIELD))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "%s is stored as %s; give a --value-scale other than 0, and a --value-bias, "
                       "such as 8 and -4 where 0 to 1 stands for -4 to 4",
                       channel->name, ob_sample_type_names[stored->type]);
    bias = isnan(bias) ? (isnan(scale) && is_packed ? -1 : 0) : bias;
    scale = isnan(scale) ? 1 + is_packed : scale;
    scale /= is_integer ? ldexp(1, 8 * ob_sample_bytes(stored->type) - !is_unsigned) - 1 : 1;
    const bool is_changed = is_integer || scale != 1 || bias != 0;
    for (int i = 0; is_changed && i < count; i++) {
        largest = isfinite(stored->values[i]) ? fmax(largest, fabs(stored->values[i])) : largest;
        stored->values[i] = scale * stored->values[i] + bias;
    }
    const ob_format format = is_changed ? OB_FORMAT_FP32 : (ob_format)stored->type;
    if (is_changed)
        channel->step =
            fmax(channel->step,
                 fabs(scale) * (is_integer ? 1 : dg_rounding(largest, (ob_format)stored->type)));
    channel->format = format > channel->format ? format : channel->format;
    channel->storage = is_changed ? ob_sample_type_names[stored->type] : NULL;
    return OB_OK;
}

/* The scale stays in the data, whose rounding depends on it. */
static ob_status reorder(const dg_input *input, const ob_texture *texture, double **plane,
                         ob_error *error)
{
    ob_conventions order = input->port;
    order.scale = 1;
    if (texture->n == texture->rows) {
        ob_conventions_from_port(&order, input->stage, OB_HEIGHT, texture->n, *plane);
        return OB_OK;
    }
    double *ordered;
    OB_TRY(OB_ALLOCATE(ordered, (size_t)texture->n * texture->rows, error));
    ob_conventions_order_from_port(&order, texture->n, texture->rows, *plane, ordered);
    free(*plane);
    *plane = ordered;
    return OB_OK;
}

static ob_status take_planes(const reading *job, ob_texture *texture, dg_channel_map *map,
                             int frame, ob_error *error)
{
    dg_input *input = map->input;
    if (map->count == 0)
        OB_TRY(dg_map_by_default(texture, map, error));
    OB_TRY(check_shape(job->request, input, texture, map->count, error));
    const dg_shape shape = input->port.transpose ? (dg_shape){texture->rows, texture->n}
                                                 : (dg_shape){texture->n, texture->rows};
    if (frame > 0 && (shape.nx != input->n || shape.ny != input->rows))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "it has %d x %d samples, and the first file has %d x %d", shape.nx, shape.ny,
                       input->n, input->rows);
    input->n = shape.nx;
    input->rows = shape.ny;
    OB_TRY(ob_host_require((size_t)(job->frames - 1 - frame) * input->channel_count *
                               dg_count(shape) * sizeof(double),
                           error));
    for (int position = 0; position < map->count; position++) {
        int found;
        if (map->places[position] == DG_SKIPPED)
            continue;
        OB_TRY(dg_find_channel(texture, map, position, &found, error));
        OB_TRY(decode(job->request->given, map, position, &texture->channels[found],
                      dg_count(shape), error));
        OB_TRY(reorder(input, texture, &texture->channels[found].values, error));
        input->frames[frame].planes[map->places[position]] = texture->channels[found].values;
        texture->channels[found].values = NULL;
    }
    return OB_OK;
}

static ob_status refuse_times(const reading *job, ob_error *error)
{
    return OB_FAIL(error, OB_BAD_INPUT,
                   "--time has %d value(s) for %d file(s); give one time a file, or for each time "
                   "a file a cascade, and join "
                   "textures of one time as A+B",
                   job->request->times->count, job->request->sources->count);
}

/* An array that no one has spoken of brings all of the sea's cascades. */
static ob_status count_layers(reading *job, const ob_texture *texture, ob_error *error)
{
    const dg_file_request *request = job->request;
    const int layers = texture->layer_count, picked = request->given->cascades.count;
    int *count = &job->cascades->count;
    if (job->has_file_each || job->has_channels_each)
        return OB_OK;
    if (!picked && !request->tile_count && layers > 0)
        *count = layers;
    if (*count > 1 && (picked ? layers == 0 : layers != *count))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "it has %d layer(s) for %d cascades; give an array with a layer for each, "
                       "or a file for each, or pick layers with --cascade-index",
                       layers ? layers : 1, *count);
    if (request->sea && request->given->raw != OB_UNDECLARED && layers > 0 &&
        layers != request->sea->cascades)
        return OB_FAIL(
            error, OB_BAD_INPUT,
            "its bytes make %d layers, and the sea has %d cascade(s); see to --raw and --channels",
            layers, request->sea->cascades);
    return OB_OK;
}

static ob_status read_frame(reading *job, dg_channel_map *map, int cascade, int frame,
                            ob_error *error)
{
    const dg_file_request *request = job->request;
    const dg_file_settings *given = request->given;
    const bool is_shared = request->sources->count < job->frames;
    const char *source =
        request->sources->values[is_shared            ? 0
                                 : job->has_file_each ? frame * job->cascades->count + cascade
                                                      : frame];
    const int64_t ticks = request->times->count ? ob_times_tick(request->times, frame) : 0;
    const bool is_chosen =
        given->cascades.count || (request->tile_count > 1 && !job->has_file_each);
    const ob_texture_request wanted = {
        .is_raw = given->raw != OB_UNDECLARED,
        .raw_type = given->raw,
        .raw_n = request->shape.nx || !request->sea ? request->shape.nx : request->sea->n,
        .raw_rows = request->shape.ny,
        .raw_row_pitch = given->row_pitch,
        .raw_channels = map->count,
        .cascade = job->cascades->indices[cascade],
        .time = (double)ticks / OB_TICKS_PER_SECOND,
        .layers = job->has_channels_each                ? 0
                  : is_chosen                           ? OB_ANY_LAYERS
                  : request->sea && !job->has_file_each ? request->sea->cascades
                                                        : 0,
    };
    map->input->frames[frame].ticks = ob_conventions_ticks(&request->port, ticks);
    ob_texture texture = {0};
    ob_status status = ob_texture_open(source, &wanted, &texture, error);
    if (status == OB_OK && is_shared && !texture.is_dump)
        status = refuse_times(job, error);
    if (status == OB_OK && ((status = count_layers(job, &texture, error)) != OB_OK ||
                            (status = take_planes(job, &texture, map, frame, error)) != OB_OK))
        ob_error_prefix(error, "%s: ", source);
    ob_texture_destroy(&texture);
    return status;
}

static ob_status read_cascade(reading *job, int cascade, ob_error *error)
{
    const dg_file_request *request = job->request;
    dg_input *input = &job->cascades->inputs[cascade];
    *input = (dg_input){.stage = request->stage, .port = request->port};
    dg_channel_map map = {input, .turn = job->has_channels_each ? cascade : 0};
    const char *names = request->given->channels;
    const bool is_bare_raw = request->given->raw != OB_UNDECLARED && input->stage > OB_PORT_H0 &&
                             input->stage < OB_PORT_FIELDS;
    if (names || is_bare_raw)
        OB_TRY(dg_map_names(names ? names : "re,im", job->spoken_of, &map, error));
    if (map.copies > 1 && job->has_file_each)
        return refuse_times(job, error);
    job->has_channels_each = map.copies > 1;
    job->cascades->count = map.copies > 1 ? map.copies : job->cascades->count;
    OB_TRY(OB_ALLOCATE(input->frames, job->frames, error));
    input->frame_count = job->frames;
    for (int frame = 0; frame < job->frames; frame++)
        OB_TRY(read_frame(job, &map, cascade, frame, error));
    const ob_sea_params *sea = request->sea;
    for (int axis = 0; axis < 2; axis++)
        input->tile[axis] =
            sea ? sea->tiles[job->cascades->indices[cascade]] : request->tiles[2 * cascade + axis];
    const dg_shape stored = dg_shape_of(input);
    if (input->stage == OB_PORT_FIELDS)
        dg_undo_vertex_grid(input, sea ? sea->n : 0);
    if (sea && (input->n != sea->n || input->rows != sea->n))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the files have %d x %d samples, and the %s has %d along a side", stored.nx,
                       stored.ny, request->sea_name, sea->n);
    dg_input_measure(input);
    return OB_OK;
}

ob_status dg_read_cascades(const dg_file_request *request, dg_cascades *cascades, ob_error *error)
{
    const ob_int_list *picked = &request->given->cascades;
    const int files = request->sources->count;
    reading job = {request, cascades, request->times->count ? request->times->count : 1,
                   .spoken_of = picked->count         ? picked->count
                                : request->tile_count ? request->tile_count
                                                      : request->sea->cascades};
    if (request->given->raw == OB_UNDECLARED && request->given->row_pitch)
        return OB_FAIL(error, OB_BAD_INPUT, "--row-pitch is for raw files; add --raw fp32 or fp16");
    if (picked->count && request->tile_count && picked->count != request->tile_count)
        return OB_FAIL(
            error, OB_BAD_INPUT,
            "--cascade-index has %d value(s) and --tile-size %d; give a size for each cascade",
            picked->count, request->tile_count);
    cascades->count = picked->count || request->tile_count || files == job.frames * job.spoken_of
                          ? job.spoken_of
                          : 1;
    for (int i = 0; i < OB_MAX_LAYERS; i++)
        cascades->indices[i] = i < picked->count ? picked->values[i] : i;
    job.has_file_each = cascades->count > 1 && files == job.frames * cascades->count;
    /* One dump may hold all the frames. */
    if (!job.has_file_each && files != job.frames &&
        (files > 1 || job.frames > OB_MAX_LISTED_TIMES))
        return refuse_times(&job, error);
    for (int i = 0; i < cascades->count; i++) {
        if (request->sea && cascades->indices[i] >= request->sea->cascades)
            return OB_FAIL(error, OB_BAD_INPUT,
                           "--cascade-index is %d, and the sea has cascades 0 to %d",
                           cascades->indices[i], request->sea->cascades - 1);
        OB_TRY(read_cascade(&job, i, error));
    }
    return OB_OK;
}

void dg_cascades_release(dg_cascades *cascades)
{
    for (int i = 0; i < OB_MAX_LAYERS; i++)
        dg_input_release(&cascades->inputs[i]);
}
