#include "peers/cuda_loader.h"

#include "core/memory.h"
#include "io/optional_library.h"

#include <dlfcn.h>
#include <string.h>

/* cuda.h renames many calls, as cuMemAlloc to cuMemAlloc_v2, and the library's symbol of the plain
 * name has other arguments. So a name is expanded before it is quoted. */
#define QUOTED(text) #text
#define EXPANDED(name) QUOTED(name)
#define SYMBOL(name) {EXPANDED(name), &cuda.name},

#define CUFFT_LIBRARY "libcufft.so." EXPANDED(CUFFT_VER_MAJOR)

cuda_calls cuda;

static ob_status bind_symbols(void *library, const ob_symbol *symbols, int count, ob_error *error)
{
    if (!ob_library_bind(library, symbols, count))
        return OB_FAIL(error, OB_DEVICE_FAILED, "CUDA cannot be loaded (%s)", dlerror());
    return OB_OK;
}

static ob_status load_driver(ob_error *error)
{
    static const ob_symbol symbols[] = {CUDA_DRIVER_CALLS(SYMBOL)};
    return bind_symbols(dlopen("libcuda.so.1", RTLD_NOW), symbols, OB_COUNT(symbols), error);
}

static ob_status load_cufft(ob_error *error)
{
    static const ob_symbol symbols[] = {CUFFT_CALLS(SYMBOL)};
    void *library = dlopen(CUFFT_LIBRARY, RTLD_NOW);
    if (!library)
        library = dlopen(CUDA_LIBRARY_DIR "/" CUFFT_LIBRARY, RTLD_NOW);
    return bind_symbols(library, symbols, OB_COUNT(symbols), error);
}

static ob_status find_device(const char *wanted, CUdevice *device, ob_error *error)
{
    int count = 0;
    OB_TRY(cuda_check(cuda.cuInit(0), "starting CUDA", error));
    OB_TRY(cuda_check(cuda.cuDeviceGetCount(&count), "counting CUDA devices", error));
    for (int i = 0; i < count; i++) {
        char name[256] = "";
        OB_TRY(cuda_check(cuda.cuDeviceGet(device, i), "finding a CUDA device", error));
        OB_TRY(cuda_check(cuda.cuDeviceGetName(name, sizeof name, *device), "naming a CUDA device",
                          error));
        if (strcmp(name, wanted) == 0)
            return OB_OK;
    }
    return OB_FAIL(error, OB_DEVICE_FAILED, "%s is not a CUDA device", wanted);
}

ob_status cuda_open(const char *device_name, ob_error *error)
{
    CUdevice device = 0;
    CUcontext context = NULL;
    OB_TRY(load_driver(error));
    OB_TRY(find_device(device_name, &device, error));
    OB_TRY(load_cufft(error));
    OB_TRY(cuda_check(cuda.cuDevicePrimaryCtxRetain(&context, device), "opening a CUDA context",
                      error));
    return cuda_check(cuda.cuCtxSetCurrent(context), "selecting the CUDA context", error);
}

ob_status cuda_check(CUresult result, const char *doing, ob_error *error)
{
    if (result == CUDA_SUCCESS)
        return OB_OK;
    const char *text = NULL;
    cuda.cuGetErrorString(result, &text);
    return OB_FAIL(error, result == CUDA_ERROR_OUT_OF_MEMORY ? OB_NO_MEMORY : OB_DEVICE_FAILED,
                   "%s failed: %s (CUresult %d)", doing, text ? text : "unknown error",
                   (int)result);
}

ob_status cufft_check(cufftResult result, const char *doing, ob_error *error)
{
    if (result == CUFFT_SUCCESS)
        return OB_OK;
    if (result == CUFFT_ALLOC_FAILED)
        return OB_FAIL(error, OB_NO_MEMORY, "%s ran out of memory: lower --n or --cascades", doing);
    return OB_FAIL(error, OB_DEVICE_FAILED, "%s failed (cufftResult %d)", doing, (int)result);
}
