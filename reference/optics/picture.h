/* From the radiance along rays to a picture. */
#pragma once

#include "reference/optics/camera.h"
#include "reference/optics/daylight.h"

#define REF_HORIZON 1e5 /* m; the sea ends there */

/* What every ray of a picture shares. The camera's grid is that of the rays, not of the pixels. */
typedef struct {
    ob_picture_params params;
    ref_camera camera;
    double spread; /* a ray's angular width */
    ref_daylight light;
} ref_setting;

ref_setting ref_setting_of(const ob_picture_params *params);

/* One channel's sRGB value, in [0, 1). */
double ref_tone(double radiance, double exposure);

/* What a file holds for those tones: the nearest levels, or magenta unless all are finite. */
ref_rgb ref_bytes(ref_rgb tones);

typedef struct {
    ref_rgb radiance;
    double range; /* m to the surface that the ray meets; infinite if it meets none */
} ref_sight;

/* What the ray of this column and row sees. Called from several threads at once. */
typedef ref_sight ref_tracer(const ref_setting *setting, const void *scene, int column, int row);

typedef struct {
    double levels[3];         /* red, green and blue from 0 to 255, not yet rounded */
    double nearest, furthest; /* among the ranges of its rays, which show silhouettes */
} ref_pixel;

/* Fills height x width pixels, from the top left. */
void ref_picture_draw(const ref_setting *setting, ref_tracer *trace, const void *scene,
                      ref_pixel *pixels);
