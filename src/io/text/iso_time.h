/* Dates and times as ISO 8601 writes them. */
#pragma once

#include "io/spectra/choice.h"

typedef struct {
    int64_t seconds; /* since 1970, or OB_NO_TIME */
    double fraction;
    bool has_zone;
} ob_iso_time;

/* All of `text`. A blank may stand for the T and slashes for the hyphens, and the time of day may
 * be left out. */
ob_iso_time ob_iso_time_parse(const char *text);
