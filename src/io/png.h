#pragma once

#include "io/picture.h"

/* 8-bit sRGB. The file appears whole or not at all. */
ob_status ob_png_write(const char *path, const ob_picture *picture, ob_error *error);
