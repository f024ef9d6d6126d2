/* Numbers as colours. */
#pragma once

#include "picture/label.h"

typedef enum {
    OB_MAP_DIVERGING,  /* blue, white in the middle, red */
    OB_MAP_SEQUENTIAL, /* dark to light */
} ob_colour_map;

typedef struct {
    ob_colour_map map;
    double low, high; /* values beyond take the end's colour */
} ob_colour_scale;

/* Magenta, which neither map holds, if the value is not finite. */
ob_colour ob_colour_of(const ob_colour_scale *scale, double value);

/* Stretches rows x columns values over the box, with row 0 at the bottom, so that north is up. A
 * pixel shows its nearest sample. */
void ob_picture_map(ob_picture *picture, ob_box box, const double *values, int rows, int columns,
                    const ob_colour_scale *scale);

enum { OB_SCALE_BAR_HEIGHT = 12 + OB_LABEL_HEIGHT };

/* The scale's colours from left to right, above its two ends and the units, which may be "". */
void ob_picture_scale_bar(ob_picture *picture, int x, int y, int width,
                          const ob_colour_scale *scale, const char *units);
