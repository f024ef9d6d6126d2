/* The tolerances of docs/reference/validation.md. `phase` is omega_max |t|, in radians. */
#pragma once

#include "norms/norms.h"

/* Against the reference started from the device's own h0. Values stored in fp16 are held to the
 * fp32 tolerance once their rounding is forgiven. */
ob_tolerance ob_tolerance_from_h0(ob_format storage, double seconds, double phase);

/* Against the reference alone, spectrum included. */
ob_tolerance ob_tolerance_end_to_end(ob_format storage, double seconds, double phase);

/* In place of either, for whatever has passed through fp16 between the transform's passes. */
ob_tolerance ob_tolerance_half_intermediate(ob_format storage, bool is_end_to_end);

/* The latest time, in s, at which fp32 kernels are sure to meet these for waves up to that
 * frequency. A frame's frequencies are long doubles on both sides, and a probe's are doubles. */
double ob_tolerance_latest_seconds(double omega_max, bool is_probed);
