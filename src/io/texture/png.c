/* The integers of a PNG image, as stored: a gamma or a colour profile is not applied. */
#include "core/memory.h"
#include "io/texture/formats.h"
#include "params/params.h"

#include <png.h>

static void fail(png_structp png, png_const_charp message)
{
    ob_error_set(png_get_error_ptr(png),
                 "the PNG image is truncated, damaged or too large (%s); export it again", message);
    png_longjmp(png, 1);
}

static void ignore(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static ob_status read_image(png_structp png, png_infop info, ob_texture *texture, ob_error *error)
{
    if (setjmp(png_jmpbuf(png)))
        return OB_BAD_INPUT;
    png_set_user_limits(png, OB_MAX_N + 1, OB_MAX_N + 1);
    png_read_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    const int bits = png_get_bit_depth(png, info), count = png_get_channels(png, info);
    if (bits < 8 || png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "it has a palette or under 8 bits; save 8 or 16-bit grey, RGB or RGBA");
    OB_TRY(ob_texture_add(texture, png_get_image_height(png, info), png_get_image_width(png, info),
                          count, bits == 8 ? OB_SAMPLE_UINT8 : OB_SAMPLE_UINT16, error));
    const ob_pixel_rows rows = ob_pixel_rows_of(texture, count, true);
    for (int row = 0; row < rows.count; row++)
        ob_pixel_row_decode(&rows, row, png_get_rows(png, info)[row]);
    return OB_OK;
}

ob_status ob_png_read(FILE *stream, ob_texture *texture, ob_error *error)
{
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, fail, ignore);
    png_infop info = png_create_info_struct(png);
    if (info)
        png_init_io(png, stream);
    const ob_status status = info ? read_image(png, info, texture, error)
                                  : OB_FAIL(error, OB_NO_MEMORY, "out of host memory");
    png_destroy_read_struct(&png, &info, NULL);
    return status;
}
