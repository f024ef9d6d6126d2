/* A dump of a model other than the open sea. It has the root attribute `model`, its scenario is a
 * JSON object, its frames lie along `time`, and each variable states its own tolerance. */
#pragma once

#include "scenario/dump/file.h"

/* The versions, the model and the scenario. */
ob_status ob_dump_write_model(ob_h5_writer *writer, const char *model, const json_t *scenario,
                              ob_error *error);

/* Root attributes that hold a JSON object as text. */
ob_status ob_dump_put_object(ob_h5_writer *writer, const char *name, const json_t *object,
                             ob_error *error);
ob_status ob_dump_get_object(const ob_h5_reader *reader, const char *name, json_t **object,
                             ob_error *error);

/* Copies the root attributes `names`, which are texts and end in NULL, into `object`. */
ob_status ob_dump_get_texts(const ob_h5_reader *reader, const char *const *names, json_t *object,
                            ob_error *error);

/* OB_BAD_INPUT, naming the first key that differs and its two values. */
ob_status ob_dump_require_equal(json_t *first, json_t *second, ob_error *error);

/* Likewise for the root attribute `name`, which is a text. */
ob_status ob_dump_require_text(const ob_h5_reader *reader, const char *name, const char *expected,
                               ob_error *error);
