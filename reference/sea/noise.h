/* The random factor xi of a mode, whose mean square is 2. */
#ifndef OB_REFERENCE_SEA_NOISE_H
#define OB_REFERENCE_SEA_NOISE_H

#include "params/params.h"

#include <complex.h>

/* From the random words r0 and r1. */
double complex ref_xi(ob_amplitudes amplitudes, uint32_t r0, uint32_t r1);

#endif
