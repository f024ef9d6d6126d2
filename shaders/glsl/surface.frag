#version 450
// The least that a fragment shader does with the sea: water, sky, sun and foam, in linear light.
#define OCEAN_SAMPLE texture
#include "sampling.glsl"

layout(binding = 1) uniform sampler2DArray displacement;
layout(binding = 2) uniform sampler2DArray derivatives;
layout(binding = 3) uniform sampler2D foam;
layout(std140, binding = 4) uniform Camera {
    mat4 world_to_clip;
    vec3 eye, towards_sun;
} camera;

layout(location = 0) in vec2 rest;
layout(location = 1) in vec3 position;
layout(location = 0) out vec4 colour;

void main()
{
    const vec3 DEEP = vec3(0.004, 0.03, 0.05), SKY = vec3(0.35, 0.5, 0.75), FOAM = vec3(0.8);
    vec3 normal = ocean_normal(displacement, derivatives, rest).xyz;
    vec3 view = normalize(camera.eye - position);
    float fresnel = 0.02 + 0.98 * pow(clamp(1.0 - dot(normal, view), 0.0, 1.0), 5.0);
    float sun = 50.0 * pow(max(dot(normal, normalize(view + camera.towards_sun)), 0.0), 310.0);
    colour = vec4(mix(mix(DEEP, SKY + sun, fresnel), FOAM, ocean_foam(foam, rest)), 1.0);
}
