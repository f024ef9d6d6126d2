#include "io/texture/formats.h"

#include "core/memory.h"
#include "params/params.h"

#include <stdlib.h>

const char *const ob_sample_type_names[] = {"fp16",  "fp32",   "fp64",  "uint8",  "int8",  "uint16",
                                            "int16", "uint32", "int32", "uint64", "int64", NULL};

/* A grid of vertices has one more than the tile. */
static bool is_side(unsigned long long samples)
{
    return samples >= OB_MIN_N && samples <= OB_MAX_N + 1;
}

ob_status ob_texture_add(ob_texture *texture, unsigned long long rows, unsigned long long columns,
                         unsigned long long count, ob_sample_type type, ob_error *error)
{
    if (!is_side(rows) || !is_side(columns))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "it has %llu rows of %llu samples; give one tile of %d to %d a side, "
                       "with any channels as the last axis",
                       rows, columns, OB_MIN_N, OB_MAX_N);
    if (texture->channel_count > 0 && ((int)rows != texture->rows || (int)columns != texture->n))
        return OB_FAIL(
            error, OB_BAD_INPUT,
            "it has %llu x %llu samples, and the file before it %d x %d; join textures of one size",
            columns, rows, texture->n, texture->rows);
    const unsigned room = OB_MAX_CHANNELS - texture->channel_count;
    if (count < 1 || count > room)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "it has %llu channels, and there is room for %u; give 1 to %d in all", count,
                       room, OB_MAX_CHANNELS);
    OB_TRY(ob_host_require(count * rows * columns * sizeof(double), error));
    texture->n = (int)columns;
    texture->rows = (int)rows;
    for (unsigned i = 0; i < count; i++) {
        ob_channel *channel = &texture->channels[texture->channel_count];
        *channel = (ob_channel){.type = type};
        OB_TRY(OB_ALLOCATE(channel->values, rows * columns, error));
        texture->channel_count++;
    }
    return OB_OK;
}

ob_status ob_texture_choose_layer(ob_texture *texture, const ob_texture_request *request,
                                  unsigned long long count, int *layer, ob_error *error)
{
    *layer = count > 1 ? request->cascade : 0;
    if (count < 1 || count > OB_MAX_LAYERS)
        return OB_FAIL(error, OB_BAD_INPUT, "it has %llu layers; give 1 to %d", count,
                       OB_MAX_LAYERS);
    if (count == 1)
        return OB_OK;
    if (request->layers != OB_ANY_LAYERS && (int)count != request->layers)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "it has %llu layers; give --tile-size or --golden a cascade for each, or "
                       "pick one with --cascade-index",
                       count);
    if (*layer >= (int)count)
        return OB_FAIL(error, OB_BAD_INPUT, "it has layers 0 to %llu; lower --cascade-index",
                       count - 1);
    texture->layer_count = (int)count;
    return OB_OK;
}

bool ob_starts_with_layers(int rank, unsigned long long first, unsigned long long last)
{
    return rank == 4 || (rank == 3 && first <= OB_MAX_LAYERS && last >= OB_MIN_N &&
                         (first < OB_MIN_N || last > OB_MAX_CHANNELS));
}

void ob_texture_destroy(ob_texture *texture)
{
    for (int i = 0; i < texture->channel_count; i++)
        free(texture->channels[i].values);
    *texture = (ob_texture){0};
}
