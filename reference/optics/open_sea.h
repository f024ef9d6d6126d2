/* The open sea's picture in double precision, written from docs/models/optics.md. */
#pragma once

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

/* The same, keeping the filtered maps. Start from a zeroed scene, and release it after a failure
 * too. */
typedef struct {
    const ref_open_sea *sea;
    ref_waves waves;
    ref_filtered foam;
} ref_open_sea_scene;

ob_status ref_open_sea_scene_draw(ref_open_sea_scene *scene, const ref_open_sea *sea,
                                  const ob_picture_params *params, ref_pixel *pixels,
                                  ob_error *error);
void ref_open_sea_scene_release(ref_open_sea_scene *scene);
