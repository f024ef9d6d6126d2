// The page's picture: a sea under a low sun. Here z is up, whichever axis the textures use.
#include "sampling.wgsl"

struct View {
    height: f32,      // of the eye, m
    wave_height: f32, // significant, m
    lens: vec2f,      // the tangents of half the field of view
    slope_variance: f32,
    time: f32,
}

@group(0) @binding(1) var<uniform> view: View;
@group(0) @binding(2) var repeating: sampler;
@group(0) @binding(3) var displacement: texture_2d_array<f32>;
@group(0) @binding(4) var derivatives: texture_2d_array<f32>;
@group(0) @binding(5) var foam: texture_2d<f32>;

const PI = 3.14159265;
const PITCH = 0.13;
const LEVEL = vec2f(cos(HEADING), sin(HEADING));
const AHEAD = vec3f(LEVEL * cos(PITCH), -sin(PITCH));
const ABOVE = vec3f(LEVEL * sin(PITCH), cos(PITCH));
const RIGHT = vec3f(LEVEL.y, -LEVEL.x, 0.0);
const SUNLIGHT = vec3f(1.0, 0.68, 0.38);
const HORIZON_DISTANCE = 30000.0;

// The sun keeps its place in the picture, whatever the screen's shape.
fn towards_sun() -> vec3f {
    return normalize(vec3(LEVEL, 0.105) + 0.45 * view.lens.x * RIGHT);
}

fn hash(cell: vec2f) -> f32 {
    let words = bitcast<vec2u>(vec2i(cell)) * vec2(0x9E3779B1u, 0x85EBCA77u);
    let mixed = (words.x ^ words.y) * 0xC2B2AE3Du;
    return f32((mixed ^ (mixed >> 15u)) * 0x27D4EB2Fu) / 4294967296.0;
}

fn noise(point: vec2f) -> f32 {
    let cell = floor(point);
    let past = smoothstep(vec2(0.0), vec2(1.0), point - cell);
    return mix(mix(hash(cell), hash(cell + vec2(1.0, 0.0)), past.x),
               mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), past.x), past.y);
}

fn billows(start: vec2f, octaves: i32) -> f32 {
    var point = start;
    var sum = 0.0;
    var weight = 0.5;
    for (var i = 0; i < octaves; i++) {
        sum += weight * noise(point);
        point = mat2x2(1.7, 1.2, -1.2, 1.7) * point + 7.0;
        weight *= 0.5;
    }
    return sum / (1.0 - 2.0 * weight);
}

fn clear_sky(direction: vec3f) -> vec3f {
    let up = max(direction.z, 0.0);
    let off_sun = 1.0 - dot(direction, towards_sun());
    let low = mix(vec3(0.2, 0.21, 0.33), vec3(1.05, 0.46, 0.17), exp(-4.0 * off_sun));
    let high = mix(vec3(0.02, 0.07, 0.18), vec3(0.06, 0.19, 0.38), exp(-3.0 * up));
    let glow = 0.16 * exp(-30.0 * off_sun) + 1.2e-3 / (off_sun + 3e-4);
    return mix(high, low, exp(-12.0 * up)) + glow * SUNLIGHT;
}

// A filmic curve, and a little noise against banding.
fn on_screen(light: vec3f, pixel: vec2f) -> vec4f {
    let x = 0.85 * light;
    let mapped = saturate(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14));
    return vec4(pow(mapped, vec3(1.0 / 2.2)) + (hash(pixel) - 0.5) / 255.0, 1.0);
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f, // from the eye
    @location(1) rest: vec2f,
}

@vertex
fn sky_vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let corner = vec2f(vec2(index % 2u, index / 2u)) * 4.0 - 1.0;
    let ray = AHEAD + corner.x * view.lens.x * RIGHT + corner.y * view.lens.y * ABOVE;
    return Fragment(vec4(corner, 0.0, 1.0), ray, vec2(0.0));
}

@fragment
fn sky_fragment(in: Fragment) -> @location(0) vec4f {
    let direction = normalize(in.ray);
    let off_sun = 1.0 - dot(direction, towards_sun());
    let disc = 30.0 * SUNLIGHT * (1.0 - smoothstep(2e-5, 9e-5, off_sun));

    let overhead = vec2(0.8 * dot(direction, RIGHT), 1.5 * dot(direction.xy, LEVEL));
    let thickness = billows(overhead / (max(direction.z, 0.0) + 0.07) + 0.01 * view.time, 5);
    let cover = smoothstep(0.5, 0.75, thickness) * smoothstep(0.02, 0.14, direction.z);
    let lit = vec3(0.2, 0.18, 0.25) + vec3(1.1, 0.52, 0.24) * exp(-9.0 * off_sun);
    let cloud = mix(lit, vec3(0.06, 0.08, 0.15) + 0.18 * lit, smoothstep(0.58, 0.85, thickness));
    return on_screen(mix(clear_sky(direction) + disc, cloud, 0.85 * cover), in.clip.xy);
}

