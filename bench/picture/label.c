#include "picture/label.h"

#include <ctype.h>
#include <limits.h>

enum { COLUMNS = 3, ROWS = 5, DOT = 2 };

/* An octal digit is a row of three dots; the top row comes first. */
// clang-format off
static const uint16_t glyphs[UCHAR_MAX + 1] = {
    ['0'] = 075557, ['1'] = 026227, ['2'] = 071747, ['3'] = 071317, ['4'] = 055711,
    ['5'] = 074717, ['6'] = 074757, ['7'] = 071122, ['8'] = 075757, ['9'] = 075717,
    ['A'] = 025755, ['B'] = 065656, ['C'] = 034443, ['D'] = 065556, ['E'] = 074647,
    ['F'] = 074644, ['G'] = 034553, ['H'] = 055755, ['I'] = 072227, ['J'] = 011152,
    ['K'] = 055655, ['L'] = 044447, ['M'] = 057755, ['N'] = 065555, ['O'] = 025552,
    ['P'] = 065644, ['Q'] = 025563, ['R'] = 065655, ['S'] = 034216, ['T'] = 072222,
    ['U'] = 055557, ['V'] = 055552, ['W'] = 055775, ['X'] = 055255, ['Y'] = 055222,
    ['Z'] = 071247, ['.'] = 000002, [','] = 000024, [':'] = 002020, ['-'] = 000700,
    ['+'] = 002720, ['='] = 007070, ['_'] = 000007, ['/'] = 011244, ['('] = 012221,
    [')'] = 042224, ['%'] = 051245, ['^'] = 025000, ['|'] = 022222, ['?'] = 061202,
};
// clang-format on

void ob_picture_label(ob_picture *picture, int x, int y, const char *text)
{
    for (; *text && x < picture->width; text++, x += OB_LABEL_ADVANCE) {
        const int letter = toupper((unsigned char)*text);
        const unsigned glyph = glyphs[letter] || letter == ' ' ? glyphs[letter] : glyphs['?'];
        for (int i = 0; i < COLUMNS * ROWS; i++) {
            const ob_box dot = {x + i % COLUMNS * DOT, y + i / COLUMNS * DOT, DOT, DOT};
            if (glyph >> (COLUMNS * ROWS - 1 - i) & 1)
                ob_picture_fill(picture, dot, (ob_colour){0, 0, 0});
        }
    }
}
