/* Run by meson: succeeds if the installed VkFFT has the interface that vkfft.c uses. */
#include <vkFFT.h>

int main(void)
{
    const VkFFTApplication application = {
        .configuration = {.makeInversePlanOnly = 1, .useLUT = 1, .userTempBuffer = 1}};
    const VkFFTLaunchParams launch = {.commandQueue = NULL, .buffer = NULL};
    (void)application;
    (void)launch;
    return VkFFTGetVersion() < 10217 || VkFFTGetVersion() >= 10400;
}
