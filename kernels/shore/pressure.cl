/* The five-point system for the non-hydrostatic pressure: docs/models/dispersion.md. */
#include "shore/tile.cl"

#define ALPHA REAL(1.159)

/* P = P + overshoot ((source + the sum of coupling times neighbour's P)/diagonal - P) */
typedef struct {
    strip source, diagonal, east, north;
    truths is_active;
} equation;

/* Each face is seen from the cell, so one formula serves all four. A side mirrors the cell. */
INLINE equation equation_of(global const real *cells, grid_layout grid, grid_constants constants,
                            int plane, int i, int j)
{
    global const real *at = cells + cell_at(grid, plane, i, j);
    global const real *bed = cells + cell_at(grid, BED, i, j);
    const water w = load_water(at, grid);
    const strip z = LOAD(bed), per_h = per_depth(w.h), u = w.qx * per_h, v = w.qy * per_h;
    equation e = {ZERO, 3 * per_h * per_h * per_h, ZERO, ZERO,
                  LOAD(cells + cell_at(grid, BREAKING, i, j)) == 0};
    strip ux = ZERO, uy = ZERO, vx = ZERO, vy = ZERO;
    UNROLL
    for (int side = WEST; side < SIDE_COUNT; side++) {
        const bool is_x = side <= EAST;
        const real per_spacing = is_x ? constants.per_dx : constants.per_dy;
        const truths is_ghost = is_beyond(grid, side, i, j);
        const water next = {load_beside(at, grid, side),
                            load_beside(at + grid.plane_size, grid, side),
                            load_beside(at + 2 * grid.plane_size, grid, side)};
        const strip next_h = is_ghost ? (boundary_kind(grid, side) == WALL ? w.h : ZERO) : next.h;
        const strip next_z = is_ghost ? z : load_beside(bed, grid, side);
        e.is_active = e.is_active && min(w.h, next_h) > max(fabs(next_z - z), WET_DEPTH);

        const strip per_face = 1 / max((w.h + next_h) / 2, WET_DEPTH);
        const strip m = TILT(next_z - z, is_x ? constants.dx : constants.dy) * per_face;
        const strip weight = is_ghost ? ZERO : (1 - m) * per_spacing * per_spacing;
        e.source += weight * GRAVITY * ((next_h + next_z) - (w.h + z));
        e.diagonal += weight * ALPHA * per_face * (1 - m);
        const strip coupling = weight * ALPHA * per_face * (1 + m);
        e.east = side == EAST ? coupling : e.east;
        e.north = side == NORTH ? coupling : e.north;

        const real centred = (side & 1 ? per_spacing : -per_spacing) / 2;
        const strip du = centred * (is_ghost ? (is_x ? -u : u) : next.qx * per_depth(next.h));
        const strip dv = centred * (is_ghost ? (is_x ? v : -v) : next.qy * per_depth(next.h));
        ux += is_x ? du : ZERO;
        vx += is_x ? dv : ZERO;
        uy += is_x ? ZERO : du;
        vy += is_x ? ZERO : dv;
    }
    e.source += 2 * (ux * ux + vy * vy + ux * vy + uy * vx);
    return e;
}

INLINE strip overshoot_at(strip h, grid_layout grid, grid_constants constants)
{
    const strip s = 2 * ALPHA / 3 * h * h *
                    ((grid.nx > 1) * constants.per_dx * constants.per_dx +
                     (grid.ny > 1) * constants.per_dy * constants.per_dy);
    return 2 * (1 + s) / (1 + s + sqrt(1 + 2 * s));
}

/* The last stage changes the timers, and so cannot read its neighbours' itself. */
INLINE void note_breaking_nearby(global real *cells, grid_layout grid, int i, int j)
{
    global const real *timer = cells + cell_at(grid, BREAKING, i, j);
    strip longest = LOAD(timer);
    UNROLL
    for (int side = WEST; side < SIDE_COUNT; side++)
        longest = max(longest, is_beyond(grid, side, i, j) ? ZERO : load_beside(timer, grid, side));
    STORE(longest, cells + cell_at(grid, BREAKING_NEARBY, i, j));
}

/* Writes each cell's equation for a stage, and where its solve starts. */
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
assemble_pressure(global real *cells, grid_layout grid, grid_constants constants,
                  global const device_clock *clock, int is_second)
{
    const int2 first = tile_place(grid) * (int2)(TILE_WIDTH, TILE_HEIGHT);
    const int rows = clock->step > 0 ? min(TILE_HEIGHT, grid.ny - first.y) : 0;
    EACH_STRIP (cell, rows) {
        const int i = first.x + cell % TILE_WIDTH;
        const int j = first.y + cell / TILE_WIDTH, plane = is_second ? STAGE_DEPTH : DEPTH;
        const equation e = equation_of(cells, grid, constants, plane, i, j);
        const strip h = LOAD(cells + cell_at(grid, plane, i, j));
        const strip overshoot = e.is_active ? overshoot_at(h, grid, constants) : ZERO;
        STORE(overshoot, cells + cell_at(grid, OVERSHOOT, i, j));
        STORE(overshoot / e.diagonal, cells + cell_at(grid, GAIN, i, j));
        STORE(e.source, cells + cell_at(grid, SOURCE, i, j));
        STORE(e.is_active ? e.east : ZERO, cells + cell_at(grid, EAST_COUPLING, i, j));
        STORE(e.is_active ? e.north : ZERO, cells + cell_at(grid, NORTH_COUPLING, i, j));

        const strip last = LOAD(cells + cell_at(grid, PRESSURE, i, j));
        strip guess = last;
        if (is_second) {
            global real *earlier = cells + cell_at(grid, FIRST_PRESSURE, i, j);
            guess = 2 * last - LOAD(earlier);
            STORE(last, earlier);
            note_breaking_nearby(cells, grid, i, j);
        }
        STORE(e.is_active ? guess : ZERO, cells + cell_at(grid, GUESS, i, j));
    }
}
