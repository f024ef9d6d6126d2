/* Short lines of text. Letters are drawn as capitals, and what the font lacks as a question mark.
 */
#pragma once

#include "io/picture.h"

/* Pixels to a character, spacing included. */
enum { OB_LABEL_ADVANCE = 8, OB_LABEL_HEIGHT = 12 };

/* In black, with its top left corner at (x, y). */
void ob_picture_label(ob_picture *picture, int x, int y, const char *text);
