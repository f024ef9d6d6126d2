/* What describes a picture; docs/models/optics.md defines what each value means. SI units, with
 * angles in degrees. */
#pragma once

#include "core/error.h"

#include <stdbool.h>

enum { OB_MAX_PICTURE_SIDE = 8192, OB_MAX_PIXEL_SAMPLES = 4 };

/* In m, along each axis. Positions are fp32, which resolves a millimetre up to here. */
#define OB_MAX_CAMERA_REACH 10000.0

/* For option rows, and for ob_picture_params_check(). */
#define OB_SIDE_RANGE .min = 1, .max = OB_MAX_PICTURE_SIDE
#define OB_SAMPLES_RANGE .min = 1, .max = OB_MAX_PIXEL_SAMPLES
#define OB_CAMERA_RANGE .min = -OB_MAX_CAMERA_REACH, .max = OB_MAX_CAMERA_REACH
#define OB_AZIMUTH_RANGE .min = -360, .max = 360
#define OB_PITCH_RANGE .min = -90, .max = 90
#define OB_FOV_RANGE .min = 1, .max = 150
#define OB_TURBIDITY_RANGE .min = 0, .max = 20
#define OB_ROUGHNESS_RANGE .min = 0.02, .max = 1
#define OB_EXPOSURE_RANGE .min = 0.001, .max = 1000

typedef enum { OB_LOBE_GGX, OB_LOBE_BLINN_PHONG } ob_lobe;

/* Users' names for the values above, ending in NULL. */
extern const char *const ob_lobe_names[];

typedef struct {
    double position[3]; /* east, north, and up from still water */
    double heading;     /* clockwise from north */
    double pitch;       /* above the horizontal */
    double fov;         /* from the picture's top edge to its bottom edge */
} ob_camera;

typedef struct {
    int width, height;
    int samples; /* rays along each side of a pixel */
    ob_camera camera;
    double sun_azimuth; /* clockwise from north */
    double sun_elevation;
    double turbidity;
    double roughness; /* alpha */
    double exposure;
    ob_lobe lobe;
    bool keeps_tones; /* the device also stores its pixels unrounded */
} ob_picture_params;

/* OB_BAD_INPUT, naming the value, unless a picture can be drawn from these. */
ob_status ob_picture_params_check(const ob_picture_params *params, ob_error *error);

/* What a picture of the open sea needs beside the frame, the tiles and the depth. */
typedef struct {
    double hs; /* sets the layer in which rays look for the surface, and the crests' glow */

    /* The foam's cover repeats like a tile. Its sample [j][i] rests at (foam_east + i d,
     * foam_north + j d), with d = foam_side/foam_n. */
    int foam_n; /* a power of two */
    double foam_east, foam_north, foam_side;
} ob_seascape;
