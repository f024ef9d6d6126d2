#include "io/picture.h"

#include "core/memory.h"

#include <stdlib.h>

ob_status ob_picture_create(int width, int height, ob_colour background, ob_picture *picture,
                            ob_error *error)
{
    *picture = (ob_picture){width, height, NULL};
    OB_TRY(OB_ALLOCATE(picture->pixels, (size_t)width * height, error));
    ob_picture_fill(picture, (ob_box){0, 0, width, height}, background);
    return OB_OK;
}

void ob_picture_destroy(ob_picture *picture)
{
    free(picture->pixels);
    *picture = (ob_picture){0};
}

void ob_picture_fill(ob_picture *picture, ob_box box, ob_colour colour)
{
    for (int y = box.y > 0 ? box.y : 0; y < box.y + box.height && y < picture->height; y++)
        for (int x = box.x > 0 ? box.x : 0; x < box.x + box.width && x < picture->width; x++)
            picture->pixels[(size_t)y * picture->width + x] = colour;
}
