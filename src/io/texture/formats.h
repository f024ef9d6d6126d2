/* One reader a format. Each appends channels to the texture, and leaves it to the caller to name
 * the file in a message, unless it says otherwise. */
#pragma once

#include "io/texture.h"

#include <stdint.h>
#include <stdio.h>

#define OB_NPY_MAGIC "\x93NUMPY"
#define OB_PNG_MAGIC "\x89PNG"
#define OB_EXR_MAGIC "\x76\x2f\x31\x01"

/* A stream stands at its start, and has `size` bytes. */
ob_status ob_npy_read(FILE *stream, uint64_t size, const ob_texture_request *request,
                      ob_texture *texture, ob_error *error);
ob_status ob_raw_read(FILE *stream, uint64_t size, const ob_texture_request *request,
                      ob_texture *texture, ob_error *error);
ob_status ob_png_read(FILE *stream, ob_texture *texture, ob_error *error);
ob_status ob_exr_read(const char *path, const ob_texture_request *request, ob_texture *texture,
                      ob_error *error);

/* A whole dump if `dataset` is NULL. Its messages name the file. */
ob_status ob_hdf5_read(const char *path, const char *dataset, const ob_texture_request *request,
                       ob_texture *texture, ob_error *error);

/* Which of a file's `count` layers the request asks for. */
ob_status ob_texture_choose_layer(ob_texture *texture, const ob_texture_request *request,
                                  unsigned long long count, int *layer, ob_error *error);

/* Whether an array with these first and last axes is (layer, y, x) or (layer, y, x, channel). */
bool ob_starts_with_layers(int rank, unsigned long long first, unsigned long long last);

/* Rows of pixels that belong to consecutive channels. */
typedef struct {
    ob_channel *channels;
    int channel_count, n;
    bool is_big_endian;
    int count; /* of rows */
} ob_pixel_rows;

/* The last `count` channels of a texture. */
ob_pixel_rows ob_pixel_rows_of(ob_texture *texture, int count, bool is_big_endian);

size_t ob_pixel_row_bytes(const ob_pixel_rows *rows);
void ob_pixel_row_decode(const ob_pixel_rows *rows, int row, const uint8_t *bytes);

/* All the rows, each but the last followed by `padding` bytes. */
ob_status ob_pixel_rows_read(const ob_pixel_rows *rows, FILE *stream, long padding,
                             ob_error *error);

/* A file of `header`, then all channels as interleaved little-endian float32. */
ob_status ob_pixel_rows_write(const char *path, const void *header, size_t header_size,
                              const ob_texture *texture, ob_error *error);
