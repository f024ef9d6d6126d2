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

/* Their level and discharges in a rectangle of whole strips. Each wave is the product of three
 * phasors, for its time, its row and its column, so that the loop needs no cosine. */
kernel void sum_waves(global real *cells, grid_layout grid, global const device_clock *clock,
                      global const real *waves, int first_column, int first_row, int columns,
                      int rows)
{
    const int index = get_global_id(0) * STRIP;
    if (index >= columns * rows || clock->step == 0)
        return;
    const int i = first_column + index % columns, j = first_row + index / columns;
    const size_t count = grid.wave_count;
    global const real4 *in_time = (global const real4 *)waves;
    global const real2 *in_row = (global const real2 *)(waves + FIRST_ROW_OF(count)) + j * count;
    global const real *in_column = waves + FIRST_COLUMN_OF(count, grid.ny) + i;
    water sum = {ZERO, ZERO, ZERO};
    for (int m = 0; m < grid.wave_count; m++, in_column += 2 * grid.pitch) {
        const real4 wave = in_time[m];
        const real2 phasor = rotated(wave.xy, in_row[m]);
        const strip level = phasor.x * LOAD(in_column) - phasor.y * LOAD(in_column + grid.pitch);
        sum.h += level;
        sum.qx += level * wave.z;
        sum.qy += level * wave.w;
    }
    store_water(sum, cells + cell_at(grid, MADE_WAVES, i, j), grid);
}
