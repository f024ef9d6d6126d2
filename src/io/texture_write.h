/* Square textures as float32 files of shape (y, x, channel). A file appears whole or not at all. */
#pragma once

#include "io/texture.h"

ob_status ob_npy_write(const char *path, const ob_texture *texture, ob_error *error);

/* Little-endian, without padding. */
ob_status ob_raw_write(const char *path, const ob_texture *texture, ob_error *error);

/* False in a build without OpenEXR, which refuses to read or write that format. */
extern const bool ob_exr_is_available;

/* Up to four channels, as R, G, B and A. */
ob_status ob_exr_write(const char *path, const ob_texture *texture, ob_error *error);
