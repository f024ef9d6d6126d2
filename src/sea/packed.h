/* The two kernels round transforms of whole arrays: the staged and local plans', and a peer's. */
#pragma once

#include "sea/internal.h"

/* Cascades that share a launch. `live` bounds the |n| and |m| that are evolved. It is a multiple of
 * OB_LIVE_STEP, which fills whole work-groups. */
typedef struct {
    int first, count, live;
} ob_cascade_batch;

enum { OB_LIVE_STEP = 8 };

/* The set of fields that the frame has. */
unsigned ob_packed_wanted(const ob_sea *sea);

/* How many linear fields those need. */
int ob_packed_count(const ob_sea *sea);

/* For kernels/sea/packed.cl or a file that extends it. `written` is the set of fields to store. */
ob_program_spec ob_packed_program(const ob_sea *sea, const char *file, unsigned written);

/* Add a launch to the sea's frame: into OB_WORK, and from there into OB_FIELDS. */
ob_status ob_packed_add_evolve(ob_sea *sea, const ob_program_spec *spec, const char *kernel,
                               ob_cascade_batch batch, ob_error *error);
ob_status ob_packed_add_assemble(ob_sea *sea, const ob_program_spec *spec, const char *kernel,
                                 ob_cascade_batch batch, ob_error *error);
