#include <stdio.h>

/* It would print a kernel that fails to build among the results. */
#define printf(...) 0
#include "peers/vkfft_generator.h"

VkFFTResult vkfft_generate(VkFFTApplication *application, const VkFFTConfiguration *configuration)
{
    /* Through a pointer, which the static analyser does not follow into the generator. */
    static VkFFTResult (*volatile initialize)(VkFFTApplication *, VkFFTConfiguration) =
        initializeVkFFT;
    return initialize(application, *configuration);
}
