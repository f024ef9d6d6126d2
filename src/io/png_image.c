/* 16-bit PNG. libpng's simple interface wants the whole image, so this takes the long one. */
#include "core/memory.h"
#include "io/atomic_file.h"
#include "io/image.h"

#include <math.h>
#include <png.h>
#include <stdint.h>
#include <stdlib.h>

/* The low bytes are noise, on which the higher levels take long and gain little. */
enum { COMPRESSION_LEVEL = 2 };

typedef struct {
    const char *path;
    const ob_image *image;
    float *pixels;
    png_byte *bytes;
    ob_error *error;
} writer;

static void fail(png_struct *png, const char *message)
{
    const writer *out = png_get_error_ptr(png);
    ob_error_set(out->error, "cannot write %s: %s; free some space or choose another path",
                 out->path, message);
    png_longjmp(png, 1);
}

static ob_status write_rows(const writer *out, png_struct *png, png_info *info)
{
    const ob_image *image = out->image;
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_set_IHDR(png, info, image->width, image->height, 16,
                 image->channel_count == 1 ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    for (int y = 0; y < image->height; y++) {
        OB_TRY(image->read_row(image->context, y, out->pixels, out->error));
        for (size_t i = 0; i < (size_t)image->width * image->channel_count; i++)
            png_save_uint_16(out->bytes + 2 * i,
                             (unsigned)lrint(UINT16_MAX * fmin(fmax(out->pixels[i], 0), 1)));
        png_write_row(png, out->bytes);
    }
    png_write_end(png, NULL);
    return OB_OK;
}

static ob_status write_guarded(const writer *out, png_struct *png, png_info *info, FILE *stream)
{
    if (setjmp(png_jmpbuf(png)))
        return OB_WRITE_FAILED;
    png_init_io(png, stream);
    return write_rows(out, png, info);
}

ob_status ob_png_write_image(const char *path, const ob_image *image, ob_error *error)
{
    const size_t count = (size_t)image->width * image->channel_count;
    writer out = {path, image, ob_calloc(count, sizeof(float), error),
                  ob_calloc(count, sizeof(uint16_t), error), error};
    png_struct *png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &out, fail, NULL);
    png_info *info = png_create_info_struct(png);
    ob_atomic_file *file = NULL;
    ob_status status = out.pixels && out.bytes && info
                           ? ob_atomic_file_begin(path, &file, error)
                           : OB_FAIL(error, OB_NO_MEMORY, "out of host memory");
    if (status == OB_OK)
        status = write_guarded(&out, png, info, ob_atomic_file_stream(file));
    if (status == OB_OK)
        status = ob_atomic_file_commit(&file, error);
    ob_atomic_file_discard(&file);
    png_destroy_write_struct(&png, &info);
    free(out.pixels);
    free(out.bytes);
    return status;
}
