#include "vulkan/libraries.h"

#include "core/memory.h"
#include "io/optional_library.h"

#include <dlfcn.h>

#define VULKAN_SYMBOL(name) {"vk" #name, &vk.name},
#define SPVC_SYMBOL(name) {"spvc_" #name, &spvc.name},

struct ob_vulkan_calls vk;
struct ob_spvc_calls spvc;

static ob_status load(const char *stem, int version, const ob_symbol *symbols, int count,
                      ob_error *error)
{
    if (!ob_library_bind(ob_library_open(stem, version, version), symbols, count))
        return OB_FAIL(error, OB_DEVICE_FAILED, "%s; ./quickstart installs it", dlerror());
    return OB_OK;
}

ob_status ob_load_vulkan(ob_error *error)
{
    static const ob_symbol symbols[] = {VULKAN_CALLS(VULKAN_SYMBOL)};
    return load("libvulkan", 1, symbols, OB_COUNT(symbols), error);
}

ob_status ob_load_spirv_cross(ob_error *error)
{
    static const ob_symbol symbols[] = {SPVC_CALLS(SPVC_SYMBOL)};
    return load("libspirv-cross-c-shared", 0, symbols, OB_COUNT(symbols), error);
}
