#include "core/text.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NAME = 40 };

char *ob_text_trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        text[--length] = '\0';
    return text;
}

ob_status ob_text_split(const char *text, const char *separators, ob_item_taker *take,
                        void *context, ob_error *error)
{
    char *copy = strdup(text);
    if (!copy)
        return OB_FAIL(error, OB_NO_MEMORY, "out of host memory");
    ob_status status = OB_OK;
    for (char *rest = copy; rest && status == OB_OK;) {
        char *item = ob_text_trim(strsep(&rest, separators));
        status = *item ? take(item, context, error)
                       : OB_FAIL(error, OB_BAD_INPUT, "a value is missing in '%.80s'", text);
    }
    free(copy);
    return status;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Edit distance, in which a swap of neighbours counts once. */
static size_t edit_distance(const char *a, size_t rows, const char *b, size_t columns)
{
    size_t cost[MAX_NAME + 1][MAX_NAME + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            cost[i][j] = i + j;
            if (i > 0 && j > 0)
                cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                                   cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

void ob_suggestion_offer(ob_suggestion *suggestion, const char *name)
{
    const size_t typed = strnlen(suggestion->word, MAX_NAME), known = strnlen(name, MAX_NAME);
    const size_t distance = edit_distance(suggestion->word, typed, name, known);
    const size_t shared = least(typed, known);
    const bool is_near = distance <= (typed + 2) / 3 ||
                         (shared >= 3 && strncasecmp(suggestion->word, name, shared) == 0);
    if (is_near && (!suggestion->nearest || distance < suggestion->distance)) {
        suggestion->nearest = name;
        suggestion->distance = distance;
    }
}
