/* The end of a dispersive step: breaking, and the zones that make waves and absorb them. */
#include "shore/sources.cl"

INLINE strip next_timer(strip timer, strip nearby, strip old_h, strip h, real dt)
{
    const strip threshold = nearby > 0 ? (strip)REAL(0.3) : (strip)REAL(0.6), c = sqrt(GRAVITY * h);
    return h - old_h > threshold * dt * c ? 2 / GRAVITY * c : max(ZERO, timer - dt);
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
INLINE strip relax_in_zones(global real *cells, grid_layout grid, grid_constants constants, int i,
                            int j, strip bed, real dt, water *w)
{
    if (i >= grid.zones[WEST] && i + STRIP <= grid.nx - grid.zones[EAST] &&
        j >= grid.zones[SOUTH] && j < grid.ny - grid.zones[NORTH])
        return ZERO;
    strip strength = ZERO, making = ZERO;
    UNROLL
    for (int side = WEST; side < SIDE_COUNT; side++) {
        const strip of_side = zone_strength(grid, constants, side, i, j);
        strength += of_side;
        making += grid.makers >> side & 1 ? of_side : ZERO;
    }
    const strip still_depth = max(ZERO, -bed), sigma = 18 * sqrt(GRAVITY * still_depth) * strength;
    const water target = load_water(
        cells + cell_at(grid, MADE_WAVES, i * grid.waves_vary[0], j * grid.waves_vary[1]), grid);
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
