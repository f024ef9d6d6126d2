/* The optics' own comparisons, and how near the sides must be. */
#pragma once

#include "models/optics/inputs.h"

ob_status optics_check_functions(ob_device *device, check_rows *rows, ob_error *error);
ob_status optics_check_search(ob_device *device, check_rows *rows, ob_error *error);

/* Compares the picture that was queued last with the reference's of the device's fields. */
ob_status optics_check_drawing(const optics_device *drawn, check_rows *rows, ob_error *error);

ob_tolerance optics_tolerance(const model_case *current, const tolerance_query *query);
ob_status optics_excuse(void *device, void *reference, const model_field *field, double *actual,
                        const double *expected, check_excuses *excused, ob_error *error);

/* Adds the rows of the stages "picture" and "edges". `pixels` is the device's [row][column][3]. */
ob_status optics_compare_pictures(const ob_picture_params *params, const uint8_t *pixels,
                                  const ref_pixel *expected, check_rows *rows, ob_error *error);
