/* From the options to a surf's parameters. */
#ifndef OB_BENCH_MODELS_SURF_OPTIONS_H
#define OB_BENCH_MODELS_SURF_OPTIONS_H

#include "models/shore/scene.h"
#include "params/surf.h"

typedef struct {
    int lanes, sea; /* 0 and SHORE_NOT_GIVEN leave the choice to ob_surf_defaults() */
    ob_surf_params others;
} surf_settings;

#define SURF_SETTINGS_DEFAULT                                                                      \
    {                                                                                              \
        .sea = SHORE_NOT_GIVEN, .others = OB_SURF_DEFAULTS                                         \
    }

extern const ob_option surf_options[];

ob_surf_params surf_params_of(const surf_settings *chosen, const ob_shore_params *shore);

/* A new object with all that shapes the surf beyond its shore, by the options' names. */
json_t *surf_params_json(const ob_surf_params *params);

#endif
