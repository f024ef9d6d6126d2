#include "picture/map.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { KNOTS = 5, BAR_HEIGHT = 9 };

/* Lightness changes one way from each end to the middle, or from end to end. */
static const ob_colour knots[][KNOTS] = {
    [OB_MAP_DIVERGING] =
        {{20, 55, 120}, {95, 155, 205}, {248, 248, 248}, {225, 130, 95}, {125, 20, 30}},
    [OB_MAP_SEQUENTIAL] =
        {{15, 15, 50}, {40, 75, 135}, {35, 140, 145}, {125, 200, 110}, {252, 240, 150}},
};

static uint8_t mix(uint8_t from, uint8_t to, double share)
{
    return (uint8_t)lround(from + (to - from) * share);
}

static ob_colour colour_at(ob_colour_map map, double share)
{
    const double place = fmin(fmax(share, 0), 1) * (KNOTS - 1);
    const int knot = (int)fmin(place, KNOTS - 2);
    const ob_colour from = knots[map][knot], to = knots[map][knot + 1];
    return (ob_colour){mix(from.red, to.red, place - knot), mix(from.green, to.green, place - knot),
                       mix(from.blue, to.blue, place - knot)};
}

ob_colour ob_colour_of(const ob_colour_scale *scale, double value)
{
    if (!isfinite(value))
        return (ob_colour){255, 0, 255};
    const double share = (value - scale->low) / (scale->high - scale->low);
    /* A flat field has a scale without width, whose one value is the map's rest. */
    const double rest = scale->map == OB_MAP_DIVERGING ? 0.5 : 0;
    return colour_at(scale->map, isnan(share) ? rest : share);
}

void ob_picture_map(ob_picture *picture, ob_box box, const double *values, int rows, int columns,
                    const ob_colour_scale *scale)
{
    for (int y = 0; y < box.height; y++) {
        const size_t row = (size_t)((box.height - y - 0.5) * rows / box.height);
        for (int x = 0; x < box.width; x++) {
            const size_t column = (size_t)((x + 0.5) * columns / box.width);
            ob_picture_fill(picture, (ob_box){box.x + x, box.y + y, 1, 1},
                            ob_colour_of(scale, values[row * columns + column]));
        }
    }
}

void ob_picture_scale_bar(ob_picture *picture, int x, int y, int width,
                          const ob_colour_scale *scale, const char *units)
{
    for (int i = 0; i < width; i++)
        ob_picture_fill(picture, (ob_box){x + i, y, 1, BAR_HEIGHT},
                        colour_at(scale->map, (i + 0.5) / width));
    /* The ends of a calm sea's Jacobian differ only in late digits. */
    const double size = fmax(fabs(scale->low), fabs(scale->high));
    const int digits = (int)fmin(fmax(3 + log10(size / (scale->high - scale->low)), 3), 9);
    const int top = y + OB_SCALE_BAR_HEIGHT - OB_LABEL_HEIGHT;
    char text[64];
    snprintf(text, sizeof text, "%.*g", digits, scale->low);
    ob_picture_label(picture, x, top, text);
    snprintf(text, sizeof text, "%.*g%s%s", digits, scale->high, *units ? " " : "", units);
    ob_picture_label(picture, x + width - (int)strlen(text) * OB_LABEL_ADVANCE, top, text);
}
