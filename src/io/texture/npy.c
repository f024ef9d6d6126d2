#include "io/texture/npy_header.h"
#include "io/texture_write.h"

static void transpose(double *values, int n)
{
    for (int y = 0; y < n; y++) {
        for (int x = 0; x < y; x++) {
            const double held = values[y * n + x];
            values[y * n + x] = values[x * n + y];
            values[x * n + y] = held;
        }
    }
}

/* In Fortran's order each entry of the last axis is a whole plane, stored by columns. */
static ob_status read_planes(const ob_pixel_rows *all, int parts, FILE *stream, ob_error *error)
{
    for (int c = 0; c < all->channel_count; c += parts) {
        const ob_pixel_rows plane = {all->channels + c, parts, all->n, all->is_big_endian};
        OB_TRY(ob_pixel_rows_read(&plane, stream, 0, error));
    }
    for (int c = 0; c < all->channel_count; c++)
        transpose(all->channels[c].values, all->n);
    return OB_OK;
}

ob_status ob_npy_read(FILE *stream, uint64_t size, ob_texture *texture, ob_error *error)
{
    ob_npy_header header;
    OB_TRY(ob_npy_header_read(stream, size, &header, error));
    if (header.rank < 2)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "it is a flat array; reshape it to (y, x) or (y, x, channel)");
    const unsigned long long count = header.shape[2] * header.parts;
    OB_TRY(ob_texture_add(texture, header.shape[0], header.shape[1], count, header.format, error));
    const ob_pixel_rows rows = ob_pixel_rows_of(texture, (int)count, header.is_big_endian);
    return header.is_fortran_order ? read_planes(&rows, header.parts, stream, error)
                                   : ob_pixel_rows_read(&rows, stream, 0, error);
}

ob_status ob_npy_write(const char *path, const ob_texture *texture, ob_error *error)
{
    /* The data starts at a multiple of 64 bytes. */
    enum { HEADER_BYTES = 128, TEXT_BYTES = HEADER_BYTES - 10 };
    char text[TEXT_BYTES], header[HEADER_BYTES + 1];
    snprintf(text, sizeof text, "{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %d, %d), }",
             texture->n, texture->n, texture->channel_count);
    snprintf(header, sizeof header, "%s%c%c%c%c%-*s\n", OB_NPY_MAGIC, 1, 0, TEXT_BYTES, 0,
             TEXT_BYTES - 1, text);
    return ob_pixel_rows_write(path, header, HEADER_BYTES, texture, error);
}
