/* The combined surface, as the companion of a sea's dump. */
#pragma once

#include "models/sea/hooks.h"

typedef struct {
    model_case current; /* whose inputs are this */
    model_field fields[OB_SURFACE_FIELD_COUNT];
    ob_surface_settings settings; /* resolved */
    unsigned chosen;              /* an OB_SURFACE_BIT for each field */

    /* Sums over the first source's frames and samples, when both Jacobians are written. */
    double jacobian_squares;   /* of J - 1 */
    double difference_squares; /* of the finite-difference J less the spectral one */
} surface_case;

/* From the call's options. Without --surface it only refuses the options that need that. */
ob_status surface_case_choose(surface_case *surface, const model_run *run, ob_layout layout,
                              ob_error *error);
