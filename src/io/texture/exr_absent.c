/* EXR in a build without OpenEXR. */
#include "io/image.h"
#include "io/texture/formats.h"
#include "io/texture_write.h"

const bool ob_exr_is_available = false;

static ob_status refuse(ob_error *error)
{
    return OB_FAIL(error, OB_BAD_INPUT,
                   "this build has no EXR support; use npy or raw, or install OpenEXR 3.1 or later "
                   "and build with -Dexr=enabled");
}

ob_status ob_exr_read(const char *path, const ob_texture_request *request, ob_texture *texture,
                      ob_error *error)
{
    (void)request;
    (void)path;
    (void)texture;
    return refuse(error);
}

ob_status ob_exr_write(const char *path, const ob_texture *texture, ob_error *error)
{
    (void)path;
    (void)texture;
    return refuse(error);
}

ob_status ob_exr_write_image(const char *path, const ob_image *image, ob_format format,
                             ob_error *error)
{
    (void)path;
    (void)image;
    (void)format;
    return refuse(error);
}
