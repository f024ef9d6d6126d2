/* Pictures of the open sea, from above or below: docs/models/optics.md. */
#pragma once

#include "optics/scene.h"
#include "sea/surface/surface.h"

typedef struct ob_sea_picture ob_sea_picture;

typedef struct {
    ob_picture_params picture;
    ob_foam_params foam;
    int foam_n;                /* a power of two: foam samples along the longest tile */
    ob_foam_progress progress; /* may be zeroed */
    int band_rows;             /* drawn at once; 0 for as many as 64 MiB of ranges allow */
} ob_sea_picture_config;

/* Four times the rms height at time 0, so that a frame does not depend on the sequence that it is
 * part of. */
ob_status ob_sea_measure_hs(ob_sea *sea, double *hs, ob_error *error);

/* Borrows the sea, which must outlive the picture and keep its state. A camera in the sea bed is
 * OB_BAD_INPUT, and a picture that cannot fit OB_TOO_LARGE. */
ob_status ob_sea_picture_create(ob_sea *sea, const ob_sea_picture_config *config,
                                ob_sea_picture **created, ob_error *error);
void ob_sea_picture_destroy(ob_sea_picture **handle);

const ob_drawing *ob_sea_picture_drawing(const ob_sea_picture *picture);

/* The surface that holds the picture's foam. */
ob_surface *ob_sea_picture_surface(const ob_sea_picture *picture);

/* Queues the sea's frame at that time, the foam's steps up to it, and the drawing. */
ob_status ob_sea_picture_enqueue(ob_sea_picture *picture, int64_t ticks, ob_error *error);

/* Queues the drawing alone, of the fields as they are now. */
ob_status ob_sea_picture_redraw(ob_sea_picture *picture, ob_error *error);
