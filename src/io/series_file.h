/* A record of the surface level against time, as text: docs/guide/shore.md. */
#pragma once

#include "core/error.h"

typedef struct {
    int count;
    double *times, *levels; /* s, increasing, and m */
} ob_level_series;

/* There are at least two samples. Free both arrays even after a failure. */
ob_status ob_series_file_read(const char *path, ob_level_series *series, ob_error *error);
