/* A sea's frame as filtered maps: the host's half of kernels/optics/waves.cl. For src/optics. */
#ifndef OB_OPTICS_WAVES_H
#define OB_OPTICS_WAVES_H

#include "optics/scene.h"
#include "sea/internal.h"

/* Start from a zeroed one. */
typedef struct {
    ob_buffer shape, pyramids, foam;
    ob_launch_list filter; /* follows each frame */
} ob_filtered_waves;

size_t ob_pyramid_bytes(int n);
size_t ob_filtered_waves_bytes(const ob_sea *sea); /* without the foam's pyramid */

/* `covers` is the foam, or NULL for none. Destroy the waves even after a failure. */
ob_status ob_filtered_waves_create(ob_sea *sea, const ob_seascape *seascape,
                                   const ob_buffer *covers, ob_filtered_waves *waves,
                                   ob_error *error);
void ob_filtered_waves_destroy(ob_device *device, ob_filtered_waves *waves);

/* All that a picture of this sea calls, to which the picture's own files are to be added. */
ob_program_spec ob_filtered_waves_program(const ob_sea *sea);

#endif
