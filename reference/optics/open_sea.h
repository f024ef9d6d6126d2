/* The open sea's picture in double precision, written from docs/models/optics.md. */
#ifndef OB_REFERENCE_OPTICS_OPEN_SEA_H
#define OB_REFERENCE_OPTICS_OPEN_SEA_H

#include "reference/optics/waves.h"

typedef struct {
    ref_wave_fields waves;
    double depth; /* m; may be infinite */
    ob_seascape seascape;
    const double *foam_cover; /* foam_n x foam_n */
} ref_open_sea;

/* Fills height x width pixels. */
ob_status ref_open_sea_draw(const ref_open_sea *sea, const ob_picture_params *params,
                            ref_pixel *pixels, ob_error *error);

#endif
