#pragma once

#include "core/error.h"

/* Reads up to 256 MiB of plain or gzipped text. `*text` starts NULL, and the caller frees it even
 * after a failure. */
ob_status ob_text_file_read(const char *path, char **text, ob_error *error);

/* Text copied from a web page has spaces that do not break, are thin or have no width. */
void ob_text_blank_typeset_spaces(char *text);
