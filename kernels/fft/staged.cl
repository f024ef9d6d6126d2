/* Radix-2 Stockham through global memory, as a ping-pong shader does it.
 * Arrays are n x n; `from` and `to` count whole arrays into their buffers.
 * roots[j] is j/n of a turn. */
#include "common/real.cl"

__kernel void copy_array(__global const real2 *in, int from, __global real2 *out, int to, int n)
{
    const size_t array = (size_t)n * n, i = get_global_id(0);
    out[to * array + i] = in[from * array + i];
}

/* One stage through global memory. Neighbouring work-items are neighbours in x on both axes. */
__kernel void staged_stage(__global const real2 *in, int from, __global real2 *out, int to, int n,
                           __global const real2 *roots, int span, int along_y)
{
    const int id = get_global_id(0), bits = 31 - clz(n);
    const int j = along_y ? id >> bits : id & (n / 2 - 1);
    const int line = along_y ? id & (n - 1) : id >> (bits - 1);
    const int step = along_y ? n : 1;
    in += from * (size_t)n * n + line * (along_y ? 1 : n);
    out += to * (size_t)n * n + line * (along_y ? 1 : n);

    const int r = j & (span - 1);
    const real2 u = in[j * step], v = rotated(in[(j + n / 2) * step], roots[r * (n / 2 / span)]);
    out[(2 * j - r) * step] = u + v;
    out[(2 * j - r + span) * step] = u - v;
}
