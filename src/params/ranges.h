/* The ranges of quantities that more than one option takes, as parts of an ob_option row. */
#pragma once

#include "core/times.h"

#include <math.h>

#define OB_MIN_LENGTH 0.001 /* m: of a tile, a wavelength or a depth */
#define OB_MAX_LENGTH 1e5
#define OB_MAX_BEARING 720 /* degrees, either way */
#define OB_MAX_HS 100      /* m */

#define OB_LENGTH_RANGE .min = OB_MIN_LENGTH, .max = OB_MAX_LENGTH, .units = "m"
#define OB_DEPTH_RANGE OB_LENGTH_RANGE, .word = "deep", .word_value = INFINITY
#define OB_BEARING_RANGE .min = -OB_MAX_BEARING, .max = OB_MAX_BEARING, .units = "degrees"
#define OB_GRAVITY_RANGE .min = 0.01, .max = 1000, .units = "m/s2"
#define OB_SURFACE_TENSION_RANGE .max = 1, .units = "N/m"
#define OB_LOOP_PERIOD_RANGE .min = 0.01, .max = OB_MAX_SECONDS, .units = "s"
