/* The random factor xi of a mode, whose mean square is 2. */
#pragma once

#include "params/params.h"

#include <complex.h>

/* From the random words r0 and r1. */
double complex ref_xi(ob_amplitudes amplitudes, uint32_t r0, uint32_t r1);
