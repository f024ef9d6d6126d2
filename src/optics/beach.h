/* Pictures of a shore with its surf: docs/models/beach.md. */
#pragma once

#include "optics/scene.h"
#include "sea/sea.h"
#include "surf/surf.h"

typedef struct ob_beach_picture ob_beach_picture;

/* What is drawn. The shore is fp32 and has its sea in the east. */
typedef struct {
    ob_shore *shore;
    ob_surf *surf;
    ob_sea *ripples;
} ob_beach;

/* OB_BAD_INPUT unless the camera is above this grid's bed and above still water. It needs no
 * device. */
ob_status ob_beach_picture_check(const ob_shore_grid *grid, const ob_picture_params *params,
                                 ob_error *error);

/* Borrows the three, which must be on one device and outlive the picture. OB_TOO_LARGE if the
 * picture cannot fit. */
ob_status ob_beach_picture_create(const ob_beach *beach, const ob_picture_params *params,
                                  ob_beach_picture **created, ob_error *error);
void ob_beach_picture_destroy(ob_beach_picture **handle);

/* Queues the drawing of the shore and the surf as they stand, with the ripples of that time. */
ob_status ob_beach_picture_enqueue(ob_beach_picture *picture, int64_t ticks, ob_error *error);

const ob_drawing *ob_beach_picture_drawing(const ob_beach_picture *picture);
