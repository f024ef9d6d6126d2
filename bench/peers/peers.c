#include "peers/peers.h"

#include "sea/internal.h"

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

const char *peer_variant(const ob_sea *sea)
{
    const peer *running = (const peer *)sea->config.peer;
    return running ? running->variant(sea) : NULL;
}

ob_status peer_evolve(ob_sea *sea, int64_t ticks, ob_error *error)
{
    return ob_launch_enqueue(sea->device, &sea->frame, 0, sea->evolve_launches, ticks, error);
}

ob_status peer_assemble(ob_sea *sea, ob_error *error)
{
    return ob_launch_enqueue(sea->device, &sea->frame, sea->evolve_launches, sea->frame.count, 0,
                             error);
}

size_t peer_no_bytes(const ob_sea_params *params)
{
    (void)params;
    return 0;
}
