/* A record of the surface level against time, as text: docs/guide/shore.md. */
#pragma once

#include "core/error.h"

#include <stdbool.h>

typedef struct {
    int count;
    double *times, *levels; /* s, increasing, and m */
} ob_level_series;

/* There are at least two samples. Free both arrays even after a failure. */
ob_status ob_series_file_read(const char *path, ob_level_series *series, ob_error *error);

/* It starts late and is soon over, as when its times are a spreadsheet's days or 20240331. */
bool ob_series_seems_dated(const ob_level_series *series);

#define OB_SERIES_DATED                                                                            \
    "%s starts at %.10g s and lasts only %g s, so its times may be dates as numbers, such as a "   \
    "spreadsheet's days; write them as 2024-03-31T12:00:00, or in s from a first row at 0"
