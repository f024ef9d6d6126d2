// A frame's second pass: transforms the four pairs of fields.wgsl along x, and writes the textures.
#include "fields.wgsl"
#include "sea.wgsl"
#include "storage.wgsl"
#include "transform.wgsl"

@group(0) @binding(1) var<storage> twiddles: array<vec2f>;
@group(0) @binding(2) var<storage> gains: array<vec2f>;
@group(0) @binding(3) var<storage> south_planes: array<vec2f>;
@group(0) @binding(4) var<storage> north_planes: array<vec2f>;
@group(0) @binding(5) var displacement: WrittenMaps;
@group(0) @binding(6) var derivatives: WrittenMaps;

// Long rows come from memory and not from the cache, so a plane is fetched while the one before it
// is transformed, if there are registers for it.
const LOADS_AHEAD = POINTS == 16u && FP16 != 0;

// A pair's spectrum over its plane's, as the coefficients of 1, n and n^2.
fn coefficients(pair: u32, even_gain: f32, odd_gain: f32) -> vec3f {
    if pair == PAIR_HEIGHT {
        return vec3(even_gain, -odd_gain, 0.0);
    }
    if pair == PAIR_XX {
        return vec3(0.0, -odd_gain, -even_gain);
    }
    return select(vec3(1.0, 0.0, 0.0), vec3(-odd_gain, -even_gain, 0.0), pair == PAIR_XY);
}

// The first half of an invocation's points are east of n = 0, and the rest are west of it.
fn column_of(i: u32, own: Place) -> u32 {
    return select(N - i * ITEMS - own.item, i * ITEMS + own.item, i < POINTS / 2u);
}

// Column 0 stands in for one that was not computed, because a branch would hold up the loads.
fn slot_in_row(pair: u32, i: u32, own: Place, live_columns: u32) -> u32 {
    let plane = select(pair, PLANE_YY_WEST, pair == PAIR_YY && i >= POINTS / 2u);
    let column = column_of(i, own);
    return select(0u, plane * PLANE_STRIDE + column * TILE, column < live_columns);
}

fn load_plane(pair: u32, cascade: u32, y: u32, own: Place) -> Points {
    let row = row_start(cascade, y % (N / 2));
    let live_columns = sea.cascades[cascade].live_columns;
    var points: Points;
    if y < N / 2 {
        for (var i = 0u; i < POINTS; i++) {
            points[i] = south_planes[row + slot_in_row(pair, i, own, live_columns)];
        }
    } else {
        for (var i = 0u; i < POINTS; i++) {
            points[i] = north_planes[row + slot_in_row(pair, i, own, live_columns)];
        }
    }
    return points;
}

// From a plane's row to its pair's two fields, ready to be stored.
fn transform_pair(plane: Points, pair: u32, cascade: u32, own: Place) -> Points {
    let even_gain = gains[cascade * FIELD_COUNT + 2u * pair];
    let odd_gain = gains[cascade * FIELD_COUNT + 2u * pair + 1u];
    let terms = coefficients(pair, even_gain.x, odd_gain.x);
    // The west is the east's conjugate, and a plane that is odd in m changes its sign too.
    let mirror = select(vec2(1.0, -1.0), vec2(-1.0, 1.0), pair == PAIR_XY);
    var points = plane;
    for (var i = 0u; i < POINTS; i++) {
        let n = f32(own.item) + f32(mode_offset(i));
        let is_live = column_of(i, own) < sea.cascades[cascade].live_columns;
        let weight = (terms.x + (terms.y + terms.z * n) * n) * f32(is_live);
        points[i] *= weight * select(mirror, vec2(1.0), i < POINTS / 2u);
    }
    transform_line(&points, own);
    for (var i = 0u; i < POINTS; i++) {
        points[i] = storable(points[i] * vec2(even_gain.y, odd_gain.y));
    }
    return points;
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
    // The last cascade goes first, while its planes are still in the cache.
    let cascade = sea.cascade_count - 1u - group.y;
    let y = group.x * LINES + place_of(invocation).line;

    var height_pairs: array<vec2u, POINTS>;
    var xx_pairs: array<vec2u, POINTS>;
    var next: Points;
    if LOADS_AHEAD {
        next = load_plane(0u, cascade, y, place_of(invocation));
    }
    for (var pair = 0u; pair < PAIR_COUNT; pair++) {
        // A compiler keeps whatever a loop does not change in registers, which can leave room for
        // too few workgroups. A zero that looks as if it changed prevents that.
        let own = place_of(invocation + pair * (sea.cascade_count >> 30u));
        var points = next;
        if !LOADS_AHEAD {
            points = load_plane(pair, cascade, y, own);
        } else if pair + 1u < PAIR_COUNT {
            next = load_plane(pair + 1u, cascade, y, own);
        }
        points = transform_pair(points, pair, cascade, own);

        if pair == PAIR_HEIGHT {
            for (var i = 0u; i < POINTS; i++) {
                height_pairs[i] = hold(points[i]);
            }
        } else if pair == PAIR_XX {
            for (var i = 0u; i < POINTS; i++) {
                xx_pairs[i] = hold(points[i]);
            }
        } else if pair == PAIR_XY {
            for (var i = 0u; i < POINTS; i++) {
                let texel =
                    vec4(held(xx_pairs[i]).y, points[i].y, held(height_pairs[i]).x, points[i].x);
                textureStore(displacement, vec2(own.item + i * ITEMS, y), cascade,
                             select(texel, texel.xzyw, UP_Y != 0));
            }
        } else {
            for (var i = 0u; i < POINTS; i++) {
                let texel =
                    vec4(held(height_pairs[i]).y, points[i].y, held(xx_pairs[i]).x, points[i].x);
                textureStore(derivatives, vec2(own.item + i * ITEMS, y), cascade, texel);
            }
        }
    }
}