fn z_up(v: vec3f) -> vec3f {
    return select(v, v.xzy, UP_Y != 0);
}

// The mesh is a fan that covers the view. Its rings grow apart, until the last is at the horizon.
@vertex
fn water_vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let outwards = f32(index / (SPOKES + 1)) / RINGS;
    let across = f32(index % (SPOKES + 1)) / SPOKES * 2.0 - 1.0;
    let nearest = 0.4 * view.height;
    let growth = 4.5 * outwards + (log(HORIZON_DISTANCE / nearest) - 4.5) * pow(outwards, 8.0);
    let distance = nearest * exp(growth);
    // Waves carry the water sideways, so there is some to spare.
    let half_width = 1.05 * view.lens.x * (distance + view.height) + 2.0 * view.wave_height;
    let rest = distance * LEVEL + across * half_width * RIGHT.xy;

    let piece = ocean_vertex(rest, distance * 4.5 / RINGS);
    let ray = z_up(ocean_position(displacement, repeating, piece)) - vec3(0.0, 0.0, view.height);
    // Depth falls from 1, which keeps its precision far away.
    let clip = vec4(vec2(dot(ray, RIGHT), dot(ray, ABOVE)) / view.lens, 0.1, dot(ray, AHEAD));
    return Fragment(clip, ray, rest);
}

fn fresnel(cosine: f32) -> f32 {
    return 0.02 + 0.98 * pow(saturate(1.0 - cosine), 5.0);
}

// GGX. The waves that are too small for a pixel make up the roughness.
fn glitter(normal: vec3f, eye: vec3f, roughness2: f32) -> f32 {
    let between = normalize(eye + towards_sun());
    let aligned = saturate(dot(normal, between));
    let spread = aligned * aligned * (roughness2 - 1.0) + 1.0;
    let lit = saturate(dot(normal, towards_sun()));
    let seen = lit / (lit + saturate(dot(normal, eye)) + 0.05) / 2.0;
    return roughness2 / (PI * spread * spread) * fresnel(dot(eye, between)) * seen;
}

// Beyond the foam's window, the steepest crests stand in for it.
fn whiteness(piece: OceanPiece, jacobian: f32, footprint: f32) -> f32 {
    let reach = sea.foam_cell * FOAM_N / 2.0;
    let from_centre = abs(piece.rest - FOAM_AHEAD * reach * LEVEL) / reach;
    let fresh = saturate((sea.foam_threshold - jacobian) / sea.foam_width);
    let cover = mix(ocean_foam(foam, repeating, piece), fresh,
                    smoothstep(0.8, 1.0, max(from_centre.x, from_centre.y)));
    let lace = mix(abs(2.0 * billows(2.2 * piece.rest, 4) - 1.0), 0.2, saturate(2.0 * footprint));
    return smoothstep(0.0, 0.6, 1.1 * cover - lace) * (1.0 - 0.5 * lace);
}

@fragment
fn water_fragment(in: Fragment) -> @location(0) vec4f {
    let piece = ocean_pixel(in.rest);
    let shape = ocean_normal(displacement, derivatives, repeating, piece);
    let eye = -normalize(in.ray);
    let footprint = sqrt(length(piece.first_edge) * length(piece.second_edge));
    let unseen = view.slope_variance * saturate(log2(1.0 + 12.0 * footprint) / 7.0);

    // Of the waves within a pixel, the eye sees more of the sides that face it.
    let normal = normalize(z_up(shape.xyz) + sqrt(unseen) * vec3(eye.xy, 0.0));
    var mirrored = reflect(-eye, normal);
    mirrored.z = abs(mirrored.z);
    let reflectance = fresnel(max(dot(normal, eye), 0.04));

    let crest = saturate(0.4 + (in.ray.z + view.height) / max(view.wave_height, 0.2));
    let backlit = pow(saturate(0.5 - 0.5 * dot(eye, towards_sun())), 3.0);
    let thin = saturate(0.15 + 2.5 * dot(normal.xy, eye.xy));
    let body = vec3(0.003, 0.022, 0.04) + vec3(0.012, 0.15, 0.125) * crest * crest * backlit * thin;

    var light = mix(body, clear_sky(mirrored), reflectance);
    light += 1.6 * SUNLIGHT * glitter(z_up(shape.xyz), eye, 0.002 + unseen);
    let white = vec3(0.3, 0.36, 0.45) + 0.7 * SUNLIGHT * saturate(dot(normal, towards_sun()) + 0.15);
    light = mix(light, white, whiteness(piece, shape.w, footprint));

    let haze = 1.0 - exp(-length(in.ray) / 6000.0);
    return on_screen(mix(light, clear_sky(normalize(vec3(-eye.xy, 0.0))), 0.8 * haze), in.clip.xy);
}
