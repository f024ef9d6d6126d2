/* Reading the surf's fields, for kernels that draw them. Needs FP64, or is fp32 without it. */
#include "surf/layout.h"

/* Where to read the patch of a foam pattern that is centred on `centre`, for the material point m
 * of a map: the patch follows the water without its rigid rotation. */
INLINE real2 pattern_point(real2 m, real turn, real2 centre)
{
    return centre + rotated(m - centre, (real2)(cos(turn), sin(turn)));
}
