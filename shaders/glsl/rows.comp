#version 450
// A frame's second pass: transforms the pairs of fields.glsl along x, and writes the textures.
#include "fields.glsl"
#include "sea.glsl"
#include "storage.glsl"

layout(std430, binding = 1) readonly buffer Twiddles { vec2 twiddles[]; };
layout(std430, binding = 2) readonly buffer Gains { vec2 gains[]; };
layout(std430, binding = 3) readonly buffer SouthPlanes { PlaneElement south_planes[]; };
layout(std430, binding = 4) readonly buffer NorthPlanes { PlaneElement north_planes[]; };
layout(TEXEL_FORMAT, binding = 5) writeonly uniform image2DArray displacement;
layout(TEXEL_FORMAT, binding = 6) writeonly uniform image2DArray derivatives;

#include "transform.glsl"

// Long rows come from memory and not from the cache, so a plane is fetched while the one before it
// is transformed, if there are registers for it.
#define LOADS_AHEAD (POINTS == 16 && FP16)

const bool HAS_DISPLACEMENT = WANTS(HEIGHT) || WANTS(DISP_X) || WANTS_PAIR(PAIR_XY);
const bool HAS_DERIVATIVES = WANTS(SLOPE_X) || WANTS(DISP_XX) || WANTS_PAIR(PAIR_YY);

// A texel waits for three pairs, of which the first two are held.
void store_displacement(ivec3 at, Held height_pair, Held xx_pair, vec2 xy_pair)
{
    vec4 texel = vec4(WANTS(DISP_X) ? held(xx_pair).y : 0.0, xy_pair.y,
                      WANTS(HEIGHT) ? held(height_pair).x : 0.0, xy_pair.x);
    imageStore(displacement, at, UP_Y != 0 ? texel.xzyw : texel);
}

void store_derivatives(ivec3 at, Held height_pair, Held xx_pair, vec2 yy_pair)
{
    imageStore(derivatives, at, vec4(WANTS(SLOPE_X) ? held(height_pair).y : 0.0, yy_pair.y,
                                     WANTS(DISP_XX) ? held(xx_pair).x : 0.0, yy_pair.x));
}

// A pair's spectrum over its plane's, as the coefficients of 1 and n.
vec2 coefficients(uint pair, float even_gain, float odd_gain)
{
    if (pair == PAIR_YY)
        return vec2(1.0, 0.0);
    bool is_odd = pair != PAIR_HEIGHT;
    float own = is_odd ? odd_gain : even_gain, derivative = is_odd ? even_gain : odd_gain;
    return vec2(is_odd ? -1.0 : 1.0, own > 0.0 ? -derivative / own : 0.0);
}

// The first half of an invocation's points are east of n = 0, and the rest are west of it.
bool is_live(int i, int live_columns)
{
    int item = int(OWN_ITEM), offset = mode_offset(i);
    return i < POINTS / 2 ? offset < live_columns - item : -offset < live_columns + item;
}

// Column 0 stands in for one that was not computed, because a branch would hold up the loads.
int plane_slot(int i, uint row, uint plane, int live)
{
    uint west_plane = plane + uint(HAS_YY_WEST && plane == PAIR_COUNT - 1u);
    int east = int(row + plane * PLANE_STRIDE + OWN_ITEM * TILE) + mode_offset(i) * TILE;
    int west = int(row + west_plane * PLANE_STRIDE - OWN_ITEM * TILE) - mode_offset(i) * TILE;
    return is_live(i, live) ? (i < POINTS / 2 ? east : west) : int(row);
}

void load_plane(uint row, uint plane, int live, out PlaneElement elements[POINTS])
{
    if (gl_WorkGroupID.x * LINES < N / 2) {
        for (int i = 0; i < POINTS; i++)
            elements[i] = south_planes[plane_slot(i, row, plane, live)];
    } else {
        for (int i = 0; i < POINTS; i++)
            elements[i] = north_planes[plane_slot(i, row, plane, live)];
    }
}

