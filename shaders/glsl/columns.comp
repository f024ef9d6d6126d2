#version 450
// A frame's first pass: evolves h0, and transforms the five planes of fields.glsl along y.
#include "fields.glsl"
#include "frame.glsl"
#include "functions.glsl"
#include "sea.glsl"
#include "words.glsl"

layout(std430, binding = 2) readonly buffer Twiddles { vec2 twiddles[]; };
layout(std430, binding = 3) readonly buffer Gains { vec2 gains[]; };
layout(std430, binding = 4) readonly buffer Pairs { vec4 pairs[]; };
layout(std430, binding = 5) readonly buffer Rates { uvec2 rates[]; };
layout(std430, binding = 6) readonly buffer Reaches { float reaches[]; };
layout(std430, binding = 7) writeonly buffer SouthPlanes { vec2 south_planes[]; };
layout(std430, binding = 8) writeonly buffer NorthPlanes { vec2 north_planes[]; };

#include "transform.glsl"

// Bits 40 to 71 of rate x ticks. Whole turns fall off the top, so the phase is as good after years
// as after seconds.
uint turn_at(uvec2 rate, uvec2 ticks)
{
    uint low = ticks.x >> 8 | ticks.y << 24, high = uint(int(ticks.y) >> 8), rest = ticks.x & 255u;
    return high_product(rate.x, low) + rate.x * high + rate.y * low + (rate.y >> 8) * rest +
           ((rate.y & 255u) * rest >> 8);
}

// H(k, t) = h0(k) exp(-i omega t) + conj(h0(-k)) exp(+i omega t)
vec2 evolve(vec4 pair, vec2 phase)
{
    return (pair.zw + pair.xy) * phase.x + times_i(pair.zw - pair.xy) * phase.y;
}

void main()
{
    uint cascade = gl_WorkGroupID.y, n = gl_WorkGroupID.x * LINES + OWN_LINE;
    if (gl_WorkGroupID.x * LINES >= sea.cascades[cascade].live_columns)
        return;

    uint column = cascade * (N / 2) + n;
    vec2 h[POINTS];
    float reach[POINTS];
    for (int i = 0; i < POINTS; i++) {
        int m = int(OWN_ITEM) + mode_offset(i);
        uint slot = column * (N / 2 + 1) + uint(i < POINTS / 2 ? m : -m);
        h[i] = evolve(pairs[column * N + OWN_ITEM + i * ITEMS],
                      phasor(turn_at(rates[slot], frame.ticks)));
        reach[i] = reaches[slot];
    }

    float yy_gain = gains[cascade * FIELD_COUNT + DISP_YY].x;
    float slope_gain = gains[cascade * FIELD_COUNT + SLOPE_Y].x;
    uint first = row_start(cascade, OWN_ITEM) + n * TILE;
    for (uint plane = 0u; plane < PLANE_COUNT; plane++) {
        // Coefficients of 1, m and m^2 rather than branches, so that one body serves every plane.
        vec2 plain = vec2(plane == PAIR_HEIGHT, 0.0);
        vec3 reached = vec3(plane == PAIR_XX, plane == PAIR_XY, 0.0);
        if (plane >= PAIR_YY) {
            plain.y = plane == PLANE_YY_WEST ? slope_gain : -slope_gain;
            reached.z = -yy_gain;
        }
        vec2 points[POINTS];
        for (int i = 0; i < POINTS; i++) {
            float m = float(OWN_ITEM) + float(mode_offset(i));
            points[i] = h[i] * (plain.x + plain.y * m +
                                (reached.x + (reached.y + reached.z * m) * m) * reach[i]);
        }
        transform_line(points);
        for (uint i = 0u; i < POINTS / 2; i++) {
            uint slot = first + plane * PLANE_STRIDE + row_start(0u, i * ITEMS);
            south_planes[slot] = points[i];
            north_planes[slot] = points[i + POINTS / 2];
        }
    }
}
