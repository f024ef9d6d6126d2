/* Which of a texture's channels holds what. */
#pragma once

#include "diagnose/input.h"

enum { CHECK_SKIPPED = -1 };

/* For each of a texture's channels, its place in the input. */
typedef struct {
    dg_input *input;
    int count;
    int places[OB_MAX_CHANNELS];
} check_channel_map;

/* Both add the input's channels: from the text of --channels, or where that was not given. */
ob_status check_map_names(const char *names, check_channel_map *map, ob_error *error);
ob_status check_map_by_default(const ob_texture *texture, check_channel_map *map, ob_error *error);

/* From a dump the names pick fields; otherwise they go by position. */
ob_status check_find_channel(const ob_texture *texture, const check_channel_map *map, int position,
                             int *found, ob_error *error);
