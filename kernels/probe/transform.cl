/* From Fourier coefficients to a period of samples, eight channels at once. Needs BUNDLE = 8.
 *
 * A layer's real series of 2 n cells is the complex transform of length n whose real parts are the
 * even cells, and whose imaginary parts are the odd ones. roots[j] is j/(2 n) of a turn. The second
 * dimension is the layer, and `from` and `to` count whole layers into their buffers. */
#include "sea/probe/design_layout.h"

/* The Gaussian that later joins the cells damps each frequency, so it is raised by as much here. */
INLINE cplx half_coefficient(__global const cplx *spectrum, int bins, int bin, int n)
{
    const real angle = PI * bin / (2 * n);
    return bin < bins ? spectrum[bin] * (exp(GAUSSIAN_WIDTH * angle * angle) / 2) : (cplx)0;
}

__kernel void fold_spectra(__global const cplx *spectra, int bins, __global cplx *out, int to,
                           int n, __global const real2 *roots)
{
    const int k = get_global_id(0), mirrored = (n - k) & (n - 1);
    if (k >= n)
        return;
    spectra += get_global_id(1) * bins;
    const cplx own = half_coefficient(spectra, bins, k, n);
    const cplx other = half_coefficient(spectra, bins, mirrored, n);
    const real2 ahead = roots[k], behind = roots[mirrored];
    out[(to + get_global_id(1)) * n + k] =
        c_add(c_rotate(own, (real2)(1 - ahead.y, ahead.x)),
              c_rotate(c_make(other.re, -other.im), (real2)(1 + behind.y, behind.x)));
}

/* One radix-2 Stockham stage, which joins transforms of length `span`. */
__kernel void join_spans(__global const cplx *in, int from, __global cplx *out, int to, int n,
                         __global const real2 *roots, int span)
{
    const int j = get_global_id(0), r = j & (span - 1);
    if (j >= n / 2)
        return;
    in += (from + get_global_id(1)) * n;
    out += (to + get_global_id(1)) * n;
    const cplx u = in[j], v = c_rotate(in[j + n / 2], roots[r * (n / span)]);
    out[2 * j - r] = c_add(u, v);
    out[2 * j - r + span] = c_sub(u, v);
}
