/* What a read-back buffer holds: rows of pixels, padded to a pitch. */
#include "io/texture/formats.h"
#include "io/texture_write.h"

#include <inttypes.h>

/* WebGPU and Direct3D pad rows to a multiple of this. */
enum { USUAL_ALIGNMENT = 256 };

static uint64_t rows_of(const ob_texture_request *request)
{
    return request->raw_rows ? request->raw_rows : request->raw_n;
}

static ob_status wrong_size(uint64_t size, uint64_t pitch, uint64_t layers,
                            const ob_texture_request *request, ob_error *error)
{
    const uint64_t rows = rows_of(request), held = size % rows == 0 ? size / rows : 0;
    const uint64_t channel_row = (uint64_t)request->raw_n * ob_sample_bytes(request->raw_type);
    const uint64_t row = channel_row * request->raw_channels;
    char channels[64] = "", padding[64] = "", array[160] = "";
    if (held > 0 && held % channel_row == 0 && held / channel_row <= 4)
        snprintf(channels, sizeof channels,
                 "; its size suits --channels with %" PRIu64 " to a file", held / channel_row);
    else if (held >= row && (!layers || (held == USUAL_ALIGNMENT && row < held)))
        snprintf(padding, sizeof padding, "; its size suits --row-pitch %" PRIu64, held);
    if (layers)
        snprintf(array, sizeof array,
                 "; its size suits %" PRIu64 " layers, for which give --tile-size or --golden a "
                 "cascade each, or pick one with --cascade-index",
                 layers);
    return OB_FAIL(error, OB_BAD_INPUT,
                   "it has %" PRIu64 " bytes, but %" PRIu64
                   " rows of %d %s channels at a pitch of %" PRIu64 " take %" PRIu64 "%s%s%s%s",
                   size, rows, request->raw_channels, ob_sample_type_names[request->raw_type],
                   pitch, pitch * rows,
                   layers ? ""
                          : ". It is truncated, or --raw, --n, --channels or --row-pitch is wrong",
                   array, channels, padding);
}

ob_status ob_raw_read(FILE *stream, uint64_t size, const ob_texture_request *request,
                      ob_texture *texture, ob_error *error)
{
    if (request->raw_n < 1)
        return OB_FAIL(error, OB_BAD_INPUT, "a raw file does not say its size; give --n");
    const uint64_t n = request->raw_n;
    const uint64_t row = n * request->raw_channels * ob_sample_bytes(request->raw_type);
    const uint64_t pitch = request->raw_row_pitch > 0 ? (uint64_t)request->raw_row_pitch : row;
    if (pitch < row)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--row-pitch %" PRIu64 " is less than the %" PRIu64
                       " bytes of one row; give it in bytes",
                       pitch, row);
    /* WebGPU and Direct3D leave the last row unpadded. */
    const uint64_t image = pitch * rows_of(request),
                   padded = size % image ? size + pitch - row : size;
    const uint64_t layers =
        padded % image == 0 && padded / image <= OB_MAX_LAYERS ? padded / image : 0;
    if (layers == 0 ||
        (layers > 1 && request->layers != OB_ANY_LAYERS && request->layers != (int)layers))
        return wrong_size(size, pitch, layers, request, error);
    int layer;
    OB_TRY(ob_texture_choose_layer(texture, request, layers, &layer, error));
    OB_TRY(ob_texture_add(texture, rows_of(request), n, request->raw_channels, request->raw_type,
                          error));
    const ob_pixel_rows rows = ob_pixel_rows_of(texture, request->raw_channels, false);
    fseek(stream, (long)(layer * image), SEEK_SET);
    return ob_pixel_rows_read(&rows, stream, (long)(pitch - row), error);
}

ob_status ob_raw_write(const char *path, const ob_texture *texture, ob_error *error)
{
    return ob_pixel_rows_write(path, "", 0, texture, error);
}
