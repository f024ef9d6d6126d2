#version 450
// A frame's second pass: transforms the four pairs of fields.glsl along x, and writes the textures.
#include "fields.glsl"
#include "sea.glsl"
#include "storage.glsl"

layout(std430, binding = 1) readonly buffer Twiddles { vec2 twiddles[]; };
layout(std430, binding = 2) readonly buffer Gains { vec2 gains[]; };
layout(std430, binding = 3) readonly buffer SouthPlanes { vec2 south_planes[]; };
layout(std430, binding = 4) readonly buffer NorthPlanes { vec2 north_planes[]; };
layout(TEXEL_FORMAT, binding = 5) writeonly uniform image2DArray displacement;
layout(TEXEL_FORMAT, binding = 6) writeonly uniform image2DArray derivatives;

#include "transform.glsl"

// Long rows come from memory and not from the cache, so a plane is fetched while the one before it
// is transformed, if there are registers for it.
#define LOADS_AHEAD (POINTS == 16 && FP16)

// A pair's spectrum over its plane's, as the coefficients of 1, n and n^2.
vec3 coefficients(uint pair, float even_gain, float odd_gain)
{
    if (pair == PAIR_HEIGHT)
        return vec3(even_gain, -odd_gain, 0.0);
    if (pair == PAIR_XX)
        return vec3(0.0, -odd_gain, -even_gain);
    return pair == PAIR_XY ? vec3(-odd_gain, -even_gain, 0.0) : vec3(1.0, 0.0, 0.0);
}

// The first half of an invocation's points are east of n = 0, and the rest are west of it.
bool is_live(int i, int live_columns)
{
    int item = int(OWN_ITEM), offset = mode_offset(i);
    return i < POINTS / 2 ? offset < live_columns - item : -offset < live_columns + item;
}

// Column 0 stands in for one that was not computed, because a branch would hold up the loads.
int plane_slot(int i, uint row, uint pair, int live)
{
    uint west_plane = pair == PAIR_YY ? PLANE_YY_WEST : pair;
    int east = int(row + pair * PLANE_STRIDE + OWN_ITEM * TILE) + mode_offset(i) * TILE;
    int west = int(row + west_plane * PLANE_STRIDE - OWN_ITEM * TILE) - mode_offset(i) * TILE;
    return is_live(i, live) ? (i < POINTS / 2 ? east : west) : int(row);
}

void load_plane(uint row, uint pair, int live, out vec2 points[POINTS])
{
    if (gl_WorkGroupID.x * LINES < N / 2) {
        for (int i = 0; i < POINTS; i++)
            points[i] = south_planes[plane_slot(i, row, pair, live)];
    } else {
        for (int i = 0; i < POINTS; i++)
            points[i] = north_planes[plane_slot(i, row, pair, live)];
    }
}

void main()
{
    // The last cascade goes first, while its planes are still in the cache.
    uint cascade = sea.cascade_count - 1u - gl_WorkGroupID.y;
    uint y = gl_WorkGroupID.x * LINES + OWN_LINE, row = row_start(cascade, y % (N / 2));
    int item = int(OWN_ITEM), live = int(sea.cascades[cascade].live_columns);

#if LOADS_AHEAD
    vec2 next[POINTS];
    load_plane(row, 0u, live, next);
#endif
    Held height_pairs[POINTS], xx_pairs[POINTS];
    for (uint pair = 0u; pair < PAIR_COUNT; pair++) {
        changing_zero = pair * (uint(live) >> 30);
        vec2 even_gain = gains[cascade * FIELD_COUNT + 2u * pair];
        vec2 odd_gain = gains[cascade * FIELD_COUNT + 2u * pair + 1u];
        vec3 terms = coefficients(pair, even_gain.x, odd_gain.x);
#if LOADS_AHEAD
        vec2 points[POINTS] = next;
        if (pair + 1u < PAIR_COUNT)
            load_plane(row, pair + 1u, live, next);
#else
        vec2 points[POINTS];
        load_plane(row, pair, live, points);
#endif
        // The west is the east's conjugate, and a plane that is odd in m changes its sign too.
        vec2 mirror = pair == PAIR_XY ? vec2(-1.0, 1.0) : vec2(1.0, -1.0);
        for (int i = 0; i < POINTS; i++) {
            float n = float(OWN_ITEM) + float(mode_offset(i));
            float weight = (terms.x + (terms.y + terms.z * n) * n) * float(is_live(i, live));
            points[i] *= weight * (i < POINTS / 2 ? vec2(1.0) : mirror);
        }
        transform_line(points);
        for (int i = 0; i < POINTS; i++)
            points[i] = storable(points[i] * vec2(even_gain.y, odd_gain.y));

        if (pair == PAIR_HEIGHT) {
            for (int i = 0; i < POINTS; i++)
                height_pairs[i] = hold(points[i]);
        } else if (pair == PAIR_XX) {
            for (int i = 0; i < POINTS; i++)
                xx_pairs[i] = hold(points[i]);
        } else if (pair == PAIR_XY) {
            for (int i = 0; i < POINTS; i++) {
                vec4 texel =
                    vec4(held(xx_pairs[i]).y, points[i].y, held(height_pairs[i]).x, points[i].x);
                imageStore(displacement, ivec3(item + i * ITEMS, y, cascade),
                           UP_Y != 0 ? texel.xzyw : texel);
            }
        } else {
            for (int i = 0; i < POINTS; i++)
                imageStore(
                    derivatives, ivec3(item + i * ITEMS, y, cascade),
                    vec4(held(height_pairs[i]).y, points[i].y, held(xx_pairs[i]).x, points[i].x));
        }
    }
}
