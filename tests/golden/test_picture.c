#include "io/png.h"
#include "picture/map.h"
#include "support/test.h"

#include <png.h>
#include <stdlib.h>
#include <unistd.h>

static const ob_colour white = {255, 255, 255};

static int brightness(ob_colour colour)
{
    return 2 * colour.red + 7 * colour.green + colour.blue;
}

TEST(maps_keep_their_order_and_mark_what_is_not_finite)
{
    const ob_colour_scale rising = {OB_MAP_SEQUENTIAL, 0, 20}, even = {OB_MAP_DIVERGING, -20, 20};
    for (int i = 0; i < 20; i++) {
        ck_assert(brightness(ob_colour_of(&rising, i)) < brightness(ob_colour_of(&rising, i + 1)));
        ck_assert(brightness(ob_colour_of(&even, i)) > brightness(ob_colour_of(&even, i + 1)));
        ck_assert(brightness(ob_colour_of(&even, -i)) > brightness(ob_colour_of(&even, -i - 1)));
    }
    ck_assert_int_eq(ob_colour_of(&rising, 1e300).red, ob_colour_of(&rising, 20).red);
    ck_assert_int_eq(ob_colour_of(&even, NAN).green, 0);
    ck_assert_int_eq(ob_colour_of(&(ob_colour_scale){OB_MAP_DIVERGING, 1, 1}, 1).green,
                     ob_colour_of(&even, 0).green);
}

TEST(a_label_is_clipped_to_the_picture)
{
    ob_error error;
    ob_picture picture;
    ASSERT_OK(ob_picture_create(6, 10, white, &picture, &error));
    ob_picture_label(&picture, -OB_LABEL_ADVANCE, 0, "8l\xff");
    for (int i = 0; i < 60; i++)
        ck_assert_int_eq(picture.pixels[i].red, i % 6 < 2 || i / 6 >= 8 ? 0 : 255);
    ob_picture_destroy(&picture);
}

TEST(a_png_has_north_at_the_top)
{
    ob_error error;
    ob_picture picture;
    const ob_colour_scale scale = {OB_MAP_DIVERGING, -1, 1};
    ASSERT_OK(ob_picture_create(4, 3, white, &picture, &error));
    ob_picture_map(&picture, (ob_box){0, 0, 4, 2}, (double[]){-1, 0, 0, 1}, 2, 2, &scale);
    ob_picture_scale_bar(&picture, 0, 2, 4, &scale, "m");
    char path[] = "picture-XXXXXX";
    close(mkstemp(path));
    ASSERT_OK(ob_png_write(path, &picture, &error));
    ob_picture_destroy(&picture);
    ob_colour read[3][4];
    png_image image = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_file(&image, path) && image.format == PNG_FORMAT_RGB);
    ck_assert(png_image_finish_read(&image, NULL, read, 0, NULL));
    unlink(path);
    ck_assert(read[0][3].red > 2 * read[0][3].blue && read[1][0].blue > 2 * read[1][0].red);
    ck_assert(read[2][3].red > 2 * read[2][3].blue && read[2][0].blue > 2 * read[2][0].red);
}
