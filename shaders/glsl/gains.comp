#version 450
// Two fields that share a transform share its rounding error, so each goes in with an rms near 1.
// Spectra are formed from whole mode numbers; the gain out brings dk and the choppiness as well.
#include "fields.glsl"
#include "functions.glsl"
#include "sea.glsl"

layout(local_size_x = FIELD_COUNT) in;
layout(std430, binding = 1) readonly buffer Energies { vec4 energies[]; };
layout(std430, binding = 2) writeonly buffer Gains { vec2 gains[]; };

void main()
{
    uint field = gl_LocalInvocationID.x, cascade = gl_WorkGroupID.x;
    float energy = 0.0;
    for (uint n = 0u; n < N / 2; n++)
        energy += energies[2u * (cascade * (N / 2) + n) + field / 4u][field % 4u];

    bool is_derivative = field != HEIGHT && field != DISP_X && field != DISP_Y;
    bool is_horizontal = field != HEIGHT && field != SLOPE_X && field != SLOPE_Y;
    float factor =
        (is_derivative ? sea.cascades[cascade].dk : 1.0) * (is_horizontal ? sea.choppiness : 1.0);
    // A power of two adds no rounding. An empty field gets exact zeros.
    int size = ((exponent_of(energy) + 1) >> 1) - BOOST;
    vec2 gain = vec2(power_of_two(-size), factor * power_of_two(size));
    gains[cascade * FIELD_COUNT + field] = energy > 0.0 && factor > 0.0 ? gain : vec2(0.0);
}
