/* Images that are written a row at a time, so that none need be held whole. A file appears whole or
 * not at all. */
#ifndef OB_IO_IMAGE_H
#define OB_IO_IMAGE_H

#include "core/error.h"
#include "norms/norms.h"

enum { OB_MAX_IMAGE_SIDE = 16384 };

typedef struct {
    int width, height, channel_count;
    /* Is asked once for each row, from the file's first on, and fills in [x][channel]. */
    ob_status (*read_row)(void *context, int y, float *pixels, ob_error *error);
    void *context;
} ob_image;

/* Up to four channels, as R, G, B and A, in fp16 or fp32. */
ob_status ob_exr_write_image(const char *path, const ob_image *image, ob_format format,
                             ob_error *error);

/* Grey or RGB. Values from 0 to 1 become 16 bits, with no gamma. */
ob_status ob_png_write_image(const char *path, const ob_image *image, ob_error *error);

#endif
