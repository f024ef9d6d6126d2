#version 450
// A frame's first pass: evolves h0, and transforms the planes of fields.glsl along y.
#include "fields.glsl"
#include "frame.glsl"
#include "functions.glsl"
#include "sea.glsl"
#include "storage.glsl"
#include "words.glsl"

layout(std430, binding = 2) readonly buffer Twiddles { vec2 twiddles[]; };
layout(std430, binding = 3) readonly buffer Gains { vec2 gains[]; };
layout(std430, binding = 4) readonly buffer Pairs { vec4 pairs[]; };
layout(std430, binding = 5) readonly buffer Rates { uvec2 rates[]; };
layout(std430, binding = 6) readonly buffer Reaches { float reaches[]; };
layout(std430, binding = 7) writeonly buffer SouthPlanes { PlaneElement south_planes[]; };
layout(std430, binding = 8) writeonly buffer NorthPlanes { PlaneElement north_planes[]; };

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

float gain_of(uint field)
{
    return PLANE_SCALE * gains[gl_WorkGroupID.y * FIELD_COUNT + field].x;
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

    float height_gain = gain_of(HEIGHT), x_gain = gain_of(DISP_X) * float(n);
    float y_gain = gain_of(DISP_Y), yy_gain = WANTS(DISP_YY) ? gain_of(DISP_YY) : 0.0;
    float slope_gain = WANTS(SLOPE_Y) ? gain_of(SLOPE_Y) : 0.0;
    uint first = row_start(cascade, OWN_ITEM) + n * TILE;
    for (uint plane = 0u; plane < PLANES; plane++) {
        // Coefficients of 1, m and m^2 rather than branches, so that one body serves every plane.
        uint pair = pair_of(plane);
        vec2 plain = vec2(pair == PAIR_HEIGHT ? height_gain : 0.0, 0.0);
        vec3 reached = vec3(pair == PAIR_XX ? x_gain : 0.0, pair == PAIR_XY ? y_gain : 0.0, 0.0);
        if (pair >= PAIR_YY) {
            plain.y = pair == YY_WEST ? slope_gain : -slope_gain;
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
            south_planes[slot] = to_plane(points[i]);
            north_planes[slot] = to_plane(points[i + POINTS / 2]);
        }
    }
}
