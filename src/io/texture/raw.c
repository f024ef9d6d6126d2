/* What a read-back buffer holds: rows of pixels, padded to a pitch. */
#include "io/texture/formats.h"
#include "io/texture_write.h"

#include <inttypes.h>

static ob_status wrong_size(uint64_t size, uint64_t pitch, const ob_texture_request *request,
                            ob_error *error)
{
    const uint64_t n = request->raw_n, channel_row = n * ob_format_bytes(request->raw_format);
    const uint64_t held = size % n == 0 ? size / n : 0;
    char guess[128] = "";
    if (held > 0 && held % channel_row == 0 && held / channel_row <= 4)
        snprintf(guess, sizeof guess, "; its size suits --channels with %" PRIu64 " to a file",
                 held / channel_row);
    else if (held >= channel_row * request->raw_channels)
        snprintf(guess, sizeof guess, "; its size suits --row-pitch %" PRIu64, held);
    return OB_FAIL(error, OB_BAD_INPUT,
                   "it has %" PRIu64 " bytes, but %d rows of %d %s channels at a pitch of %" PRIu64
                   " take %" PRIu64 ". It is truncated, or --raw, --n, --channels or --row-pitch "
                   "is wrong%s",
                   size, request->raw_n, request->raw_channels,
                   ob_format_names[request->raw_format], pitch, pitch * n, guess);
}

ob_status ob_raw_read(FILE *stream, uint64_t size, const ob_texture_request *request,
                      ob_texture *texture, ob_error *error)
{
    if (request->raw_n < 1)
        return OB_FAIL(error, OB_BAD_INPUT, "a raw file does not say its size; give --n");
    const uint64_t n = request->raw_n;
    const uint64_t row = n * request->raw_channels * ob_format_bytes(request->raw_format);
    const uint64_t pitch = request->raw_row_pitch > 0 ? (uint64_t)request->raw_row_pitch : row;
    if (pitch < row)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "--row-pitch %" PRIu64 " is less than the %" PRIu64
                       " bytes of one row; give it in bytes",
                       pitch, row);
    /* WebGPU and Direct3D leave the last row unpadded. */
    if (size != pitch * n && size != pitch * (n - 1) + row)
        return wrong_size(size, pitch, request, error);
    OB_TRY(ob_texture_add(texture, n, n, request->raw_channels, request->raw_format, error));
    const ob_pixel_rows rows = ob_pixel_rows_of(texture, request->raw_channels, false);
    return ob_pixel_rows_read(&rows, stream, (long)(pitch - row), error);
}

ob_status ob_raw_write(const char *path, const ob_texture *texture, ob_error *error)
{
    return ob_pixel_rows_write(path, "", 0, texture, error);
}
