/* The beach's picture in double precision, written from docs/models/beach.md. */
#pragma once

#include "params/surf.h"
#include "reference/optics/waves.h"

typedef struct {
    ob_surf_params params; /* with the sea in the east */
    const double *bed, *depth;
    const double *surf[OB_SURF_FIELD_COUNT]; /* only the saved fields are read */
    ref_wave_fields ripples;
} ref_beach;

/* Fills height x width pixels. */
ob_status ref_beach_draw(const ref_beach *beach, const ob_picture_params *params, ref_pixel *pixels,
                         ob_error *error);
