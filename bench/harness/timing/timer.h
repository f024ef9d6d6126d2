/* The one way in which frames are timed: in turns with fixed controls, beside what the device does
 * at best in the same run. */
#pragma once

#include "cl/buffer.h"
#include "cl/launch.h"
#include "cl/trace.h"
#include "harness/timing/sampler.h"

/* What a sweep finds out about one way of computing a case. */
typedef struct {
    long dispatches; /* in a frame; 0 where they cannot be counted */
    size_t device_bytes;
    double build_seconds; /* compiling what nothing earlier had needed */

    /* The costs of one frame; 0 where they do not apply. */
    double updates;            /* cells, pixels or the like */
    double floor_bytes;        /* that no implementation could avoid moving */
    double fields_floor_bytes; /* the same for just the fields that it stores, as it stores them */
    double simulated_seconds;  /* for the multiple of real time */

    /* Without timing there are no samples, and the rest is unset. */
    time_samples times, controls[CONTROL_COUNT];
    bool settled;
    ob_profile profile;
    long profiled_frames;
} timed_case;

typedef struct {
    ob_device *device;
    ob_buffer from, to;
    ob_launch_list launch;
} workload;

/* Fill in the first two members of a zeroed one. */
typedef struct {
    ob_device *device;
    double seconds;           /* to sample a job whose time does not settle */
    double copy_bytes_per_us; /* read and written, in buffers far larger than any cache */
    double dispatch_us;       /* of a kernel that does nothing */
    workload controls[CONTROL_COUNT];
} frame_timer;

/* Measures the device, and sets up the controls. A timer that only ranks its jobs needs neither.
 * Destroy also follows a failure. */
ob_status frame_timer_calibrate(frame_timer *timer, ob_error *error);
void frame_timer_destroy(frame_timer *timer);

/* Runs one frame, and counts its launches. */
ob_status timed_job_count(ob_device *device, timed_job *job, timed_case *result, ob_error *error);

/* Fills in the times of each job's result. A calibrated timer then runs a few more frames of each
 * that has dispatches, to see what its kernels take. */
ob_status frame_timer_run(frame_timer *timer, const timed_job *jobs, timed_case *const *results,
                          int count, ob_error *error);
