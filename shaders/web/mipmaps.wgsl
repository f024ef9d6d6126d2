// Makes one mip level of every layer from the level before.

@group(0) @binding(0) var finer: texture_2d_array<f32>;
@group(0) @binding(1) var smooth_filter: sampler;
@group(0) @binding(2) var coarser: texture_storage_2d_array<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(coarser);
    if all(id.xy < size) {
        let centre = (vec2f(id.xy) + 0.5) / vec2f(size);
        textureStore(coarser, id.xy, id.z, textureSampleLevel(finer, smooth_filter, centre, id.z, 0.0));
    }
}
