#version 450
// From the transforms' results to the textures that a renderer samples.

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32f) readonly uniform image2DArray fields;
layout(binding = 1, rgba16f) writeonly uniform image2DArray displacement;
layout(binding = 2, rg32f) writeonly uniform image2DArray slopes;

void main()
{
    ivec3 at = ivec3(gl_GlobalInvocationID);
    vec4 offsets = imageLoad(fields, ivec3(at.xy, 2 * at.z));
    vec4 derivatives = imageLoad(fields, ivec3(at.xy, 2 * at.z + 1));
    float jacobian = (1.0 + derivatives.z) * (1.0 + derivatives.w) - offsets.w * offsets.w;
    imageStore(displacement, at, vec4(offsets.xyz, jacobian));
    imageStore(slopes, at, derivatives);
}
