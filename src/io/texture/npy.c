#include "io/texture/npy_header.h"
#include "io/texture_write.h"

/* In Fortran's order the layer varies fastest, then the row, the column and the channel. */
static ob_status read_by_columns(const ob_pixel_rows *all, int parts, int layer, int layers,
                                 FILE *stream, ob_error *error)
{
    const size_t size = ob_sample_bytes(all->channels->type);
    for (int c = 0; c < all->channel_count; c += parts)
        for (int i = 0; i < all->n * all->count; i++) {
            uint8_t bytes[OB_MAX_LAYERS * 2 * sizeof(double)];
            if (fread(bytes, size * parts, layers, stream) != (size_t)layers)
                return OB_FAIL(error, OB_BAD_INPUT, "its data cannot be read; save it again");
            const ob_pixel_rows pixel = {all->channels + c, parts, 1, all->is_big_endian, 1};
            ob_pixel_row_decode(&pixel, i % all->count * all->n + i / all->count,
                                bytes + layer * parts * size);
        }
    return OB_OK;
}

ob_status ob_npy_read(FILE *stream, uint64_t size, const ob_texture_request *request,
                      ob_texture *texture, ob_error *error)
{
    ob_npy_header header;
    OB_TRY(ob_npy_header_read(stream, size, &header, error));
    if (header.rank < 2)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "it is a flat array; reshape it to (y, x) or (y, x, channel)");
    const bool is_array = ob_starts_with_layers(header.rank, header.shape[0], header.shape[2]);
    const unsigned long long *shape = header.shape + is_array, count = shape[2] * header.parts;
    const unsigned long long layers = is_array ? header.shape[0] : 1;
    int layer;
    OB_TRY(ob_texture_choose_layer(texture, request, layers, &layer, error));
    OB_TRY(ob_texture_add(texture, shape[0], shape[1], count, header.type, error));
    const ob_pixel_rows rows = ob_pixel_rows_of(texture, (int)count, header.is_big_endian);
    if (header.is_fortran_order)
        return read_by_columns(&rows, header.parts, layer, (int)layers, stream, error);
    fseek(stream, (long)(ob_pixel_row_bytes(&rows) * rows.count * layer), SEEK_CUR);
    return ob_pixel_rows_read(&rows, stream, 0, error);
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
