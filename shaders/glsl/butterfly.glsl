// Short inverse transforms in registers: x[k] becomes the sum of x[j] exp(+2 pi i j k/radix).
#ifndef OCEAN_BUTTERFLY_GLSL
#define OCEAN_BUTTERFLY_GLSL

vec2 rotated(vec2 a, vec2 by)
{
    return vec2(a.x * by.x - a.y * by.y, a.x * by.y + a.y * by.x);
}

vec2 times_i(vec2 a)
{
    return vec2(-a.y, a.x);
}

vec2 eighth_turn(vec2 a)
{
    return vec2(a.x - a.y, a.x + a.y) * 0.70710678118654752;
}

void butterfly2(inout vec2 x[2])
{
    vec2 sum = x[0] + x[1];
    x[1] = x[0] - x[1];
    x[0] = sum;
}

void transform_four(inout vec2 a, inout vec2 b, inout vec2 c, inout vec2 d)
{
    vec2 even_sum = a + c, even_gap = a - c, odd_sum = b + d, odd_gap = times_i(b - d);
    a = even_sum + odd_sum;
    b = even_gap + odd_gap;
    c = even_sum - odd_sum;
    d = even_gap - odd_gap;
}

void butterfly4(inout vec2 x[4])
{
    transform_four(x[0], x[1], x[2], x[3]);
}

void butterfly8(inout vec2 x[8])
{
    vec2 y[8] = x;
    transform_four(y[0], y[2], y[4], y[6]);
    transform_four(y[1], y[3], y[5], y[7]);
    y[3] = eighth_turn(y[3]);
    y[5] = times_i(y[5]);
    y[7] = times_i(eighth_turn(y[7]));
    for (int k = 0; k < 4; k++) {
        x[k] = y[2 * k] + y[2 * k + 1];
        x[k + 4] = y[2 * k] - y[2 * k + 1];
    }
}

// Four by four: element 4 k + j is turned by j k sixteenths between the two layers.
void butterfly16(inout vec2 x[16])
{
    const vec2 SIXTEENTH = vec2(0.92387953251128676, 0.38268343236508977);
    vec2 y[16] = x;
    for (int j = 0; j < 4; j++)
        transform_four(y[j], y[j + 4], y[j + 8], y[j + 12]);
    y[5] = rotated(y[5], SIXTEENTH);
    y[6] = eighth_turn(y[6]);
    y[7] = rotated(y[7], SIXTEENTH.yx);
    y[9] = eighth_turn(y[9]);
    y[10] = times_i(y[10]);
    y[11] = times_i(eighth_turn(y[11]));
    y[13] = rotated(y[13], SIXTEENTH.yx);
    y[14] = times_i(eighth_turn(y[14]));
    y[15] = rotated(y[15], -SIXTEENTH);
    for (int k = 0; k < 4; k++) {
        transform_four(y[4 * k], y[4 * k + 1], y[4 * k + 2], y[4 * k + 3]);
        for (int j = 0; j < 4; j++)
            x[k + 4 * j] = y[4 * k + j];
    }
}

#endif
