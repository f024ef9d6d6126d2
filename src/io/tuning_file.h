/* The file that `tune` writes and `--tuning` reads (docs/guide/performance.md). */
#pragma once

#include "core/error.h"
#include "params/tuning.h"

#include <jansson.h>

typedef struct {
    int n;
    ob_precision precision;
    ob_storage storage;
    ob_shape shape;
    ob_fused_tuning tuning;
    ob_storage intermediate;
} ob_tuning_entry;

enum { OB_MAX_TUNINGS = 64 };

typedef struct {
    char device[256];
    int count;
    ob_tuning_entry entries[OB_MAX_TUNINGS];
} ob_tuning_file;

ob_status ob_tuning_file_read(const char *path, ob_tuning_file *file, ob_error *error);

/* New references, or NULL when out of memory. */
json_t *ob_tuning_file_to_json(const ob_tuning_file *file);
json_t *ob_tuning_entry_to_json(const ob_tuning_entry *entry);
