/* Short inverse transforms in registers: x[k] becomes the sum of x[j] exp(+2 pi i j k/radix). */
#include "common/real.cl"

#define ROOT_HALF REAL(0.70710678118654752440)
#define COS_SIXTEENTH REAL(0.92387953251128675613)
#define SIN_SIXTEENTH REAL(0.38268343236508977173)

INLINE cplx eighth_turn(cplx a)
{
    return c_make((a.re - a.im) * ROOT_HALF, (a.re + a.im) * ROOT_HALF);
}

INLINE void butterfly2(cplx *a, cplx *b)
{
    const cplx sum = c_add(*a, *b);
    *b = c_sub(*a, *b);
    *a = sum;
}

INLINE void butterfly4(cplx *x, int stride)
{
    const cplx even_sum = c_add(x[0], x[2 * stride]), even_gap = c_sub(x[0], x[2 * stride]);
    const cplx odd_sum = c_add(x[stride], x[3 * stride]);
    const cplx odd_gap = c_times_i(c_sub(x[stride], x[3 * stride]));
    x[0] = c_add(even_sum, odd_sum);
    x[stride] = c_add(even_gap, odd_gap);
    x[2 * stride] = c_sub(even_sum, odd_sum);
    x[3 * stride] = c_sub(even_gap, odd_gap);
}

INLINE void butterfly8(cplx *x)
{
    cplx y[8];
    UNROLL
    for (int j = 0; j < 8; j++)
        y[j] = x[j];
    butterfly4(y, 2);
    butterfly4(y + 1, 2);
    y[3] = eighth_turn(y[3]);
    y[5] = c_times_i(y[5]);
    y[7] = c_times_i(eighth_turn(y[7]));
    UNROLL
    for (int k = 0; k < 4; k++) {
        x[k] = c_add(y[2 * k], y[2 * k + 1]);
        x[k + 4] = c_sub(y[2 * k], y[2 * k + 1]);
    }
}

/* Four by four: element 4 k + j is turned by j k sixteenths between the two layers. */
INLINE void butterfly16(cplx *x)
{
    cplx y[16];
    UNROLL
    for (int j = 0; j < 16; j++)
        y[j] = x[j];
    UNROLL
    for (int j = 0; j < 4; j++)
        butterfly4(y + j, 4);
    const real2 one = (real2)(COS_SIXTEENTH, SIN_SIXTEENTH), three = one.yx;
    y[5] = c_rotate(y[5], one);
    y[6] = eighth_turn(y[6]);
    y[7] = c_rotate(y[7], three);
    y[9] = eighth_turn(y[9]);
    y[10] = c_times_i(y[10]);
    y[11] = c_times_i(eighth_turn(y[11]));
    y[13] = c_rotate(y[13], three);
    y[14] = c_times_i(eighth_turn(y[14]));
    y[15] = c_rotate(y[15], -one);
    UNROLL
    for (int k = 0; k < 4; k++)
        butterfly4(y + 4 * k, 1);
    UNROLL
    for (int k = 0; k < 16; k++)
        x[k] = y[4 * (k % 4) + k / 4];
}

/* A GPU is short of registers and loads, not of multipliers, so it makes fifteen twiddles from six.
 */
INLINE real2 twiddle(__global const real2 *twiddles, int r, int span)
{
    if (BUNDLE == 1 && r > 4 && r % 4)
        return rotated(twiddles[r % 4 * span], twiddles[r / 4 * 4 * span]);
    return twiddles[r * span];
}

/* One butterfly of a Stockham stage that joins `radix` transforms of length `span`, at `position`
 * within them. x has room for 16. twiddles[r span + position] is r position/(radix span) of a
 * turn, so neighbouring work-items read neighbouring entries. */
INLINE void stockham_butterfly(cplx *x, int radix, int span, int position,
                               __global const real2 *twiddles)
{
    UNROLL
    for (int r = 1; r < 16; r++)
        if (r < radix && span > 1)
            x[r] = c_rotate(x[r], twiddle(twiddles + position, r, span));
    if (radix == 2)
        butterfly2(x, x + 1);
    else if (radix == 4)
        butterfly4(x, 1);
    else if (radix == 8)
        butterfly8(x);
    else
        butterfly16(x);
}
