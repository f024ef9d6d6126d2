/* What comparing the combined surfaces of two dumps needs to know. */
#pragma once

#include "commands/compare/planes.h"
#include "models/sea/surface/tolerance.h"
#include "params/surface_options.h"

typedef struct {
    bool is_in_both;
    ob_surface_settings settings;
    ob_surface_sizes sizes; /* of OLD's sea */
} surface_pair;

/* Fills a zeroed pair. Refuses two surfaces with different options. */
ob_status surface_pair_read(ob_h5_reader *const files[SIDES], const ob_sea_params *params,
                            surface_pair *pair, ob_error *error);
