/* The waves that the dispersive model's zones make, at the end of the step under way. */
#include "shore/grid.cl"

/* A frequency is in 2^-64 turns a tick, so whole turns overflow and no large time reaches a real.
 */
kernel void turn_waves(global const device_clock *clock, global const ulong *frequencies,
                       global real *waves, int count, long ramp, long end)
{
    const int m = get_global_id(0);
    if (m >= count)
        return;
    const long time = clock->time + clock->step;
    const real strength = time > end     ? 0
                          : time >= ramp ? 1
                                         : smooth_step(0, (real)ramp, (real)time);
    const real half_turns = (real)as_long(frequencies[m] * (ulong)time) * REAL(0x1p-63);
    vstore2(strength * (real2)(cospi(half_turns), -sinpi(half_turns)), 2 * m, waves);
}

/* Their level and discharges in a rectangle of whole bundles. Each wave is the product of three
 * phasors, for its time, its row and its column, so that the loop needs no cosine. Where the cells
 * are too few to fill a GPU, `shares` work-items divide the waves of each. */
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
sum_waves(global real *cells, grid_layout grid, global const device_clock *clock,
          global const real *waves, int first_column, int first_row, int columns, int rows,
          int shares)
{
    local bundle sums[3][GROUP];
    const int item = get_local_id(0), width = GROUP / shares, share = item / width;
    const int index = (get_group_id(0) * width + item % width) * BUNDLE;
    const bool works = index < columns * rows && clock->step > 0;
    const int i = first_column + index % columns, j = first_row + index / columns;
    const size_t count = grid.wave_count;
    global const real4 *in_time = (global const real4 *)waves;
    global const real2 *in_row = (global const real2 *)(waves + FIRST_ROW_OF(count)) + j * count;
    global const real *in_column =
        waves + FIRST_COLUMN_OF(count, grid.ny) + i + share * 2 * grid.pitch;
    bundle h = NONE, qx = NONE, qy = NONE;
    for (int m = share; m < works * grid.wave_count;
         m += shares, in_column += shares * 2 * grid.pitch) {
        const real4 wave = in_time[m];
        const real2 phasor = rotated(wave.xy, in_row[m]);
        const bundle level =
            phasor.x * LOAD_BUNDLE(in_column) - phasor.y * LOAD_BUNDLE(in_column + grid.pitch);
        h += level;
        qx += level * wave.z;
        qy += level * wave.w;
    }
    sums[0][item] = h;
    sums[1][item] = qx;
    sums[2][item] = qy;
    barrier(CLK_LOCAL_MEM_FENCE);

    ROLLED
    for (int plane = share; works && plane < 3; plane += shares) {
        bundle sum = NONE;
        for (int part = item % width; part < GROUP; part += width)
            sum += sums[plane][part];
        STORE_BUNDLE(sum, cells + cell_at(grid, MADE_WAVES + plane, i, j));
    }
}
