/* A spreadsheet saves a cell that holds a line break in quotes, over several lines. */
#pragma once

#include "core/error.h"

/* Puts each such row on its first line. Empty lines follow, so that the others keep their numbers.
 * It may replace `*text`, which is for free(). */
ob_status ob_text_join_wrapped_cells(char **text, ob_error *error);
