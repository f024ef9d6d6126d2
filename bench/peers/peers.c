#include "peers/peers.h"

#include "core/memory.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *needs, *feature;
    const peer *built;
} known[MAX_PEERS] = {
    {"vkfft", "VkFFT 1.2 or 1.3", "vkfft", VKFFT_PEER},
    {"cufft-transforms", "the CUDA toolkit", "cufft", CUFFT_PEER},
    {"fftw", "single-precision FFTW", "fftw_peer", FFTW_PEER},
};

int peers_available(const ob_device *device, const ob_run *run, const ob_warnings *warnings,
                    const ob_sea_peer *available[MAX_PEERS])
{
    int count = 0;
    for (int i = 0; i < MAX_PEERS; i++) {
        const peer *built = known[i].built;
        ob_error reason;
        if (!built)
            ob_warn(warnings,
                    "peer %s is left out: this build lacks it; install %s and configure with "
                    "-D%s=enabled",
                    known[i].name, known[i].needs, known[i].feature);
        else if (built->check && built->check(device, run, &reason) != OB_OK)
            ob_warn(warnings, "peer %s is left out: %s", known[i].name, reason.message);
        else
            available[count++] = &built->pipeline;
    }
    return count;
}

void peer_describe(const ob_sea *sea, json_t *keys)
{
    /* For each choice in turn, its absence and its presence. */
    static const char *const words[][2] = {{"C2C", "C2R"},
                                           {" in place", " out of place"},
                                           {"", ", pruned"},
                                           {"", ", by cascade"},
                                           {"", ", twiddles from a table"},
                                           {"", ", wide reads"},
                                           {"", ", grouped columns"},
                                           {"", ", columns first"},
                                           {"", ", streamed fields"},
                                           {"", ", streamed between the passes"}};
    char variant[256] = "";
    for (int choice = 0; choice < OB_COUNT(words); choice++) {
        const size_t used = strlen(variant);
        snprintf(variant + used, sizeof variant - used, "%s",
                 words[choice][peer_uses(sea, 1U << choice)]);
    }
    json_object_set_new(keys, "variant", json_string(variant));
    json_object_set_new(keys, "library", json_string(((peer_setup *)sea->peer_state)->library));
}

size_t peer_no_bytes(const ob_sea *sea)
{
    (void)sea;
    return 0;
}