void main()
{
    // The last cascade goes first, while its planes are still in the cache.
    uint cascade = sea.cascade_count - 1u - gl_WorkGroupID.y;
    uint y = gl_WorkGroupID.x * LINES + OWN_LINE, row = row_start(cascade, y % (N / 2));
    int item = int(OWN_ITEM), live = int(sea.cascades[cascade].live_columns);

    // A texture that holds no field is a single texel.
    if (!HAS_DISPLACEMENT && y + OWN_ITEM == 0u)
        imageStore(displacement, ivec3(0, 0, cascade), vec4(0.0));
    if (!HAS_DERIVATIVES && y + OWN_ITEM == 0u)
        imageStore(derivatives, ivec3(0, 0, cascade), vec4(0.0));

#if LOADS_AHEAD
    PlaneElement next[POINTS];
    load_plane(row, 0u, live, next);
#endif
    Held height_pairs[POINTS], xx_pairs[POINTS];
    for (uint plane = 0u; plane < PAIR_COUNT; plane++) {
        changing_zero = plane * (uint(live) >> 30);
        uint pair = pair_of(plane);
        vec2 even_gain = gains[cascade * FIELD_COUNT + 2u * pair];
        vec2 odd_gain = gains[cascade * FIELD_COUNT + 2u * pair + 1u];
        vec2 terms = coefficients(pair, even_gain.x, odd_gain.x);
#if LOADS_AHEAD
        PlaneElement elements[POINTS] = next;
        if (plane + 1u < PAIR_COUNT)
            load_plane(row, plane + 1u, live, next);
#else
        PlaneElement elements[POINTS];
        load_plane(row, plane, live, elements);
#endif
        // The west is the east's conjugate, and the plane of an odd field changes its sign too.
        bool is_odd = pair == PAIR_YY ? !WANTS(DISP_YY) : pair != PAIR_HEIGHT;
        vec2 mirror = is_odd ? vec2(-1.0, 1.0) : vec2(1.0, -1.0);
        vec2 points[POINTS];
        for (int i = 0; i < POINTS; i++) {
            float n = float(OWN_ITEM) + float(mode_offset(i));
            float weight = (terms.x + terms.y * n) * float(is_live(i, live));
            points[i] = from_plane(elements[i]) * (weight * (i < POINTS / 2 ? vec2(1.0) : mirror));
        }
        transform_line(points);
        vec2 gain = vec2(even_gain.y, odd_gain.y) * vec2(WANTS(2u * pair), WANTS(2u * pair + 1u));
        for (int i = 0; i < POINTS; i++)
            points[i] = storable(points[i] * (gain / PLANE_SCALE));

        if (pair == PAIR_HEIGHT) {
            for (int i = 0; i < POINTS; i++)
                height_pairs[i] = hold(points[i]);
        } else if (pair == PAIR_XX) {
            for (int i = 0; i < POINTS; i++)
                xx_pairs[i] = hold(points[i]);
        } else if (pair == PAIR_XY) {
            for (int i = 0; i < POINTS; i++)
                store_displacement(ivec3(item + i * ITEMS, y, cascade), height_pairs[i],
                                   xx_pairs[i], points[i]);
        } else {
            for (int i = 0; i < POINTS; i++)
                store_derivatives(ivec3(item + i * ITEMS, y, cascade), height_pairs[i],
                                  xx_pairs[i], points[i]);
        }
    }
    for (int i = 0; i < POINTS; i++) {
        ivec3 at = ivec3(item + i * ITEMS, y, cascade);
        if (HAS_DISPLACEMENT && !WANTS_PAIR(PAIR_XY))
            store_displacement(at, height_pairs[i], xx_pairs[i], vec2(0.0));
        if (HAS_DERIVATIVES && !WANTS_PAIR(PAIR_YY))
            store_derivatives(at, height_pairs[i], xx_pairs[i], vec2(0.0));
    }
}
