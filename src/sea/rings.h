/* Psi on the host, a ring of the wavenumber plane at a time: docs/models/direct-sums.md. */
#pragma once

#include "sea/system.h"

/* After its degrees, a ring has a slot for each system, in case that is long-crested. */
enum { OB_RING_CELLS = 360, OB_RING_SLOTS = OB_RING_CELLS + OB_MAX_SYSTEMS };

typedef struct {
    const ob_sea_params *params; /* borrowed */
    ob_resolved_system systems[OB_MAX_SYSTEMS];
} ob_rings;

ob_status ob_rings_prepare(const ob_sea_params *params, ob_rings *rings, ob_error *error);

/* Adds the variance, in m2, that each degree of the ring holds. Cell 0 starts at +x. */
void ob_rings_add(const ob_rings *rings, double k, double width, double cells[OB_RING_SLOTS]);
