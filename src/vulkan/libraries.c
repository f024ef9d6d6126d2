#include "vulkan/libraries.h"

#include "core/memory.h"

#include <dlfcn.h>
#include <string.h>

#define VULKAN_SYMBOL(name) {"vk" #name, &vk.name},
#define SPVC_SYMBOL(name) {"spvc_" #name, &spvc.name},

struct ob_vulkan_calls vk;
struct ob_spvc_calls spvc;

typedef struct {
    const char *name;
    void *pointer;
} symbol;

static ob_status load(const char *file, const symbol *symbols, int count, ob_error *error)
{
    void *library = dlopen(file, RTLD_NOW);
    for (int i = 0; i < count; i++) {
        void *address = library ? dlsym(library, symbols[i].name) : NULL;
        if (!address)
            return OB_FAIL(error, OB_DEVICE_FAILED, "%s; ./quickstart installs it", dlerror());
        memcpy(symbols[i].pointer, &address, sizeof address);
    }
    return OB_OK;
}

ob_status ob_load_vulkan(ob_error *error)
{
    static const symbol symbols[] = {VULKAN_CALLS(VULKAN_SYMBOL)};
    return load("libvulkan.so.1", symbols, OB_COUNT(symbols), error);
}

ob_status ob_load_spirv_cross(ob_error *error)
{
    static const symbol symbols[] = {SPVC_CALLS(SPVC_SYMBOL)};
    return load("libspirv-cross-c-shared.so.0", symbols, OB_COUNT(symbols), error);
}
