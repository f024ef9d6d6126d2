/* The end of a dispersive step: breaking, and the zones that make waves and absorb them. */
#include "shore/sources.cl"

INLINE strip next_timer(strip timer, strip nearby, strip old_h, strip h, real dt)
{
    const strip threshold = nearby > 0 ? (strip)REAL(0.3) : (strip)REAL(0.6), c = sqrt(GRAVITY * h);
    return h - old_h > threshold * dt * c ? 2 / GRAVITY * c : max(ZERO, timer - dt);
}

/* Gives each wave its phase and the maker's strength at the end of the step under way. A frequency
 * is in 2^-64 turns a tick, so whole turns overflow and no large time reaches a real. */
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

/* Their level and discharges. Each wave is the product of three phasors, for its time, its row and
 * its column, so that the loop needs no cosine. */
INLINE water sum_of_waves(global const real *waves, grid_layout grid, int i, int j)
{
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
    return sum;
}

/* A zone's sigma over 18 sqrt(g d). */
INLINE strip zone_strength(grid_layout grid, grid_constants constants, int side, int i, int j)
{
    const strip place = side <= EAST ? i + STRIP_OFFSETS : (strip)j;
    const strip from_side = side & 1 ? (side <= EAST ? grid.nx : grid.ny) - 1 - place : place;
    const real per_width = 1 / (real)max(grid.zones[side], 1);
    const strip s = max(ZERO, grid.zones[side] - REAL(0.5) - from_side) * per_width;
    return s * s * per_width * (side <= EAST ? constants.per_dx : constants.per_dy);
}

INLINE strip energy_without_bed(water w, strip bed)
{
    return ((w.qx * w.qx + w.qy * w.qy) * per_depth(w.h) + GRAVITY * (w.h + bed) * (w.h + bed)) / 2;
}

INLINE void book_relaxation(global real *cells, grid_layout grid, int i, int j, water before,
                            water after, strip bed)
{
    global real *total = cells + cell_at(grid, RELAXED, i, j);
    strip sum = LOAD(total), lost = LOAD(total + grid.plane_size);
    ACCUMULATE(strip, sum, lost, after.h - before.h);
    STORE(sum, total);
    STORE(lost, total + grid.plane_size);

    const strip added = energy_without_bed(after, bed) - energy_without_bed(before, bed);
    global real *in = cells + cell_at(grid, ZONE_ENERGY_IN, i, j), *out = in + grid.plane_size;
    STORE(LOAD(in) + max(added, ZERO), in);
    STORE(LOAD(out) - min(added, ZERO), out);
}

/* Draws the water towards its target. Returns sigma. */
INLINE strip relax_in_zones(global real *cells, grid_layout grid, grid_constants constants,
                            global const real *waves, int i, int j, strip bed, real dt, water *w)
{
    strip strength = ZERO, making = ZERO;
    UNROLL
    for (int side = WEST; side < SIDE_COUNT; side++) {
        const strip of_side = zone_strength(grid, constants, side, i, j);
        strength += of_side;
        making += grid.makers >> side & 1 ? of_side : ZERO;
    }
    const strip still_depth = max(ZERO, -bed), sigma = 18 * sqrt(GRAVITY * still_depth) * strength;
    if (!ANY(sigma > 0))
        return ZERO;

    water target = {ZERO, ZERO, ZERO};
    if (ANY(making > 0))
        target = sum_of_waves(waves, grid, i, j);
    const strip share = making > 0 ? making / strength : ZERO;
    const strip f = min(sigma * dt / (1 + sigma * dt / 2), REAL(1.0));
    const water before = *w;
    w->h += f * (max(ZERO, still_depth + share * target.h) - w->h);
    w->qx += f * (share * target.qx - w->qx);
    w->qy += f * (share * target.qy - w->qy);
    *w = settled(*w, bed);
    book_relaxation(cells, grid, i, j, before, *w, bed);
    return sigma;
}
