#version 450
// One radix-2 Stockham stage along one axis, for every layer.

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32f) readonly uniform image2DArray source;
layout(binding = 1, rgba32f) writeonly uniform image2DArray target;
layout(push_constant) uniform Stage { int axis, span; };

ivec3 texel(int along)
{
    ivec3 at = ivec3(along, gl_GlobalInvocationID.yz);
    return axis == 0 ? at : at.yxz;
}

void main()
{
    int j = int(gl_GlobalInvocationID.x), position = j % span;
    float angle = 3.141592654 * float(position) / float(span);
    vec4 first = imageLoad(source, texel(j));
    vec4 second = imageLoad(source, texel(j + imageSize(source).x / 2));
    vec4 turned = second * cos(angle) + second.yxwz * vec4(-1.0, 1.0, -1.0, 1.0) * sin(angle);
    imageStore(target, texel(2 * j - position), first + turned);
    imageStore(target, texel(2 * j - position + span), first - turned);
}
