// A frame's second pass: transforms the pairs of fields.wgsl along x, and writes the textures.
#include "fields.wgsl"
#include "sea.wgsl"
#include "storage.wgsl"
#include "transform.wgsl"

@group(0) @binding(1) var<storage> twiddles: array<vec2f>;
@group(0) @binding(2) var<storage> gains: array<vec2f>;
@group(0) @binding(3) var<storage> south_planes: array<PlaneElement>;
@group(0) @binding(4) var<storage> north_planes: array<PlaneElement>;
@group(0) @binding(5) var displacement: WrittenMaps;
@group(0) @binding(6) var derivatives: WrittenMaps;

// Long rows come from memory and not from the cache, so a plane is fetched while the one before it
// is transformed, if there are registers for it.
const LOADS_AHEAD = POINTS == 16u && FP16 != 0;

alias Elements = array<PlaneElement, POINTS>;

// A texel waits for three pairs, of which the first two are held. `at` is x, y and the cascade.
fn store_displacement(at: vec3u, height_pair: vec2u, xx_pair: vec2u, xy_pair: vec2f) {
    let texel = vec4(held(xx_pair).y, xy_pair.y, held(height_pair).x, xy_pair.x);
    textureStore(displacement, at.xy, at.z, select(texel, texel.xzyw, UP_Y != 0));
}

fn store_derivatives(at: vec3u, height_pair: vec2u, xx_pair: vec2u, yy_pair: vec2f) {
    textureStore(derivatives, at.xy, at.z,
                 vec4(held(height_pair).y, yy_pair.y, held(xx_pair).x, yy_pair.x));
}

// A pair's spectrum over its plane's, as the coefficients of 1 and n.
fn coefficients(pair: u32, even_gain: f32, odd_gain: f32) -> vec2f {
    let is_odd = pair != PAIR_HEIGHT;
    let own = select(even_gain, odd_gain, is_odd);
    let ratio = select(0.0, select(odd_gain, even_gain, is_odd) / own, own > 0.0);
    return select(vec2(select(1.0, -1.0, is_odd), -ratio), vec2(1.0, 0.0), pair == PAIR_YY);
}

// The first half of an invocation's points are east of n = 0, and the rest are west of it.
fn column_of(i: u32, own: Place) -> u32 {
    return select(N - i * ITEMS - own.item, i * ITEMS + own.item, i < POINTS / 2u);
}

// Column 0 stands in for one that was not computed, because a branch would hold up the loads.
fn slot_in_row(east_plane: u32, i: u32, own: Place, live_columns: u32) -> u32 {
    let plane = east_plane + u32(HAS_YY_WEST && east_plane == PAIR_COUNT - 1u && i >= POINTS / 2u);
    let column = column_of(i, own);
    return select(0u, plane * PLANE_STRIDE + column * TILE, column < live_columns);
}

fn load_plane(plane: u32, cascade: u32, y: u32, own: Place) -> Elements {
    let row = row_start(cascade, y % (N / 2));
    let live_columns = sea.cascades[cascade].live_columns;
    var elements: Elements;
    if y < N / 2 {
        for (var i = 0u; i < POINTS; i++) {
            elements[i] = south_planes[row + slot_in_row(plane, i, own, live_columns)];
        }
    } else {
        for (var i = 0u; i < POINTS; i++) {
            elements[i] = north_planes[row + slot_in_row(plane, i, own, live_columns)];
        }
    }
    return elements;
}

// From a plane's row to its pair's two fields, ready to be stored.
fn transform_pair(elements: Elements, pair: u32, cascade: u32, own: Place) -> Points {
    let even_gain = gains[cascade * FIELD_COUNT + 2u * pair];
    let odd_gain = gains[cascade * FIELD_COUNT + 2u * pair + 1u];
    let terms = coefficients(pair, even_gain.x, odd_gain.x);
    // The west is the east's conjugate, and the plane of an odd field changes its sign too.
    let is_odd = select(pair != PAIR_HEIGHT, !wants(DISP_YY), pair == PAIR_YY);
    let mirror = select(vec2(1.0, -1.0), vec2(-1.0, 1.0), is_odd);
    var points: Points;
    for (var i = 0u; i < POINTS; i++) {
        let n = f32(own.item) + f32(mode_offset(i));
        let is_live = column_of(i, own) < sea.cascades[cascade].live_columns;
        let weight = (terms.x + terms.y * n) * f32(is_live);
        points[i] = from_plane(elements[i]) * (weight * select(mirror, vec2(1.0), i < POINTS / 2u));
    }
    transform_line(&points, own);
    let wanted = vec2(f32(wants(2u * pair)), f32(wants(2u * pair + 1u)));
    let gain = vec2(even_gain.y, odd_gain.y) * wanted / PLANE_SCALE;
    for (var i = 0u; i < POINTS; i++) {
        points[i] = storable(points[i] * gain);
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
    var next: Elements;
    if LOADS_AHEAD {
        next = load_plane(0u, cascade, y, place_of(invocation));
    }
    for (var plane = 0u; plane < PAIR_COUNT; plane++) {
        // A compiler keeps whatever a loop does not change in registers, which can leave room for
        // too few workgroups. A zero that looks as if it changed prevents that.
        let own = place_of(invocation + plane * (sea.cascade_count >> 30u));
        var elements = next;
        if !LOADS_AHEAD {
            elements = load_plane(plane, cascade, y, own);
        } else if plane + 1u < PAIR_COUNT {
            next = load_plane(plane + 1u, cascade, y, own);
        }
        let pair = pair_of(plane);
        let points = transform_pair(elements, pair, cascade, own);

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
                store_displacement(vec3(own.item + i * ITEMS, y, cascade), height_pairs[i],
                                   xx_pairs[i], points[i]);
            }
        } else {
            for (var i = 0u; i < POINTS; i++) {
                store_derivatives(vec3(own.item + i * ITEMS, y, cascade), height_pairs[i],
                                  xx_pairs[i], points[i]);
            }
        }
    }
    // A texture that holds no field is a single texel, which WebGPU has cleared.
    for (var i = 0u; i < POINTS; i++) {
        let at = vec3(place_of(invocation).item + i * ITEMS, y, cascade);
        if (wants(HEIGHT) || wants(DISP_X)) && !wants_pair(PAIR_XY) {
            store_displacement(at, height_pairs[i], xx_pairs[i], vec2(0.0));
        }
        if (wants(SLOPE_X) || wants(DISP_XX)) && !wants_pair(PAIR_YY) {
            store_derivatives(at, height_pairs[i], xx_pairs[i], vec2(0.0));
        }
    }
}
