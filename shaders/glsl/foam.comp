#version 450
// df/dt = q (1 - f) - f/tau, with q = R clamp((Jt - J)/Jw, 0, 1), on a window that may move.
#include "fields.glsl"
#include "frame.glsl"
#include "functions.glsl"
#include "sea.glsl"
#include "storage.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 2) uniform sampler2DArray displacement;
layout(binding = 3) uniform sampler2DArray derivatives;
layout(std430, binding = 4) buffer FoamState { vec2 foam_state[]; }; // the cover, and q
layout(TEXEL_FORMAT, binding = 5) writeonly uniform image2D foam;

// (disp_xx, disp_yy, disp_xy)
vec3 strain_in_texel(uvec2 texel, uint cascade)
{
    ivec3 at = ivec3(texel % N, cascade);
    return vec3(texelFetch(derivatives, at, 0).zw, texelFetch(displacement, at, 0).w);
}

// Whole tiles fall off the top of the product, so a far cell is placed as well as a near one.
// A sampler would round its weights to eight bits.
vec3 strain_in_cell(ivec2 cell, uint cascade)
{
    uvec2 place = uvec2(cell) * sea.cascades[cascade].foam_stride;
    uvec2 texel = place / (0x80000000u / (N / 2));
    vec2 past = vec2(place * N) / 4294967296.0;
    return mix(mix(strain_in_texel(texel, cascade),
                   strain_in_texel(texel + uvec2(1u, 0u), cascade), past.x),
               mix(strain_in_texel(texel + uvec2(0u, 1u), cascade),
                   strain_in_texel(texel + uvec2(1u, 1u), cascade), past.x),
               past.y);
}

void main()
{
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 cell = frame.foam_corner + ((texel - frame.foam_corner) & (FOAM_N - 1));
    vec3 strain = vec3(0.0);
    bool has_strain = WANTS(DISP_XX) && WANTS(DISP_YY) && WANTS(DISP_XY);
    for (uint cascade = 0u; has_strain && cascade < sea.cascade_count; cascade++)
        strain += strain_in_cell(cell, cascade);
    float jacobian = 1.0 + (strain.x + strain.y + (strain.x * strain.y - strain.z * strain.z));
    float ramp = (sea.foam_threshold - jacobian) / sea.foam_width;
    float source = sea.foam_rate * clamp(ramp, 0.0, 1.0);

    // The step is exact for the mean of q at its two ends, so foam does not follow the frame rate.
    int slot = texel.y * FOAM_N + texel.x;
    uvec2 in_last_window = uvec2(cell - frame.last_foam_corner);
    float cover = 0.0;
    if (frame.step > 0.0 && max(in_last_window.x, in_last_window.y) < FOAM_N) {
        vec2 last = foam_state[slot];
        float mean = (last.y + source) / 2.0, r = mean + 1.0 / sea.foam_lifetime;
        cover = min(last.x - (mean / r - last.x) * exponential_less_one(-r * frame.step), 1.0);
    }
    foam_state[slot] = vec2(cover, source);
    imageStore(foam, texel, vec4(storable(vec2(cover, jacobian)), 0.0, 0.0));
}
