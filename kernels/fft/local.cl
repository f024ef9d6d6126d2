/* Radix-2 Stockham in local memory. The arguments are those of staged.cl.
 * Needs LENGTH, LOG2_LENGTH and GROUP_SIZE. */
#include "common/real.cl"

/* A work-group does a transform of LENGTH points in local memory. When a whole line fits, that is
 * the line. Otherwise it is one butterfly of a radix-LENGTH Stockham stage over the line. */
__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
local_pass(__global const real2 *in, int from, __global real2 *out, int to, int n,
           __global const real2 *roots, int span, int along_y)
{
    __local real2 arrays[2][LENGTH];
    const int butterflies = n / LENGTH, item = get_local_id(0);
    const int butterfly = get_group_id(0) % butterflies, line = get_group_id(0) / butterflies;
    const int position = butterfly & (span - 1), step = along_y ? n : 1;
    in += from * (size_t)n * n + line * (along_y ? 1 : n);
    out += to * (size_t)n * n + line * (along_y ? 1 : n);

    for (int i = 0; i < LENGTH / GROUP_SIZE; i++) {
        const int j = item + i * GROUP_SIZE;
        const real2 value = in[(butterfly + j * butterflies) * step];
        arrays[0][j] =
            span > 1 ? rotated(value, roots[j * position * (butterflies / span)]) : value;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    UNROLL
    for (int stage = 0; stage < LOG2_LENGTH; stage++) {
        const int p = 1 << stage;
        for (int i = 0; i < LENGTH / 2 / GROUP_SIZE; i++) {
            const int j = item + i * GROUP_SIZE, r = j & (p - 1);
            const real2 u = arrays[stage % 2][j];
            const real2 v =
                rotated(arrays[stage % 2][j + LENGTH / 2], roots[r * (n >> (stage + 1))]);
            arrays[1 - stage % 2][2 * j - r] = u + v;
            arrays[1 - stage % 2][2 * j - r + p] = u - v;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    for (int i = 0; i < LENGTH / GROUP_SIZE; i++) {
        const int j = item + i * GROUP_SIZE;
        out[((butterfly - position) * LENGTH + position + j * span) * step] =
            arrays[LOG2_LENGTH % 2][j];
    }
}
