#include "io/png.h"

#include "io/atomic_file.h"
#include "io/extension.h"

#include <png.h>

_Static_assert(sizeof(ob_colour) == 3, "pixels are handed to libpng as they lie");

ob_status ob_png_write(const char *path, const ob_picture *picture, ob_error *error)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = picture->width,
        .height = picture->height,
        .format = PNG_FORMAT_RGB,
    };
    ob_atomic_file *file = NULL;
    OB_TRY(ob_extension_check(path, OB_FILE_PNG, error));
    OB_TRY(ob_atomic_file_begin(path, &file, error));
    if (png_image_write_to_stdio(&image, ob_atomic_file_stream(file), 0, picture->pixels, 0, NULL))
        return ob_atomic_file_commit(&file, error);
    ob_atomic_file_discard(&file);
    return OB_FAIL(error, OB_WRITE_FAILED,
                   "cannot write %s: %s; free some space or choose another path", path,
                   image.message);
}
