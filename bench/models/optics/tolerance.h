/* How near the optics' sides must be, and which pixels rounding may decide. */
#pragma once

#include "models/optics/inputs.h"

ob_tolerance optics_tolerance(const model_case *current, const tolerance_query *query);
ob_status optics_excuse(void *device, void *reference, const model_field *field, double *actual,
                        const double *expected, check_excuses *excused, ob_error *error);

/* Adds the rows of the stages "picture" and "edges". `pixels` is the device's [row][column][3]. */
ob_status optics_compare_pictures(const ob_picture_params *params, const uint8_t *pixels,
                                  const ref_pixel *expected, check_rows *rows, ob_error *error);
