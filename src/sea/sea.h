/* The open sea on an OpenCL device. Host mode arrays are N x N and centred: mode (n, m) is at
 * [m + N/2][n + N/2]. Reads wait for the queued work. */
#pragma once

#include "cl/device.h"
#include "params/fields.h"
#include "params/params.h"
#include "params/run.h"
#include "sea/tuning.h"

#include <complex.h>

typedef struct ob_sea ob_sea;

typedef struct {
    ob_run run;
    ob_fused_tuning tuning;         /* zeroed for the defaults */
    const struct ob_sea_peer *peer; /* replaces the plan unless NULL */
    bool is_derivative; /* -i omega h0 in place of h0: the linear fields' time derivatives */
    bool is_direct;     /* follows from `waves`: a direct sum replaces the plan */
} ob_sea_config;

static inline bool ob_sea_config_is_fused(const ob_sea_config *config)
{
    return !config->peer && !config->is_direct && config->run.plan == OB_PLAN_FUSED;
}

/* Whether the case fits now, with `host_bytes` more on the host; OB_TOO_LARGE if not. */
ob_status ob_sea_require(ob_device *device, const ob_sea_params *params,
                         const ob_sea_config *config, size_t host_bytes, ob_error *error);

/* Builds the kernels and h0. A case that the device cannot hold is OB_TOO_LARGE. The device must
 * outlive the sea. */
ob_status ob_sea_create(ob_device *device, const ob_sea_params *params, const ob_sea_config *config,
                        ob_sea **sea, ob_error *error);
void ob_sea_destroy(ob_sea **sea);

/* Changes anything but N, the number of cascades, and the kind and number of waves. Nothing is
 * compiled. */
ob_status ob_sea_set_state(ob_sea *sea, const ob_sea_params *params, ob_error *error);

/* Queues h0 for another seed. An FFT sea keeps its V, and nothing is waited for. */
ob_status ob_sea_reseed(ob_sea *sea, uint64_t seed, ob_error *error);

/* Replaces h0 of an FFT sea until its next state, and V by 2 |h0|^2. `h0` is [cascade][mode], and
 * zero at k = 0 and on the Nyquist lines. */
ob_status ob_sea_write_h0(ob_sea *sea, const double complex *h0, ob_error *error);

/* A second sea whose linear fields are this one's time derivatives. It follows no later change. */
ob_status ob_sea_create_derivative(ob_sea *sea, ob_sea **derivative, ob_error *error);

/* The configuration as it was fitted to the device. */
const ob_sea_config *ob_sea_get_config(const ob_sea *sea);
const char *ob_sea_config_name(const ob_sea_config *config);
size_t ob_sea_device_bytes(const ob_sea *sea);

/* False for the fields that the run or the minimal layout leaves out. */
bool ob_sea_has_field(const ob_sea *sea, ob_field field);

/* OB_BAD_INPUT if the run leaves out any of a set that `user`, such as "surface", needs. */
ob_status ob_sea_require_fields(const ob_sea *sea, unsigned needed, const char *user,
                                ob_error *error);

/* Queues all fields of all cascades at that time, and returns at once. */
ob_status ob_sea_enqueue_frame(ob_sea *sea, int64_t ticks, ob_error *error);
ob_status ob_sea_finish(ob_sea *sea, ob_error *error);

/* The buffer that holds a field, from `*offset` bytes on. */
cl_mem ob_sea_field_memory(const ob_sea *sea, int cascade, ob_field field, size_t *offset);

/* N x N samples as they are stored, [y][x], valid until the next call on this device. */
ob_status ob_sea_view_field(ob_sea *sea, int cascade, ob_field field, const void **samples,
                            ob_error *error);

/* N x N samples, [y][x]: doubles from fp64 kernels, else floats. */
ob_status ob_sea_read_field(ob_sea *sea, int cascade, ob_field field, void *samples,
                            ob_error *error);
/* Replaces a field of the current frame, which must not be stored as fp16. */
ob_status ob_sea_write_field(ob_sea *sea, int cascade, ob_field field, const double *samples,
                             ob_error *error);
ob_status ob_sea_read_h0(ob_sea *sea, int cascade, double complex *h0, ob_error *error);
ob_status ob_sea_read_variance(ob_sea *sea, int cascade, double *variance, ob_error *error);
