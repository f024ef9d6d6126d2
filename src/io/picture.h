/* An 8-bit sRGB picture. Pixel (0, 0) is at the top left, and drawing is clipped to the edges. */
#pragma once

#include "core/error.h"

#include <stdint.h>

typedef struct {
    uint8_t red, green, blue;
} ob_colour;

typedef struct {
    int width, height;
    ob_colour *pixels; /* [y][x] */
} ob_picture;

typedef struct {
    int x, y, width, height;
} ob_box;

ob_status ob_picture_create(int width, int height, ob_colour background, ob_picture *picture,
                            ob_error *error);
void ob_picture_destroy(ob_picture *picture);

void ob_picture_fill(ob_picture *picture, ob_box box, ob_colour colour);
