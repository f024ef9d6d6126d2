/* One Runge-Kutta stage of one grid, with its boundaries, sources, ledger and Courant rate. A
 * step's first stage goes from the state to the stage planes, and its last one back. */
#include "shore/nest.cl"
#include "shore/update.cl"

#define MAX_RATE REAL(1e7)

/* Sets a cell of the child's stage planes in that ring of the rim, and returns its depth. A corner
 * belongs to its row. */
INLINE real set_rim_cell(tile t, crossing c, int ring, stage_job job, global const edge *edges,
                         global const real *parent_cells, grid_layout parent, real fraction)
{
    const int i = t.i + c.column, j = t.j + c.row;
    if (c.beyond < HALO || (c.side > EAST && (i == ring || i == job.grid.nx - 1 - ring)))
        return 0;
    global const edge *at = edges + c.edge;
    const real4 w =
        rim_water(at->before[ring], sample_around(parent_cells, parent, &at->place[ring]), fraction,
                  job.cells[cell_at(job.grid, BED, i, j)]);
    job.cells[cell_at(job.grid, STAGE_DEPTH, i, j)] = w.x;
    job.cells[cell_at(job.grid, STAGE_DISCHARGE_X, i, j)] = w.y;
    job.cells[cell_at(job.grid, STAGE_DISCHARGE_Y, i, j)] = w.z;
    return w.x;
}

INLINE real largest(strip values)
{
#if STRIP == 8
    const real4 four = max(values.lo, values.hi);
#else
    const real4 four = values;
#endif
    return max(max(four.x, four.y), max(four.z, four.w));
}

INLINE void record_instability(global device_clock *clock, grid_layout grid, strip rate, int i,
                               int j)
{
    const strip from_last = rate <= MAX_RATE ? ZERO : STRIP - STRIP_OFFSETS;
    if (!all(rate <= MAX_RATE))
        atomic_min(&clock->unstable[grid.is_child],
                   (uint)(j * grid.nx + i + STRIP - (int)largest(from_last)));
}

/* `occupied` tells for each tile whether the state, and then the stage planes, hold anything. A
 * tile has nothing to do if it is empty in both, and so is what lies beside it in the input: a
 * tile, a wall, or nothing around the child's rim. */
INLINE bool is_idle(global const uint *occupied, grid_layout grid, int role, int2 place)
{
    const int across = grid.tiles_x, up = grid.tiles_y, index = place.y * across + place.x;
    global const uint *input = occupied + (role & FINISHES ? across * up : 0) + index;
    const int west = place.x > 0, east = place.x<across - 1, south = place.y> 0,
              north = place.y < up - 1;
    /* The four bits of each side that the tile touches. A wall's are 0. */
    const int sides = 0xf * !west | 0xf0 * !east | 0xf00 * !south | 0xf000 * !north;
    return !(occupied[index] | occupied[across * up + index] | input[-west] | input[east] |
             input[-south * across] | input[north * across] |
             (grid.is_child ? WALL : grid.boundaries & sides));
}

/* begin_step cannot do this itself while its other work-items read the clock. */
INLINE void commit_step(global device_clock *clock)
{
    clock->time += clock->step;
    clock->steps++;
    clock->rate[0] = clock->rate[1] = 0;
}

/* `fraction` is how far through the parent's step a child's step ends. */
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
stage(global real *cells, grid_layout grid, grid_constants constants, global edge *edges,
      global uint *occupied, global device_clock *clock, int role, global const real *parent_cells,
      grid_layout parent, real fraction)
{
    local strip tile_cells[TILE_PLANES_OF(DISPERSIVE) * TILE_CELLS / STRIP];
    local strip tile_faces[4 * TILE_FACES / STRIP];
    local uint tile_rate; /* the bits of a float, and at least 1 if the tile is occupied */

    const int2 place = tile_place(grid);
    const int id = grid.is_child, index = place.y * grid.tiles_x + place.x;
    const bool steps = role & (STARTS | FINISHES);
    const stage_job job = {cells,
                           grid,
                           constants,
                           role,
                           clock->factors.dt[id],
                           clock->factors.soak[id],
                           clock->factors.dry[id],
                           steps ? clock->factors.hs_share : 0};
    tile t = {place.x * TILE_WIDTH, place.y * TILE_HEIGHT, 0, (local real *)tile_cells,
              (local real *)tile_faces};
    t.rows = min(TILE_HEIGHT, grid.ny - t.j);
    const bool is_border = t.i <= RIM || t.j <= RIM || t.i + TILE_WIDTH + RIM >= grid.nx ||
                           t.j + TILE_HEIGHT + RIM >= grid.ny;
    const bool is_live = !steps || job.dt > 0;
    const bool works = is_live & !(steps && grid.skips_dry && is_idle(occupied, grid, role, place));
    const bool advances = works && role & ADVANCES;
    strip held = ZERO, fastest = ZERO;

    if (get_local_id(0) == 0)
        tile_rate = 0;
    if (advances)
        load_tile(t, cells, grid, role & FINISHES ? STAGE_DEPTH : DEPTH);
    const bool sets_rim = is_live && role & STARTS && is_border && grid.is_child;
    SHARED_LOOP (k, sets_rim ? RIM * CROSSINGS : 0, RIM * CROSSINGS, 1) {
        const crossing c = find_crossing(t, grid, k / RIM, k % RIM);
        if (c.exists)
            held += set_rim_cell(t, c, k % RIM, job, edges, parent_cells, parent, fraction);
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

    SHARED_LOOP (line, advances && is_border && !grid.is_child ? CROSSINGS : 0, CROSSINGS, 1) {
        const crossing c = find_crossing(t, grid, line, 0);
        if (c.exists)
            fill_ghosts(t, c, grid, edges, (role & FINISHES) != 0);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    if (advances)
        solve_faces(t, grid, constants);
    barrier(CLK_LOCAL_MEM_FENCE);

    SHARED_LOOP (line, advances && is_border ? CROSSINGS : 0, CROSSINGS, 1) {
        const crossing c = find_crossing(t, grid, line, grid.is_child ? RIM : 0);
        if (c.exists)
            book_crossing(t, c, grid, edges, ledger_share(role) * job.dt);
    }
    EACH_STRIP (cell, works && role & STARTS ? t.rows : 0)
        held += start_cells(t, job, (uint)cell % TILE_WIDTH, (uint)cell / TILE_WIDTH);
    EACH_STRIP (cell, works && !(role & STARTS) ? t.rows : 0) {
        const int column = (uint)cell % TILE_WIDTH, row = (uint)cell / TILE_WIDTH;
        strip rate = ZERO;
        held += finish_cells(t, job, column, row, &rate);
        if (role & MEASURES) {
            record_instability(clock, grid, rate, t.i + column, t.j + row);
            fastest = max(fastest, rate);
        }
    }
    /* A new state's wetness is not looked at. */
    if (any(held != 0) || !steps)
        atomic_max(&tile_rate, max(1U, as_uint((float)largest(fastest))));
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

    if (get_local_id(0) == 0 && is_live) {
        occupied[(role & STARTS ? grid.tiles_x * grid.tiles_y : 0) + index] = tile_rate;
        if (tile_rate > 1)
            atomic_max(&clock->rate[id], tile_rate);
        if (index == 0 && role & STARTS && !grid.is_child)
            commit_step(clock);
    }
}
