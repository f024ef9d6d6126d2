#version 450
// Calls the functions for vertex and fragment shaders on a grid of rest positions.
#include "../../shaders/glsl/sampling.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 1) uniform sampler2DArray displacement;
layout(binding = 2) uniform sampler2DArray derivatives;
layout(binding = 3) uniform sampler2D foam;
layout(std140, binding = 4) uniform Places { vec2 corner, spacing; };
layout(std430, binding = 5) writeonly buffer Samples { vec4 samples[]; };

void main()
{
    vec2 rest = corner + spacing * vec2(gl_GlobalInvocationID.xy);
    uint slot = 2u * (gl_GlobalInvocationID.y * FOAM_N + gl_GlobalInvocationID.x);
    samples[slot] = vec4(ocean_position(displacement, rest), ocean_foam(foam, rest));
    samples[slot + 1u] = ocean_normal(displacement, derivatives, rest);
}
