/* One part, a flat image of scanlines or tiles: its data window, at full resolution. */
#include "core/memory.h"
#include "io/texture/exr_file.h"
#include "io/texture/formats.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    exr_context_t context;
    exr_storage_t storage;
    exr_compression_t compression;
    exr_attr_box2i_t window;
    const exr_attr_chlist_t *list;
    int part;
    int32_t chunk_width, chunk_height;
    ob_channel *targets[OB_MAX_CHANNELS]; /* in the file's order */
    int n, rows;
    float *floats; /* one chunk */
} image;

static exr_result_t read_header(image *file)
{

    OB_EXR_TRY(exr_get_storage(file->context, file->part, &file->storage));
    OB_EXR_TRY(exr_get_compression(file->context, file->part, &file->compression));
    OB_EXR_TRY(exr_get_data_window(file->context, file->part, &file->window));
    OB_EXR_TRY(exr_get_channels(file->context, file->part, &file->list));
    if (file->storage == EXR_STORAGE_TILED)
        return exr_get_tile_sizes(file->context, file->part, 0, 0, &file->chunk_width,
                                  &file->chunk_height);
    file->chunk_width = file->window.max.x - file->window.min.x + 1;
    return exr_get_scanlines_per_chunk(file->context, file->part, &file->chunk_height);
}

static exr_result_t find_chunk(const image *file, int left, int top, exr_chunk_info_t *chunk)
{
    if (file->storage == EXR_STORAGE_TILED)
        return exr_read_tile_chunk_info(file->context, file->part, left / file->chunk_width,
                                        top / file->chunk_height, 0, 0, chunk);
    return exr_read_scanline_chunk_info(file->context, file->part, file->window.min.y + top, chunk);
}

/* So that a header which claims more than the file holds is refused before memory is taken. */
static exr_result_t find_last_chunk(const image *file)
{
    const exr_attr_box2i_t box = file->window;
    exr_chunk_info_t chunk;
    return file->storage > EXR_STORAGE_TILED
               ? EXR_ERR_SUCCESS
               : find_chunk(file, box.max.x - box.min.x, box.max.y - box.min.y, &chunk);
}

/* What such compression loses would be blamed on the port. B44 keeps floats whole, but the C core
 * of OpenEXR 3.1 then decodes them wrongly without saying so. */
static bool is_lossy(exr_compression_t compression, exr_pixel_type_t type)
{
    return compression == EXR_COMPRESSION_PXR24 ? type == EXR_PIXEL_FLOAT
                                                : compression > EXR_COMPRESSION_PIZ;
}

static ob_status check_kind(const image *file, ob_error *error)
{
    if (file->storage > EXR_STORAGE_TILED)
        return OB_FAIL(error, OB_BAD_INPUT, "it is deep; save a flat image");
    for (int i = 0; i < file->list->num_channels; i++) {
        const exr_attr_chlist_entry_t *entry = &file->list->entries[i];
        if (entry->pixel_type == EXR_PIXEL_UINT || entry->x_sampling != 1 || entry->y_sampling != 1)
            return OB_FAIL(error, OB_BAD_INPUT,
                           "channel %s holds integers or is subsampled; save half or float RGBA",
                           entry->name.str);
        if (is_lossy(file->compression, entry->pixel_type))
            return OB_FAIL(error, OB_BAD_INPUT,
                           "its compression (PXR24, B44 or DWA) is lossy; save it with ZIP, PIZ, "
                           "RLE or none");
    }
    return OB_OK;
}

typedef struct {
    char text[OB_CHANNEL_NAME_SIZE * 4];
} sort_key;

/* The name, with a colour or an axis after the last dot replaced by its rank. */
static sort_key key_of(const image *file, int index)
{
    sort_key key;
    snprintf(key.text, sizeof key.text, "%s", file->list->entries[index].name.str);
    char *dot = strrchr(key.text, '.'), *last = dot ? dot + 1 : key.text;
    static const char *const ranked[] = {"r", "red",   "g", "green", "b", "blue",
                                         "a", "alpha", "x", "y",     "z", "w"};
    for (int rank = 0; rank < OB_COUNT(ranked); rank++)
        if (strcasecmp(last, ranked[rank]) == 0)
            memcpy(last, (char[]){(char)(1 + rank), '\0'}, 2);
    return key;
}

