/* CUDA's driver and cuFFT, loaded on request so that the program starts without them. */
#pragma once

#include "core/error.h"

#include <cuda.h>
#include <cufft.h>

// clang-format off
#define CUDA_DRIVER_CALLS(X) \
    X(cuInit) X(cuGetErrorString) X(cuDeviceGetCount) X(cuDeviceGet) X(cuDeviceGetName) \
    X(cuDevicePrimaryCtxRetain) X(cuCtxSetCurrent) X(cuStreamSynchronize) X(cuMemAlloc) \
    X(cuMemFree) X(cuMemcpy2DUnaligned) X(cuMemsetD8)

#define CUFFT_CALLS(X) \
    X(cufftCreate) X(cufftMakePlanMany64) X(cufftExecC2C) X(cufftExecC2R) X(cufftDestroy) \
    X(cufftGetProperty)
// clang-format on

#define CUDA_POINTER(name) __typeof__ (&(name))(name);

typedef struct {
    CUDA_DRIVER_CALLS(CUDA_POINTER)
    CUFFT_CALLS(CUDA_POINTER)
} cuda_calls;

/* Usable once cuda_open has succeeded. */
extern cuda_calls cuda;

/* Makes current the primary context of the first CUDA device with this name. The libraries and the
 * context stay until the process ends. */
ob_status cuda_open(const char *device_name, ob_error *error);

/* Turn a result into a status; `doing` completes "... failed". */
ob_status cuda_check(CUresult result, const char *doing, ob_error *error);
ob_status cufft_check(cufftResult result, const char *doing, ob_error *error);
