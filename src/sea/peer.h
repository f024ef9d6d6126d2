/* A rival pipeline, run on the same h0 and checked by the same code as the plans.
 *
 * A peer's sea has packed spectra in OB_WORK and a frame of two launches: one evolves all cascades
 * into OB_WORK, and the other assembles OB_FIELDS from it. The peer uses what it needs of those. */
#pragma once

#include "sea/sea.h"

typedef struct ob_sea_peer {
    const char *name;

    /* Memory of its own, which its buffers in the sea do not show. */
    size_t (*device_bytes)(const ob_sea_params *params);
    size_t (*host_bytes)(const ob_sea_params *params);

    /* Called once h0 exists; sets peer_state. Destroy also follows a create that failed. */
    ob_status (*create)(ob_sea *sea, ob_error *error);
    void (*destroy)(ob_sea *sea);

    /* The work that is timed, and the wait for it. */
    ob_status (*enqueue)(ob_sea *sea, int64_t ticks, ob_error *error);
    ob_status (*finish)(ob_sea *sea, ob_error *error);

    /* That same work, with whatever it takes to leave a whole frame in OB_FIELDS. */
    ob_status (*deliver)(ob_sea *sea, int64_t ticks, ob_error *error);
} ob_sea_peer;
