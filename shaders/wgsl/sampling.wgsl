// What a vertex and a fragment shader need to draw the sea. The sampler must repeat.
#include "sea.wgsl"

// A piece of water. `rest` is where it lies when the sea is flat, in metres along the two
// horizontal axes: pass it from the vertex to the fragment shader. The two edges say how large the
// piece is, and so choose among mipmaps if there are any.
struct OceanPiece {
    rest: vec2f,
    first_edge: vec2f,
    second_edge: vec2f,
}

// For a vertex shader. `spacing` is the distance to the next vertex, or 0.
fn ocean_vertex(rest: vec2f, spacing: f32) -> OceanPiece {
    return OceanPiece(rest, vec2(spacing, 0.0), vec2(0.0, spacing));
}

// For a fragment shader.
fn ocean_pixel(rest: vec2f) -> OceanPiece {
    return OceanPiece(rest, dpdx(rest), dpdy(rest));
}

// Texel (i, j) holds the water at (i, j) L/N, and a sampler finds a texel at its centre.
fn ocean_sum(maps: texture_2d_array<f32>, repeating: sampler, piece: OceanPiece) -> vec4f {
    var sum = vec4(0.0);
    for (var cascade = 0u; cascade < sea.cascade_count; cascade++) {
        let tile = sea.cascades[cascade].tile;
        sum += textureSampleGrad(maps, repeating, piece.rest / tile + 0.5 / N, cascade,
                                 piece.first_edge / tile, piece.second_edge / tile);
    }
    return sum;
}

// Where that water is now.
fn ocean_position(displacement: texture_2d_array<f32>, repeating: sampler,
                  piece: OceanPiece) -> vec3f {
    let at_rest = vec3(piece.rest, 0.0);
    return select(at_rest, at_rest.xzy, UP_Y != 0) + ocean_sum(displacement, repeating, piece).xyz;
}

// The unit normal of the displaced surface, and in w its Jacobian, which is negative in a fold.
// The derivatives are summed first, and the slopes alone would give crests too round a look.
fn ocean_normal(displacement: texture_2d_array<f32>, derivatives: texture_2d_array<f32>,
                repeating: sampler, piece: OceanPiece) -> vec4f {
    let sum = ocean_sum(derivatives, repeating, piece);
    let a = 1.0 + sum.z;
    let b = 1.0 + sum.w;
    let c = ocean_sum(displacement, repeating, piece).w;
    let normal = vec3(c * sum.y - b * sum.x, c * sum.x - a * sum.y, a * b - c * c);
    return vec4(normalize(select(normal, normal.xzy, UP_Y != 0)), normal.z);
}

// The share of the surface that foam covers. Outside the window, the window's foam repeats.
fn ocean_foam(foam: texture_2d<f32>, repeating: sampler, piece: OceanPiece) -> f32 {
    let side = sea.foam_cell * FOAM_N;
    return textureSampleGrad(foam, repeating, piece.rest / side + 0.5 / FOAM_N,
                             piece.first_edge / side, piece.second_edge / side).x;
}
