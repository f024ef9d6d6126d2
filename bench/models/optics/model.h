/* The optics as a model of the harness. */
#pragma once

#include "models/optics/inputs.h"

extern const model optics_model;

/* Compares a tiny picture with the reference's, on the programs that draw this look of this sea or,
 * on the beach, of these ripples. If they differ it is OB_DEVICE_FAILED. */
ob_status optics_self_test(const cli_call *call, ob_device *device, const render_look *look,
                           const ob_sea_params *sea, const ob_sea_config *config, ob_error *error);
