/* The rival pipelines of `sweep --peers`. */
#pragma once

#include "sea/peer.h"

enum { MAX_PEERS = 3, PEER_PACKED_ARRAYS = 4 /* a cascade */ };

typedef struct {
    ob_sea_peer pipeline; /* first, so that a sea's configuration leads back here */

    /* Fails with the reason if it cannot run on this device in this way. NULL if it always can. */
    ob_status (*check)(const ob_device *device, const ob_run *run, ob_error *error);

    /* How it set the library up for this sea, as a static string. */
    const char *(*variant)(const ob_sea *sea);
} peer;

/* Lists those that can run, and warns once of each that cannot. Returns how many can. */
int peers_available(const ob_device *device, const ob_run *run, const ob_warnings *warnings,
                    const ob_sea_peer *available[MAX_PEERS]);

/* NULL for a sea of one of the plans. */
const char *peer_variant(const ob_sea *sea);

/* The two launches of a peer's sea: into OB_WORK, and from there into OB_FIELDS. */
ob_status peer_evolve(ob_sea *sea, int64_t ticks, ob_error *error);
ob_status peer_assemble(ob_sea *sea, ob_error *error);

/* For a peer that keeps nothing of its own in that memory. */
size_t peer_no_bytes(const ob_sea_params *params);

/* Each exists only in a build with its meson feature. */
extern const peer vkfft_peer, cufft_peer, fftw_peer;
