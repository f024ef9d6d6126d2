/* Known mistakes that --fault plants, to show that they are caught. */
#pragma once

#include "reference/shore/shore.h"
#include "shore/shore.h"

typedef enum { SHORE_NO_FAULT, SHORE_NAIVE_SLOPE } shore_fault;

extern const char *const shore_fault_names[]; /* ends in NULL */

/* ob_shore_create() and ref_shore_create(), with the fault planted. */
ob_status shore_create_on_device(ob_device *device, const ob_shore_params *params,
                                 const ob_shore_config *config, shore_fault fault,
                                 ob_shore **created, ob_error *error);
ob_status shore_create_reference(const ob_shore_params *params, shore_fault fault,
                                 ref_shore **created, ob_error *error);
