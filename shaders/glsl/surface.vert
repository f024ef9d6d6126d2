#version 450
// The least that a vertex shader does with the sea.
#include "sampling.glsl"

layout(binding = 1) uniform sampler2DArray displacement;
layout(std140, binding = 4) uniform Camera {
    mat4 world_to_clip;
    vec3 eye, towards_sun;
} camera;

layout(location = 0) in vec2 grid_point;
layout(location = 0) out vec2 rest;
layout(location = 1) out vec3 position;

void main()
{
    rest = grid_point;
    position = ocean_position(displacement, rest);
    gl_Position = camera.world_to_clip * vec4(position, 1.0);
}
