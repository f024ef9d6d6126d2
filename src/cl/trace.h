/* Device time by kernel, from events. Events slow the queue, so frames are timed without them. */
#pragma once

#include "cl/device.h"

enum { OB_MAX_TRACED_KERNELS = 8 };

typedef struct {
    const char *name;
    long dispatches;
    double seconds;
} ob_kernel_time;

typedef struct {
    ob_kernel_time kernels[OB_MAX_TRACED_KERNELS];
    int count;
    double wall_seconds;
    bool is_plausible; /* the event times fit within the host clock's */
} ob_profile;

ob_status ob_trace_begin(ob_device *device, ob_error *error);

/* Waits for the traced work. Must follow every successful begin. */
ob_status ob_trace_end(ob_device *device, ob_profile *profile, ob_error *error);

/* Takes over the event. */
cl_int ob_trace_record(struct ob_trace *trace, const char *name, cl_event event);
