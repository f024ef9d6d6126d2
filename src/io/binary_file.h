#pragma once

#include "core/error.h"

#include <stddef.h>

/* Reads a whole regular file. `*contents` starts NULL, and the caller frees it even after a
 * failure. */
ob_status ob_binary_file_read(const char *path, void **contents, size_t *bytes, ob_error *error);
