#version 450
// One cascade's spectra at one time. Each texel holds two complex numbers, and each of those two
// real fields, as F + i G.

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 0, binding = 0) uniform Tile {
    float side, gravity, depth, choppiness;
} tile;
layout(set = 1, binding = 0) uniform sampler2D h0;
layout(set = 1, binding = 1, rgba32f) writeonly uniform image2D offsets;
layout(set = 1, binding = 2, rgba32f) writeonly uniform image2D derivatives;
layout(push_constant) uniform Clock { float time; };

vec2 times(vec2 a, vec2 b)
{
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

void main()
{
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    int n = textureSize(h0, 0).x;
    vec2 k = vec2((texel + n / 2) % n - n / 2) * (6.283185307 / tile.side);
    float size = max(length(k), 1e-6), tanh_kd = tanh(min(size * tile.depth, 10.0));
    float phase = sqrt(tile.gravity * size * tanh_kd) * time;

    vec4 pair = texelFetch(h0, texel, 0);
    vec2 h = times(pair.xy, vec2(cos(phase), -sin(phase))) +
             times(pair.zw, vec2(cos(phase), sin(phase)));
    vec2 chop = k * (tile.choppiness / (size * tanh_kd));
    // (disp_x, height) and (disp_z, disp_xz); then (slope_x, slope_z) and (disp_xx, disp_zz).
    imageStore(offsets, texel,
               vec4(times(h, vec2(0.0, chop.x + 1.0)), times(h, vec2(0.0, chop.y - chop.x * k.y))));
    imageStore(derivatives, texel, vec4(times(h, vec2(-k.y, k.x)), times(h, -chop * k)));
}
