/* What a file's name says of its format. */
#pragma once

#include "core/error.h"

typedef enum { OB_FILE_HDF5, OB_FILE_JSON, OB_FILE_CSV, OB_FILE_XML, OB_FILE_PNG } ob_file_format;

/* Refuses to write `format` under the extension of another. One that names no format will do. */
ob_status ob_extension_check(const char *path, ob_file_format format, ob_error *error);
