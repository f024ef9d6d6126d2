/* Kernel launches, prepared once and counted each time. */
#pragma once

#include "cl/device.h"

#include <stdint.h>

typedef struct {
    size_t size;
    const void *value;
} ob_arg;

#define OB_ARG(type, ...)                                                                          \
    {                                                                                              \
        sizeof(type), &(type)                                                                      \
        {                                                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
#define OB_BUFFER_ARG(buffer)                                                                      \
    {                                                                                              \
        sizeof(cl_mem), &(buffer).memory                                                           \
    }

/* A struct or array of ob_real (cl/layout.h) in the kernel's precision. Like OB_ARG's, the value
 * lasts to the end of the block. */
#define OB_REALS_ARG(reals, is_double)                                                             \
    ob_arg_of_reals(&(reals), sizeof(reals), is_double, (char[sizeof(reals) / 2]){0})
ob_arg ob_arg_of_reals(const void *reals, size_t bytes, bool is_double, char *rounded);

enum { OB_MAX_ARGS = 20 };

typedef struct {
    cl_program program;
    const char *name;     /* of the kernel; must outlive the launch */
    size_t items, layers; /* work-items along two dimensions; no layers is one */
    /* What the kernel's reqd_work_group_size says. Without that attribute it is a wish, a power of
     * two or 0 for the usual, and is halved until the driver allows it for this kernel. `items` is
     * rounded up to a whole number of groups. */
    size_t group;
    bool takes_time; /* the first argument is the time, in ticks, and is left out of `args` */
    ob_arg args[OB_MAX_ARGS]; /* the rest zero */
} ob_launch_spec;

typedef struct {
    cl_kernel kernel;
    const char *name;
    size_t global[2], local[2];
    bool takes_time;
} ob_launch;

/* Launches that run in order. Start from a zeroed list. */
typedef struct {
    ob_launch *launches;
    int count;
} ob_launch_list;

ob_status ob_launch_add(ob_device *device, ob_launch_list *list, const ob_launch_spec *spec,
                        ob_error *error);
void ob_launch_clear(ob_launch_list *list);

/* Queues launches `first` up to but not including `end`. */
ob_status ob_launch_enqueue(ob_device *device, const ob_launch_list *list, int first, int end,
                            int64_t ticks, ob_error *error);

/* Queues a launch that will not be repeated. */
ob_status ob_launch_once(ob_device *device, const ob_launch_spec *spec, ob_error *error);

/* The one place where kernels are dispatched, counted and traced. */
cl_int ob_dispatch(ob_device *device, cl_kernel kernel, const char *name, cl_uint dimensions,
                   const size_t *global, const size_t *local);
