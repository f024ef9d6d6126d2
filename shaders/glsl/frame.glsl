// What changes with every frame.
#ifndef OCEAN_FRAME_GLSL
#define OCEAN_FRAME_GLSL

layout(std140, binding = 1) uniform Frame {
    uvec2 ticks; // a signed 64-bit count of 2^-20 s, low word first
    float step;  // s since the last foam pass
    ivec2 foam_corner, last_foam_corner;
} frame;

#endif
