/* The optics' stages, each from the device's own input. Each function adds its rows. */
#pragma once

#include "models/optics/inputs.h"

ob_status optics_check_functions(ob_device *device, check_rows *rows, ob_error *error);
ob_status optics_check_search(ob_device *device, check_rows *rows, ob_error *error);

/* Compares the picture that was queued last with the reference's of the device's fields. */
ob_status optics_check_drawing(const optics_device *drawn, check_rows *rows, ob_error *error);
