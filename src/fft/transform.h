/* Inverse complex transforms of n x n arrays, in place and unscaled, by radix-2 Stockham passes.
 * They are planned into a list of launches, which ob_launch_enqueue() executes. */
#pragma once

#include "cl/buffer.h"
#include "cl/launch.h"
#include "fft/planner.h"

typedef struct {
    int n;
    bool is_double;
    bool in_local_memory; /* else each stage is a dispatch through global memory */
} ob_fft_params;

/* The caller's, so that it can refuse a case before anything is allocated. */
typedef struct {
    const ob_buffer *arrays; /* [array][y][x][real, imaginary] */
    const ob_buffer *twiddles, *spares[2];
} ob_fft_buffers;

ob_fft_limits ob_fft_limits_of(const ob_device *device, bool is_double);

/* The bytes of the twiddles and of each spare. */
ob_status ob_fft_size(const ob_device *device, const ob_fft_params *params, size_t *twiddles,
                      size_t *spare, ob_error *error);

/* Writes the twiddles, and appends the launches that transform every array in the buffer. */
ob_status ob_fft_plan(ob_device *device, const ob_fft_params *params, const ob_fft_buffers *buffers,
                      ob_launch_list *launches, ob_error *error);
