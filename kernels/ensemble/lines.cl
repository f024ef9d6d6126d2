/* Moments and histograms of elevation and crest height, a work-group to each periodic grid line:
 * docs/models/surface.md. Heights count standard deviations, so that no fourth power underflows.
 * Needs N and GROUP, the size of a work-group. */
#include "sea/ensemble/layout.h"

INLINE real4 powers(real z)
{
    const real square = z * z;
    return (real4)(z, square, square * z, square * square);
}

/* Bin `zero` starts at z = 0. fmax takes a NaN to bin 0, and the moments report it. */
INLINE int bin_of(real z, int zero, int count)
{
    return (int)fmin(fmax(floor(BINS_PER_SIGMA * z) + zero, (real)0), (real)(count - 1));
}

/* The top of the run that starts here. The negative sample before the run is sure to end it. */
INLINE real crest_from(__global const real *line, int step, int start)
{
    real top = 0;
    for (int i = start; line[i * step] >= 0; i = i < N - 1 ? i + 1 : 0)
        top = fmax(top, line[i * step]);
    return top;
}

/* `sums` is [slot][line][elevation, crest] and `bins` is [slot][bin]. Every sum is formed in a
 * fixed order, so a member's result is the same wherever in a block it is run. */
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
reduce_lines(long slot, __global const real *elevation, __global const real *inverse_sigma,
             __global real4 *sums, __global uint *bins, int step, int line_step)
{
    __local real4 elevation_sums[GROUP], crest_sums[GROUP];
    __local uint counts[MEMBER_BINS];
    const int item = get_local_id(0), index = get_global_id(1);
    for (int bin = item; bin < MEMBER_BINS; bin += GROUP)
        counts[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    __global const real *line = elevation + index * line_step;
    const real scale = *inverse_sigma;
    real4 of_elevation = 0, of_crests = 0;
    for (int i = item; i < N; i += GROUP) {
        const real h = line[i * step];
        of_elevation += powers(h * scale);
        atomic_inc(counts + bin_of(h * scale, ELEVATION_BINS / 2, ELEVATION_BINS));
        if (h >= 0 && line[(i > 0 ? i - 1 : N - 1) * step] < 0) {
            const real crest = crest_from(line, step, i) * scale;
            of_crests += powers(crest);
            atomic_inc(counts + ELEVATION_BINS + bin_of(crest, 0, CREST_BINS));
        }
    }
    elevation_sums[item] = of_elevation;
    crest_sums[item] = of_crests;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int width = GROUP / 2; width > 0; width /= 2) {
        if (item < width) {
            elevation_sums[item] += elevation_sums[item + width];
            crest_sums[item] += crest_sums[item + width];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (item == 0) {
        sums[2 * (slot * N + index)] = elevation_sums[0];
        sums[2 * (slot * N + index) + 1] = crest_sums[0];
    }
    for (int bin = item; bin < MEMBER_BINS; bin += GROUP)
        if (counts[bin])
            atomic_add(bins + slot * MEMBER_BINS + bin, counts[bin]);
}
