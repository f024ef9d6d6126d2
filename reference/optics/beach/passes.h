/* The two passes of a beach's picture: the bed alone, and then the water over it. */
#pragma once

#include "reference/optics/beach/surfaces.h"

typedef struct {
    ref_coast coast;
    ref_waves ripples;
    double *depths; /* of the first pass, for each ray */
    ref_rgb *colours;
} ref_beach_scene;

/* As ref_beach_draw(), keeping the maps and the first pass. Start from a zeroed scene, and release
 * it after a failure too. */
ob_status ref_beach_scene_draw(ref_beach_scene *scene, const ref_beach *beach,
                               const ob_picture_params *params, ref_pixel *pixels, ob_error *error);
void ref_beach_scene_release(ref_beach_scene *scene);

/* Fills the scene's depths and colours. */
void ref_beach_draw_bed(const ref_setting *setting, ref_beach_scene *scene);

/* The ref_tracer of a scene whose bed is drawn. */
ref_sight ref_beach_trace_water(const ref_setting *setting, const void *context, int column,
                                int row);

/* The share of the water at `point` that is white. `lift` moves the pattern up a breaker's face,
 * and `spume` is the breaker's own foam. */
double ref_beach_foam(const ref_coast *coast, ref_vec3 point, double lift, double spume,
                      double width);
