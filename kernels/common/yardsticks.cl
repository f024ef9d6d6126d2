/* What frame times are set against. Saved sweeps are compared through these, so they never change.
 */

__kernel void do_nothing(void)
{
}

__kernel void copy_words(__global const uint4 *restrict from, __global uint4 *restrict to)
{
    to[get_global_id(0)] = from[get_global_id(0)];
}
