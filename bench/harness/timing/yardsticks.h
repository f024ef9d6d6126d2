/* What the device does at best, measured in the same run as the frames. */
#ifndef OB_BENCH_HARNESS_TIMING_YARDSTICKS_H
#define OB_BENCH_HARNESS_TIMING_YARDSTICKS_H

#include "cl/buffer.h"
#include "cl/launch.h"
#include "harness/timing/sampler.h"

typedef struct {
    ob_device *device;
    ob_buffer from, to;
    ob_launch_list launch;
} workload;

typedef struct {
    double copy_bytes_per_us; /* read and written, in buffers far larger than any cache */
    double dispatch_us;       /* of a kernel that does nothing */
    workload controls[CONTROL_COUNT];
} yardsticks;

/* Destroy also follows a failure. */
ob_status yardsticks_measure(ob_device *device, yardsticks *measured, ob_error *error);
void yardsticks_destroy(yardsticks *measured);

contender control_contender(yardsticks *measured, control_kind kind);

#endif
