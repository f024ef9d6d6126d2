/* A sea's frame as filtered maps: the host's half of kernels/optics/waves.cl. For src/optics. */
#pragma once

#include "optics/scene.h"
#include "sea/internal.h"

size_t ob_pyramid_bytes(int n);
size_t ob_filtered_waves_bytes(const ob_sea *sea); /* without the foam's pyramid */

/* Adds the pyramids and their launches to a drawing. `covers` is the foam, or NULL for none. */
ob_status ob_filtered_waves_add(ob_sea *sea, const ob_seascape *seascape, const ob_buffer *covers,
                                ob_drawing *drawing, ob_error *error);

/* The program of a kernel file that draws this sea. */
ob_program_spec ob_filtered_waves_program(const ob_sea *sea, const char *file);
