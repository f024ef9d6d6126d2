/* The type names of layout headers, which both the host and the kernels compile.
 *
 * A layout header includes this file and holds enums and structs of cl_int, cl_uint, cl_long,
 * cl_ulong, cl_float, their vectors of 2 or 4, and ob_real. It is listed in kernels/meson.build.
 *
 * An ob_real is the kernel's `real` and the host's double. A struct that has one holds nothing
 * else, so that ob_buffer_write_reals() or OB_REALS_ARG() can round it whole for fp32. */
#ifndef OB_CL_LAYOUT_H
#define OB_CL_LAYOUT_H

#ifdef __OPENCL_VERSION__
#include "common/real.cl"
typedef real ob_real;
typedef int cl_int;
typedef int2 cl_int2;
typedef int4 cl_int4;
typedef uint cl_uint;
typedef uint2 cl_uint2;
typedef uint4 cl_uint4;
typedef long cl_long;
typedef long2 cl_long2;
typedef ulong cl_ulong;
typedef float cl_float;
typedef float2 cl_float2;
typedef float4 cl_float4;
#define OB_SAME_VALUE(kernel_name, host_name) struct ob_unused
/* For a struct that cannot be shared: the kernel does not build unless it has the host's size. */
#define OB_CHECK_SIZE(type, bytes)                                                                 \
    typedef char type##_has_hosts_size[sizeof(type) == (bytes) ? 1 : -1]
#else
#include <CL/cl_platform.h>
typedef double ob_real;
/* Kernels read no header of params/, since the reference does. A layout header repeats what they
 * need of an enum there, and holds each name to the original with this. */
#define OB_SAME_VALUE(kernel_name, host_name)                                                      \
    _Static_assert((int)(kernel_name) == (int)(host_name), #kernel_name " is not " #host_name)
#endif

#endif
