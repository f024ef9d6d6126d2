#include "core/half.h"
#include "core/memory.h"
#include "io/atomic_file.h"
#include "io/texture/formats.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef union {
    uint32_t bits;
    float value;
} fp32;

typedef union {
    uint64_t bits;
    double value;
} fp64;

ob_pixel_rows ob_pixel_rows_of(ob_texture *texture, int count, bool is_big_endian)
{
    return (ob_pixel_rows){texture->channels + texture->channel_count - count, count, texture->n,
                           is_big_endian, texture->rows};
}

size_t ob_pixel_row_bytes(const ob_pixel_rows *rows)
{
    return (size_t)rows->n * rows->channel_count * ob_sample_bytes(rows->channels->type);
}

static double decode(const uint8_t *bytes, ob_sample_type type, bool is_big_endian)
{
    const int size = ob_sample_bytes(type);
    uint64_t bits = 0;
    for (int i = 0; i < size; i++)
        bits = bits << 8 | bytes[is_big_endian ? i : size - 1 - i];
    if (ob_sample_is_integer(type)) {
        const uint64_t sign = ob_sample_is_unsigned(type) ? 0 : UINT64_C(1) << (8 * size - 1);
        return bits & sign ? -(double)(sign - (bits ^ sign)) : (double)bits;
    }
    if (type == OB_SAMPLE_FP64)
        return (fp64){bits}.value;
    return type == OB_SAMPLE_FP32 ? (fp32){(uint32_t)bits}.value : ob_half_to_float((uint16_t)bits);
}

void ob_pixel_row_decode(const ob_pixel_rows *rows, int row, const uint8_t *bytes)
{
    const ob_sample_type type = rows->channels->type;
    for (int i = row * rows->n; i < (row + 1) * rows->n; i++)
        for (int c = 0; c < rows->channel_count; c++, bytes += ob_sample_bytes(type))
            rows->channels[c].values[i] = decode(bytes, type, rows->is_big_endian);
}

ob_status ob_pixel_rows_read(const ob_pixel_rows *rows, FILE *stream, long padding, ob_error *error)
{
    const size_t size = ob_pixel_row_bytes(rows);
    uint8_t *bytes = NULL;
    OB_TRY(OB_ALLOCATE(bytes, size, error));
    int row = 0;
    while (row < rows->count && fseek(stream, row ? padding : 0, SEEK_CUR) == 0 &&
           fread(bytes, size, 1, stream) == 1)
        ob_pixel_row_decode(rows, row++, bytes);
    const char *cause = feof(stream) ? "the file ends" : strerror(errno);
    free(bytes);
    if (row < rows->count)
        return OB_FAIL(error, OB_BAD_INPUT, "cannot read row %d: %s; export it again", row, cause);
    return OB_OK;
}

ob_status ob_pixel_rows_write(const char *path, const void *header, size_t header_size,
                              const ob_texture *texture, ob_error *error)
{
    ob_atomic_file *file = NULL;
    OB_TRY(ob_atomic_file_begin(path, &file, error));
    FILE *stream = ob_atomic_file_stream(file);
    fwrite(header, 1, header_size, stream);
    for (int i = 0; i < texture->n * texture->n; i++) {
        for (int c = 0; c < texture->channel_count; c++) {
            const fp32 number = {.value = (float)texture->channels[c].values[i]};
            for (int shift = 0; shift < 32; shift += 8)
                putc_unlocked((uint8_t)(number.bits >> shift), stream);
        }
    }
    return ob_atomic_file_commit(&file, error);
}
