/* The rival pipelines of `sweep --peers`. */
#pragma once

#include "sea/packed.h"
#include "sea/peer.h"

#include <jansson.h>

enum { MAX_PEERS = 3, MOST_ROUNDS = 4 };

/* A method is a set of these choices. */
enum {
    PEER_REAL = 1, /* C2R on each field's half spectrum, and not C2C on packed pairs */
    PEER_OUT_OF_PLACE = 2,
    PEER_PRUNED = 4,     /* the modes beyond a cascade's band are left out */
    PEER_BY_CASCADE = 8, /* a cascade takes all its steps before the next, to stay in the cache */
    PEER_TABLE = 16,     /* twiddles are read, and not computed */
    PEER_WIDE = 32,      /* columns are read 64 bytes at a time */
    PEER_GROUPED = 64,   /* a work-group takes as many columns as one read holds */
    PEER_COLUMNS_FIRST = 128,    /* a pruned transform starts with the live columns, not the rows */
    PEER_STREAMED_FIELDS = 256,  /* stored past the cache */
    PEER_STREAMED_BETWEEN = 512, /* likewise, what lies between the passes */
};

/* Starting from `first`, each round times every setting of its choices, and keeps the fastest. */
typedef struct {
    unsigned first, rounds[MOST_ROUNDS];
} peer_search;

/* What every peer_state begins with. */
typedef struct {
    unsigned method;
    char library[64]; /* its name and version */
} peer_setup;

typedef struct {
    ob_sea_peer pipeline; /* first, so that a sea's configuration leads back here */

    /* Fails with the reason if it cannot run on this device in this way. NULL if it always can. */
    ob_status (*check)(const ob_device *device, const ob_run *run, ob_error *error);

    /* Replaces its plans with those of the setup's method. OB_DEVICE_FAILED if it has none. */
    ob_status (*plan)(ob_sea *sea, ob_error *error);
    peer_search on_gpu, on_cpu;
} peer;

/* Lists those that can run, and warns once of each that cannot. Returns how many can. */
int peers_available(const ob_device *device, const ob_run *run, const ob_warnings *warnings,
                    const ob_sea_peer *available[MAX_PEERS]);

/* Adds `library` and `variant` to the keys of a peer's case. */
void peer_describe(const ob_sea *sea, json_t *keys);

/* search.c: the end of a peer's create. Its time counts as the build's. */
ob_status peer_plan_fastest(ob_sea *sea, ob_error *error);

static inline bool peer_uses(const ob_sea *sea, unsigned choice)
{
    return ((const peer_setup *)sea->peer_state)->method & choice;
}

/* frame.c: the cascades as that method batches them. Returns the number of batches. */
int peer_batches(const ob_sea *sea, unsigned method, ob_cascade_batch batches[OB_MAX_CASCADES]);

/* The transforms of one cascade, and the complex values from one of their rows to the next. */
int peer_arrays(const ob_sea *sea);
size_t peer_pitch(const ob_sea *sea);

/* Add the method's kernels to the frame. `written` is the set of fields to store. */
ob_status peer_add_evolve(ob_sea *sea, ob_cascade_batch batch, unsigned written, ob_error *error);
ob_status peer_add_assemble(ob_sea *sea, ob_cascade_batch batch, unsigned written, ob_error *error);

/* For a peer that keeps nothing of its own in that memory. */
size_t peer_no_bytes(const ob_sea *sea);

/* Each exists only in a build with its meson feature. */
extern const peer vkfft_peer, cufft_peer, fftw_peer;
