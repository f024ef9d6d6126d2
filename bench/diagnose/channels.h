/* Which of a texture's channels holds what. */
#pragma once

#include "diagnose/input.h"

enum { DG_SKIPPED = -1 };

/* For each of a texture's channels, its place in the input. */
typedef struct {
    dg_input *input;
    int turn;   /* where names repeat, a cascade each: which of them to take */
    int copies; /* of each name */
    int count;
    int places[OB_MAX_CHANNELS];
} dg_channel_map;

/* Both add the input's channels: from the text of --channels, or where that was not given. */
ob_status dg_map_names(const char *names, int cascades, dg_channel_map *map, ob_error *error);
ob_status dg_map_by_default(const ob_texture *texture, dg_channel_map *map, ob_error *error);

/* Whether the texture calls its channels by the names of fields, as a dump does. */
bool dg_names_its_fields(const dg_input *input, const ob_texture *texture);

/* From such a texture the names pick fields; otherwise they go by position. */
ob_status dg_find_channel(const ob_texture *texture, const dg_channel_map *map, int position,
                          int *found, ob_error *error);
