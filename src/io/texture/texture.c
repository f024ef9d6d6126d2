#include "io/texture.h"

#include "core/memory.h"
#include "params/params.h"

#include <stdlib.h>

const char *const ob_format_names[] = {"fp16", "fp32", "fp64", NULL};

ob_status ob_texture_add(ob_texture *texture, unsigned long long rows, unsigned long long columns,
                         unsigned long long count, ob_format format, ob_error *error)
{
    if (rows != columns || rows < OB_MIN_N || rows > OB_MAX_N)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "it has %llu rows of %llu samples; give one square tile of %d to %d a side, "
                       "with any channels as the last axis",
                       rows, columns, OB_MIN_N, OB_MAX_N);
    if (texture->channel_count > 0 && (int)rows != texture->n)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "it has %llu samples a side, and the file before it %d; join textures of "
                       "one size",
                       rows, texture->n);
    const unsigned room = OB_MAX_CHANNELS - texture->channel_count;
    if (count < 1 || count > room)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "it has %llu channels, and there is room for %u; give 1 to %d in all", count,
                       room, OB_MAX_CHANNELS);
    OB_TRY(ob_host_require(count * rows * columns * sizeof(double), error));
    texture->n = (int)rows;
    for (unsigned i = 0; i < count; i++) {
        ob_channel *channel = &texture->channels[texture->channel_count];
        *channel = (ob_channel){.format = format};
        OB_TRY(OB_ALLOCATE(channel->values, rows * columns, error));
        texture->channel_count++;
    }
    return OB_OK;
}

void ob_texture_destroy(ob_texture *texture)
{
    for (int i = 0; i < texture->channel_count; i++)
        free(texture->channels[i].values);
    *texture = (ob_texture){0};
}
