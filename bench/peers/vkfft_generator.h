/* VkFFT's code generator. It is most of the library and is never timed, so it is compiled apart
 * and without optimisation, in a fraction of the time. */
#pragma once

#include <vkFFT.h>

VkFFTResult vkfft_generate(VkFFTApplication *application, const VkFFTConfiguration *configuration);
