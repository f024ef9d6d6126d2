/* JSON files, and values that Jansson alone would refuse. Each result is a new reference. */
#pragma once

#include "core/error.h"

#include <jansson.h>

ob_status ob_json_load(const char *path, json_t **root, ob_error *error);

/* null unless the value is finite. */
json_t *ob_json_number(double value);

/* null for NULL. In a text that is not UTF-8, such as some paths, bytes above 127 become \xNN. */
json_t *ob_json_text(const char *text);
