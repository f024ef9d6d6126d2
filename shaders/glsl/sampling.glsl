// What a vertex and a fragment shader need to draw the sea. `rest` is where the water lies when
// the sea is flat, in metres along the two horizontal axes: pass it from the one to the other.
// The samplers must repeat. In a fragment shader, define OCEAN_SAMPLE as `texture` to use mipmaps.
#ifndef OCEAN_SAMPLING_GLSL
#define OCEAN_SAMPLING_GLSL
#include "sea.glsl"

#ifndef OCEAN_SAMPLE
#define OCEAN_SAMPLE(maps, at) textureLod(maps, at, 0.0)
#endif

// Texel (i, j) holds the water at (i, j) L/N, and a sampler finds a texel at its centre.
vec4 ocean_sum(sampler2DArray maps, vec2 rest)
{
    vec4 sum = vec4(0.0);
    for (uint cascade = 0u; cascade < sea.cascade_count; cascade++)
        sum += OCEAN_SAMPLE(maps, vec3(rest / sea.cascades[cascade].tile + 0.5 / N, cascade));
    return sum;
}

// Where that water is now.
vec3 ocean_position(sampler2DArray displacement, vec2 rest)
{
    vec3 at_rest = UP_Y != 0 ? vec3(rest.x, 0.0, rest.y) : vec3(rest, 0.0);
    return at_rest + ocean_sum(displacement, rest).xyz;
}

// The unit normal of the displaced surface, and in w its Jacobian, which is negative in a fold.
// The derivatives are summed first, and the slopes alone would give crests too round a look.
vec4 ocean_normal(sampler2DArray displacement, sampler2DArray derivatives, vec2 rest)
{
    vec4 sum = ocean_sum(derivatives, rest);
    float a = 1.0 + sum.z, b = 1.0 + sum.w, c = ocean_sum(displacement, rest).w;
    vec3 normal = vec3(c * sum.y - b * sum.x, c * sum.x - a * sum.y, a * b - c * c);
    return vec4(normalize(UP_Y != 0 ? normal.xzy : normal), normal.z);
}

// The share of the surface that foam covers. Outside the window, the window's foam repeats.
float ocean_foam(sampler2D foam, vec2 rest)
{
    return OCEAN_SAMPLE(foam, (rest / sea.foam_cell + 0.5) / FOAM_N).x;
}

#endif
