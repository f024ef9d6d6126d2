/* The same arguments in every run, and their passage between the two sides. */
#pragma once

#include "reference/sea/philox.h"
#include "reference/vector.h"

/* `*drawn` counts the draws so far. */
static inline double draw_between(uint32_t *drawn, double low, double high)
{
    return low + (high - low) * ref_philox((ref_philox_block){{++*drawn}}, 0).word[0] * 0x1p-32;
}

static inline ref_vec3 vector_of(const float *values)
{
    return (ref_vec3){values[0], values[1], values[2]};
}

static inline void store_vector(ref_vec3 vector, float *values)
{
    values[0] = (float)vector.x;
    values[1] = (float)vector.y;
    values[2] = (float)vector.z;
}