static ob_status add_channels(image *file, ob_texture *texture, ob_error *error)
{
    const int count = file->list->num_channels;
    const exr_attr_box2i_t box = file->window;
    OB_TRY(check_kind(file, error));
    OB_TRY(ob_texture_add(texture, (long long)box.max.y - box.min.y + 1,
                          (long long)box.max.x - box.min.x + 1, count, OB_SAMPLE_FP32, error));
    file->n = texture->n;
    file->rows = texture->rows;
    for (int i = 0; i < count; i++) {
        int position = texture->channel_count - count;
        for (int j = 0; j < count; j++) {
            const int order = strcmp(key_of(file, j).text, key_of(file, i).text);
            position += order < 0 || (order == 0 && j < i);
        }
        const exr_attr_chlist_entry_t *entry = &file->list->entries[i];
        ob_channel *channel = file->targets[i] = &texture->channels[position];
        channel->type = entry->pixel_type == EXR_PIXEL_HALF ? OB_SAMPLE_FP16 : OB_SAMPLE_FP32;
        snprintf(channel->name, sizeof channel->name, "%s", entry->name.str);
    }
    return OB_ALLOCATE(file->floats, (size_t)file->chunk_width * file->chunk_height * count, error);
}

static exr_result_t decode_chunk(const image *file, int left, int top,
                                 exr_decode_pipeline_t *decoder)
{
    exr_chunk_info_t chunk;
    OB_EXR_TRY(find_chunk(file, left, top, &chunk));
    if (chunk.width != (file->n - left < file->chunk_width ? file->n - left : file->chunk_width) ||
        chunk.height !=
            (file->rows - top < file->chunk_height ? file->rows - top : file->chunk_height))
        return EXR_ERR_CORRUPT_CHUNK;
    OB_EXR_TRY(exr_decoding_initialize(file->context, file->part, &chunk, decoder));
    for (int c = 0; c < decoder->channel_count; c++)
        ob_exr_bind(&decoder->channels[c], file->floats, c);
    OB_EXR_TRY(exr_decoding_choose_default_routines(file->context, file->part, decoder));
    OB_EXR_TRY(exr_decoding_run(file->context, file->part, decoder));
    const float *value = file->floats;
    for (int c = 0; c < file->list->num_channels; c++)
        for (int y = top; y < top + chunk.height; y++)
            for (int x = left; x < left + chunk.width; x++)
                file->targets[c]->values[y * file->n + x] = *value++;
    return EXR_ERR_SUCCESS;
}

static exr_result_t decode_chunks(const image *file)
{
    for (int top = 0; top < file->rows; top += file->chunk_height) {
        for (int left = 0; left < file->n; left += file->chunk_width) {
            exr_decode_pipeline_t decoder = EXR_DECODE_PIPELINE_INITIALIZER;
            const exr_result_t result = decode_chunk(file, left, top, &decoder);
            exr_decoding_destroy(file->context, &decoder);
            if (result != EXR_ERR_SUCCESS)
                return result;
        }
    }
    return EXR_ERR_SUCCESS;
}

ob_status ob_exr_read(const char *path, const ob_texture_request *request, ob_texture *texture,
                      ob_error *error)
{
    ob_error cause;
    const exr_context_initializer_t settings = ob_exr_settings(&cause);
    image file = {0};
    exr_result_t result = exr_start_read(&file.context, path, &settings);
    int parts = 1;
    if (result == EXR_ERR_SUCCESS)
        result = exr_get_count(file.context, &parts);
    ob_status status = ob_texture_choose_layer(texture, request, parts, &file.part, error);
    if (result == EXR_ERR_SUCCESS && status == OB_OK)
        result = read_header(&file);
    if (result == EXR_ERR_SUCCESS && status == OB_OK)
        result = find_last_chunk(&file);
    if (result == EXR_ERR_SUCCESS && status == OB_OK)
        status = add_channels(&file, texture, error);
    if (result == EXR_ERR_SUCCESS && status == OB_OK)
        result = decode_chunks(&file);
    free(file.floats);
    exr_finish(&file.context);
    if (result != EXR_ERR_SUCCESS && strstr(cause.message, "'compression'") &&
        strstr(cause.message, "Invalid value"))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "its compression is newer than the OpenEXR %d.%d that this program links; "
                       "save it with ZIP, PIZ, RLE or none",
                       OPENEXR_VERSION_MAJOR, OPENEXR_VERSION_MINOR);
    if (result != EXR_ERR_SUCCESS)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the EXR image is truncated, damaged or too large (%s); export it again",
                       cause.message[0] ? cause.message : exr_get_default_error_message(result));
    return status;
}
