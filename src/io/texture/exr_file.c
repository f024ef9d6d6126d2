#include "io/texture/exr_file.h"

#include "io/texture_write.h"
#include "params/params.h"

const bool ob_exr_is_available = true;

/* The library may hold its lock here, so the context cannot be asked for user data. */
static _Thread_local ob_error *first_cause;

static void note_cause(exr_const_context_t context, exr_result_t code, const char *message)
{
    (void)context;
    (void)code;
    if (!first_cause->message[0])
        ob_error_set(first_cause, "%s", message);
}

exr_context_initializer_t ob_exr_settings(ob_error *cause)
{
    first_cause = cause;
    cause->message[0] = '\0';
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.error_handler_fn = note_cause;
    settings.max_image_width = settings.max_image_height = OB_MAX_N + 1;
    settings.max_tile_width = settings.max_tile_height = OB_MAX_N;
    return settings;
}

float *ob_exr_bind(exr_coding_channel_info_t *channel, float *floats, int index)
{
    channel->user_data_type = EXR_PIXEL_FLOAT;
    channel->user_bytes_per_element = sizeof(float);
    channel->user_pixel_stride = sizeof(float);
    channel->user_line_stride = channel->width * (int)sizeof(float);
    float *plane = floats + (size_t)index * channel->width * channel->height;
    channel->decode_to_ptr = (uint8_t *)plane;
    return plane;
}
