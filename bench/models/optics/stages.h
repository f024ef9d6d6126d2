/* The optics against their reference. Each function adds its rows. */
#ifndef OB_BENCH_MODELS_OPTICS_CHECKS_H
#define OB_BENCH_MODELS_OPTICS_CHECKS_H

#include "harness/rows.h"
#include "models/optics/beach.h"
#include "models/optics/sea.h"
#include "reference/optics/picture.h"

ob_status optics_check_functions(ob_device *device, check_rows *rows, ob_error *error);
ob_status optics_check_search(ob_device *device, check_rows *rows, ob_error *error);

/* Each compares the picture that was queued last with the reference's of the same fields. */
ob_status optics_check_sea(const render_sea *drawn, const ob_sea_params *sea, check_rows *rows,
                           ob_error *error);
ob_status optics_check_beach(const render_beach *drawn, check_rows *rows, ob_error *error);

/* `pixels` is the device's [row][column][3]. */
ob_status optics_compare_pictures(const ob_picture_params *params, const uint8_t *pixels,
                                  const ref_pixel *expected, check_rows *rows, ob_error *error);

#endif
