/* Finding OpenCL devices and opening one. */
#pragma once

#include "core/error.h"

#include <CL/cl.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    cl_device_id id;
    int index; /* in ob_device_list() */
    char name[256], platform[256], driver[128];
    bool is_gpu, has_fp64, shares_host_memory, rounds_divide_and_sqrt;
    bool is_simt; /* work-items fill its vectors, as on a GPU, so kernels should be scalar */
    int compute_units;
    size_t max_work_group, local_bytes, global_bytes, max_buffer_bytes;
} ob_device_info;

enum { OB_MAX_DEVICES = 64 };

/* Every device of every platform. Having none is an error. */
ob_status ob_device_list(ob_device_info devices[OB_MAX_DEVICES], int *count, ob_error *error);

ob_status ob_device_describe(cl_device_id id, ob_device_info *info, ob_error *error);

/* "gpu" or "cpu". */
const char *ob_device_type(const ob_device_info *info);

typedef struct {
    const char *choice;  /* gpu, cpu, an index or part of a name; NULL for the first GPU, else the
                            first device */
    int max_work_group;  /* a limit to impose, or 0 */
    int max_local_bytes; /* likewise */
    int turn;            /* which of several that match, counting round from 0 */
} ob_device_params;

/* Replaces text in the kernels as they are built, which is how tests plant faults. */
typedef struct {
    const char *find, *replace;
    int applied;
} ob_source_edit;

/* A context and one in-order queue, for one thread at a time. */
typedef struct {
    ob_device_info info; /* with the imposed limits */
    cl_context context;
    cl_command_queue queue;
    size_t allocated_bytes;
    long dispatches;      /* counted at each launch */
    double build_seconds; /* spent compiling so far */
    ob_source_edit *edit; /* borrowed, normally NULL */
    struct ob_program *programs;
    struct ob_trace *trace;
    cl_mem staging_memory; /* pinned, which makes transfers several times faster */
    void *staging;
    size_t staging_bytes;
} ob_device;

ob_status ob_device_open(const ob_device_params *params, ob_device **device, ob_error *error);

/* On someone else's in-order queue, which is retained with its context until the device closes. */
ob_status ob_device_adopt(cl_command_queue queue, ob_device **device, ob_error *error);
void ob_device_close(ob_device **device);

/* Turns an OpenCL result into a status; `doing` completes "... failed". */
ob_status ob_cl_check(cl_int result, const char *doing, ob_error *error);

/* Waits for all queued work. */
ob_status ob_device_finish(ob_device *device, ob_error *error);
