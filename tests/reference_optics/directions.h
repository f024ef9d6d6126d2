/* Directions and colours for the tests of the optics. */
#pragma once

#include "reference/vector.h"
#include "support/test.h"

#define DEGREE (M_PI / 180)

#define ASSERT_SAME_TRIPLE(actual, expected, tolerance)                                            \
    ASSERT_NEAR(ref_length(ref_sub((actual), (expected))), 0, (tolerance))

static inline ref_vec3 direction(double from_zenith, double azimuth)
{
    return (ref_vec3){sin(from_zenith) * cos(azimuth), sin(from_zenith) * sin(azimuth),
                      cos(from_zenith)};
}

static inline ref_vec3 random_direction(uint64_t *state, double most_from_zenith)
{
    const double from_zenith = most_from_zenith * test_uniform(state);
    return direction(from_zenith, 2 * M_PI * test_uniform(state));
}
