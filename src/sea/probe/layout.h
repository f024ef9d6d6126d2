/* What the probes' host code and their kernels both read. */
#ifndef OB_SEA_PROBE_LAYOUT_H
#define OB_SEA_PROBE_LAYOUT_H

#include "cl/layout.h"

#ifndef __OPENCL_VERSION__
#include <params/probe.h>
#endif

enum {
    PROBE_HEIGHT,
    PROBE_DISP_X,
    PROBE_DISP_Y,
    PROBE_NORMAL_X,
    PROBE_NORMAL_Y,
    PROBE_NORMAL_Z,
    PROBE_VELOCITY_X,
    PROBE_VELOCITY_Y,
    PROBE_VELOCITY_Z,
    PROBE_PRESSURE,
    PROBE_FOLDED,
    PROBE_ACCELERATION_X,
    PROBE_ACCELERATION_Y,
    PROBE_ACCELERATION_Z,
    PROBE_WET,
    PROBE_HEIGHT_SECOND,
    PROBE_FIELD_COUNT,
};
OB_SAME_VALUE(PROBE_HEIGHT, OB_PROBE_HEIGHT);
OB_SAME_VALUE(PROBE_DISP_X, OB_PROBE_DISP_X);
OB_SAME_VALUE(PROBE_DISP_Y, OB_PROBE_DISP_Y);
OB_SAME_VALUE(PROBE_NORMAL_X, OB_PROBE_NORMAL_X);
OB_SAME_VALUE(PROBE_NORMAL_Y, OB_PROBE_NORMAL_Y);
OB_SAME_VALUE(PROBE_NORMAL_Z, OB_PROBE_NORMAL_Z);
OB_SAME_VALUE(PROBE_VELOCITY_X, OB_PROBE_VELOCITY_X);
OB_SAME_VALUE(PROBE_VELOCITY_Y, OB_PROBE_VELOCITY_Y);
OB_SAME_VALUE(PROBE_VELOCITY_Z, OB_PROBE_VELOCITY_Z);
OB_SAME_VALUE(PROBE_PRESSURE, OB_PROBE_PRESSURE);
OB_SAME_VALUE(PROBE_FOLDED, OB_PROBE_FOLDED);
OB_SAME_VALUE(PROBE_ACCELERATION_X, OB_PROBE_ACCELERATION_X);
OB_SAME_VALUE(PROBE_ACCELERATION_Y, OB_PROBE_ACCELERATION_Y);
OB_SAME_VALUE(PROBE_ACCELERATION_Z, OB_PROBE_ACCELERATION_Z);
OB_SAME_VALUE(PROBE_WET, OB_PROBE_WET);
OB_SAME_VALUE(PROBE_HEIGHT_SECOND, OB_PROBE_HEIGHT_SECOND);
OB_SAME_VALUE(PROBE_FIELD_COUNT, OB_PROBE_FIELD_COUNT);

/* In a kernel a member holds a bundle of waves, so the host takes only the members' order
 * from these structs. An angle is as wide as a real: half turns in fp64, and in fp32 a whole number
 * with 2^32 to the turn. */
#ifndef __OPENCL_VERSION__
typedef double probe_real, probe_angle;
#elif FP64
typedef bundle probe_real, probe_angle;
#else
typedef bundle probe_real;
typedef BUNDLED(uint) probe_angle;
#endif

typedef struct {
    probe_real kx, ky, amplitude, omega;
    probe_real reach;           /* Q/k */
    probe_angle rate, fraction; /* of the phase in a tick; `fraction` is the next 32 bits in fp32 */
} probe_wave;

/* What a wave is to one point, over its amplitude. */
typedef struct {
    probe_angle phase; /* at the start of the epoch */
    probe_real horizontal /* over k */, vertical, pressure;
} probe_arrival;

#endif
