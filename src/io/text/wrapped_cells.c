#include "io/text/wrapped_cells.h"

#include "core/memory.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATORS ",;|\t"
#define BYTE_ORDER_MARK_END "\xBF"

enum { LONGEST_CELL = 1024 };

/* The quote that closes the cell, or NULL. Two stray quotes must not swallow the rows between them,
 * so a cell that holds a separator with a number after it counts as none. */
static const char *find_closing_quote(const char *opening)
{
    for (const char *c = opening + 1; *c && c < opening + LONGEST_CELL; c++) {
        if (*c == '"' && c[1] != '"')
            return strchr(SEPARATORS "\r\n", c[1]) ? c : NULL;
        if (strchr(SEPARATORS, *c) && isdigit((unsigned char)c[1 + strspn(c + 1, " -.")]))
            return NULL;
        c += *c == '"';
    }
    return NULL;
}

ob_status ob_text_join_wrapped_cells(char **text, ob_error *error)
{
    if (!strchr(*text, '"'))
        return OB_OK;
    char *joined = NULL;
    OB_TRY(OB_ALLOCATE(joined, 2 * strlen(*text) + 1, error));
    char *out = joined;
    const char *cell_end = *text;
    size_t owed = 0; /* line ends */
    for (const char *c = *text; *c; c++) {
        if (*c == '"' && (c == *text ||
                          (c > cell_end && strchr(SEPARATORS "\r\n" BYTE_ORDER_MARK_END, c[-1])))) {
            const char *closing = find_closing_quote(c);
            cell_end = closing ? closing : cell_end;
        }
        const bool is_break = *c == '\r' || *c == '\n',
                   ends_line = is_break && !(*c == '\r' && c[1] == '\n');
        if (c < cell_end && is_break) {
            owed += ends_line;
            *out++ = ' ';
            continue;
        }
        *out++ = *c;
        for (; ends_line && owed > 0; owed--)
            *out++ = *c;
    }
    free(*text);
    *text = joined;
    return OB_OK;
}
