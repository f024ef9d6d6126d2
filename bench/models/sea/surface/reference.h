/* The reference's combined surface with the h0 that it needs. */
#pragma once

#include "models/sea/surface/tolerance.h"
#include "reference/sea/surface.h"
#include "sea/sea.h"

typedef struct {
    const ob_sea_params *params;
    double complex *h0[OB_MAX_CASCADES];
    ob_interpolation interpolation;
    ref_surface *surface;
    ob_surface_sizes sizes;
} surface_reference;

size_t surface_reference_bytes(const ob_sea_params *params);

/* Starts from the sea's h0, or from the reference's own if `sea` is NULL. Borrows `params`.
 * Destroy it even after a failure. */
ob_status surface_reference_create(const ob_sea_params *params, ob_sea *sea,
                                   ob_interpolation interpolation, surface_reference *reference,
                                   ob_error *error);
void surface_reference_destroy(surface_reference *reference);
