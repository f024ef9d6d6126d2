/* What frame times are set against. Saved sweeps are compared through these, so they never change.
 */

__kernel void do_nothing(void)
{
}

__kernel void copy_words(__global const uint4 *restrict from, __global uint4 *restrict to)
{
    to[get_global_id(0)] = from[get_global_id(0)];
}

/* Arithmetic alone, in enough independent chains to fill a core. */
__kernel void churn(__global float8 *results)
{
    float8 chains[8];
    for (int i = 0; i < 8; i++)
        chains[i] = (float8)(0, 1, 2, 3, 4, 5, 6, 7) + (float)(get_global_id(0) + 8 * i);
    for (int step = 0; step < 256; step++) {
#pragma unroll
        for (int i = 0; i < 8; i++)
            chains[i] = chains[i] * 0.99f + 1;
    }
    results[get_global_id(0)] = chains[0] + chains[1] + chains[2] + chains[3] + chains[4] +
                                chains[5] + chains[6] + chains[7];
}
