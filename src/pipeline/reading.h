/* What the parts of the description's reader share. A message names its place as a path of keys. */
#pragma once

#include "pipeline/expression.h"
#include "pipeline/pipeline.h"

/* As OB_TRY, and puts the place in front of a message. */
#define OB_TRY_AT(call, error, ...)                                                                \
    do {                                                                                           \
        const ob_status located_ = (call);                                                         \
        if (located_ != OB_OK) {                                                                   \
            ob_error_prefix((error), __VA_ARGS__);                                                 \
            return located_;                                                                       \
        }                                                                                          \
    } while (0)

/* A list of names ends in NULL. */
ob_status ob_read_choice(const char *text, const char *const *names, int *choice, ob_error *error);

/* It must be an object, with no key but these and "about". */
ob_status ob_read_keys(const json_t *object, const char *const *keys, ob_error *error);

/* `*found` is NULL if the key is absent, and otherwise must be of that type. */
ob_status ob_read_member(const json_t *object, const char *key, json_type type, json_t **found,
                         ob_error *error);

/* Leaves `*value` as it is if `given` is NULL. */
ob_status ob_read_whole(const json_t *given, const json_t *scope, int least, int most, int *value,
                        ob_error *error);

/* Adds a name that is fit for an expression, and not yet taken. */
ob_status ob_scope_add(json_t *scope, const char *name, double value, ob_error *error);

ob_status ob_read_resources(ob_pipeline *pipeline, const ob_sea_params *sea, ob_error *error);

/* Reads the lists of passes, and then the fields, whose names depend on the passes' swaps. */
ob_status ob_read_passes(ob_pipeline *pipeline, const ob_sea_params *sea, ob_error *error);
