#version 450
// The transforms' twiddles. In the stage that joins `radix` transforms of length `span`, entry
// r span + position is r position/(radix span) of a turn.
#include "functions.glsl"

layout(local_size_x = 64) in;
layout(std430, binding = 0) writeonly buffer Twiddles { vec2 twiddles[]; };

void main()
{
    uint entry = gl_GlobalInvocationID.x, radix = RADIX, span = 1u;
    while (span * radix <= entry)
        span *= radix;
    uint joined = min(span * radix, uint(N));
    twiddles[entry] = phasor((entry / span * (entry % span)) << (32 - findMSB(joined)));
}
