/* A rival pipeline, run on the same h0 and checked by the same code as the plans.
 *
 * A peer's sea has an empty frame, to which the peer adds what it needs from sea/packed.h. Its
 * OB_WORK holds packed spectra, or half spectra with rows of N/2 + OB_PEER_PADDING values. */
#pragma once

#include "sea/sea.h"

/* Room for the Nyquist column, which keeps each row on a boundary of 128 bytes. */
enum { OB_PEER_PADDING = 16 };

typedef struct ob_sea_peer {
    const char *name;

    /* Memory of its own, which its buffers in the sea do not show. Also asked before create. */
    size_t (*device_bytes)(const ob_sea *sea);
    size_t (*host_bytes)(const ob_sea *sea);

    /* Called once h0 exists; sets peer_state. Destroy also follows a create that failed. */
    ob_status (*create)(ob_sea *sea, ob_error *error);
    void (*destroy)(ob_sea *sea);

    /* The work that is timed, and the wait for it. */
    ob_status (*enqueue)(ob_sea *sea, int64_t ticks, ob_error *error);
    ob_status (*finish)(ob_sea *sea, ob_error *error);

    /* That same work, with whatever it takes to leave a whole frame in OB_FIELDS. */
    ob_status (*deliver)(ob_sea *sea, int64_t ticks, ob_error *error);
} ob_sea_peer;
