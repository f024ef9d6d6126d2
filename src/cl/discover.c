#include "cl/device.h"

enum { MAX_PLATFORMS = 16 };

const char *ob_device_type(const ob_device_info *info)
{
    return info->is_gpu ? "gpu" : "cpu";
}

#define QUERY(name, value)                                                                         \
    OB_TRY(ob_cl_check(clGetDeviceInfo(id, name, sizeof(value), &(value), NULL),                   \
                       "asking for " #name, error))

ob_status ob_device_describe(cl_device_id id, ob_device_info *info, ob_error *error)
{
    *info = (ob_device_info){.id = id};
    cl_device_type type = 0;
    cl_device_fp_config singles = 0, doubles = 0;
    cl_bool unified = CL_FALSE;
    cl_uint units = 0, vector_width = 0;
    cl_ulong local = 0, global = 0, buffer = 0;
    size_t group = 0, items[16] = {0};
    cl_platform_id platform[1] = {NULL};
    QUERY(CL_DEVICE_PLATFORM, platform);
    OB_TRY(ob_cl_check(
        clGetPlatformInfo(*platform, CL_PLATFORM_NAME, sizeof info->platform, info->platform, NULL),
        "asking for the platform's name", error));
    QUERY(CL_DEVICE_NAME, info->name);
    QUERY(CL_DRIVER_VERSION, info->driver);
    QUERY(CL_DEVICE_TYPE, type);
    QUERY(CL_DEVICE_SINGLE_FP_CONFIG, singles);
    QUERY(CL_DEVICE_DOUBLE_FP_CONFIG, doubles);
    QUERY(CL_DEVICE_HOST_UNIFIED_MEMORY, unified);
    QUERY(CL_DEVICE_MAX_COMPUTE_UNITS, units);
    QUERY(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, vector_width);
    QUERY(CL_DEVICE_LOCAL_MEM_SIZE, local);
    QUERY(CL_DEVICE_GLOBAL_MEM_SIZE, global);
    QUERY(CL_DEVICE_MAX_MEM_ALLOC_SIZE, buffer);
    QUERY(CL_DEVICE_MAX_WORK_GROUP_SIZE, group);
    QUERY(CL_DEVICE_MAX_WORK_ITEM_SIZES, items);
    /* A simulator claims to be every type at once, and must not pass for a GPU. */
    info->is_gpu = (type & CL_DEVICE_TYPE_GPU) && !(type & CL_DEVICE_TYPE_CPU);
    info->is_simt = info->is_gpu || vector_width == 1;
    info->has_fp64 = doubles != 0;
    info->shares_host_memory = unified || !info->is_gpu;
    info->rounds_divide_and_sqrt = singles & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    info->compute_units = (int)units;
    info->max_work_group = items[0] < group ? items[0] : group;
    info->local_bytes = local;
    info->global_bytes = global;
    info->max_buffer_bytes = buffer;
    return OB_OK;
}

ob_status ob_device_list(ob_device_info devices[OB_MAX_DEVICES], int *count, ob_error *error)
{
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
        platform_count = 0;
    *count = 0;
    for (cl_uint p = 0; p < platform_count && p < MAX_PLATFORMS; p++) {
        cl_device_id ids[OB_MAX_DEVICES];
        cl_uint found = 0;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, OB_MAX_DEVICES, ids, &found) !=
            CL_SUCCESS)
            continue;
        for (cl_uint d = 0; d < found && *count < OB_MAX_DEVICES; d++, (*count)++) {
            OB_TRY(ob_device_describe(ids[d], &devices[*count], error));
            devices[*count].index = *count;
        }
    }
    if (*count == 0)
        return OB_FAIL(error, OB_DEVICE_FAILED,
                       "no OpenCL device: install your GPU's OpenCL driver, or pocl-opencl-icd to "
                       "run on the CPU");
    return OB_OK;
}
