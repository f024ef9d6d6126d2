/* Small jobs on users' text. */
#pragma once

#include "core/error.h"

#include <stddef.h>

/* Cuts white space from both ends, in place. */
char *ob_text_trim(char *text);

/* Calls `take` with each trimmed item between separators; with the whole text if `separators` is
 * empty. An empty item is an error. */
typedef ob_status ob_item_taker(char *item, void *context, ob_error *error);
ob_status ob_text_split(const char *text, const char *separators, ob_item_taker *take,
                        void *context, ob_error *error);

/* Finds the known name nearest to a mistyped one: set `word`, then offer every name. */
typedef struct {
    const char *word;
    const char *nearest; /* NULL while nothing is near */
    size_t distance;
} ob_suggestion;

void ob_suggestion_offer(ob_suggestion *suggestion, const char *name);
