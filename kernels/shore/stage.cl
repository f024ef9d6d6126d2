/* One Runge-Kutta stage of one grid, with its boundaries, sources, ledger and Courant rate. A
 * step's first stage goes from the state to the stage planes, and its last one back. */
#include "shore/maps.cl"
#include "shore/nest.cl"
#include "shore/sources.cl"
#include "shore/tile.cl"
#if DISPERSIVE
#include "shore/zones.cl"
#endif

#define MAX_RATE REAL(1e7)

typedef struct {
    global real *cells;
    grid_layout grid;
    grid_constants constants;
    int role;
    real dt, soak, dry, hs_share;
} stage_job;

INLINE real ledger_share(int role)
{
    return role & AVERAGES ? REAL(0.5) : 1;
}

/* Cells where `inside` is 0 are rim or padding, and are booked nowhere. */
INLINE water clamped(water w, strip bed, stage_job job, int i, int j, strip inside)
{
    const strip added = w.h < 0 && inside > 0 ? -w.h : ZERO;
    if (ANY(added > 0)) {
        global real *total = job.cells + cell_at(job.grid, CLAMPED, i, j);
        STORE(LOAD(total) + ledger_share(job.role) * added, total);
    }
    w.h = w.h < 0 ? ZERO : w.h;
    return settled(w, bed);
}

INLINE water averaged(water a, water b, strip bed)
{
    a.h = (a.h + b.h) * REAL(0.5);
    a.qx = (a.qx + b.qx) * REAL(0.5);
    a.qy = (a.qy + b.qy) * REAL(0.5);
    return settled(a, bed);
}

INLINE water after_soaking(water w, strip bed, stage_job job, int i, int j, strip inside,
                           strip *wetness)
{
    const strip thirst = job.constants.infiltration * (1 - *wetness) * job.dt;
    const water left = after_loss(w, bed, bed > 0 && inside > 0 ? min(w.h, thirst) : ZERO);
    if (ANY(left.h < w.h)) {
        global real *total = job.cells + cell_at(job.grid, INFILTRATED, i, j);
        strip sum = LOAD(total), lost = LOAD(total + job.grid.plane_size);
        ACCUMULATE(strip, sum, lost, inside > 0 ? w.h - left.h : ZERO);
        STORE(sum, total);
        STORE(lost, total + job.grid.plane_size);
    }
    *wetness = inside > 0 ? next_wetness(*wetness, left.h, job.soak, job.dry) : *wetness;
    return left;
}

#if DISPERSIVE
/* Returns something positive where the cells break or lie in a zone. */
INLINE strip break_and_relax(stage_job job, int i, int j, strip bed, water *w)
{
    global real *timers = job.cells + cell_at(job.grid, BREAKING, i, j);
    const strip timer =
        next_timer(LOAD(timers), LOAD(job.cells + cell_at(job.grid, BREAKING_NEARBY, i, j)),
                   LOAD(job.cells + cell_at(job.grid, DEPTH, i, j)), w->h, job.dt);
    STORE(timer, timers);
    return timer + relax_in_zones(job.cells, job.grid, job.constants, i, j, bed, job.dt, w);
}
#endif

/* Returns something positive where the cells hold water, or anything else that changes. */
INLINE strip update_cells(tile t, stage_job job, int column, int row, water *result)
{
    const grid_layout grid = job.grid;
    const int i = t.i + column, j = t.j + row, margin = grid.is_child ? RIM : 0;
    const strip columns = i + STRIP_OFFSETS;
    const real row_inside = j >= margin && j < grid.ny - margin;
    const strip inside = columns >= margin && columns < grid.nx - margin ? (strip)row_inside : ZERO;
    global real *state = job.cells + cell_at(grid, DEPTH, i, j);
    global real *staged = job.cells + cell_at(grid, STAGE_DEPTH, i, j);

    const water input = load_water(job.role & FINISHES ? staged : state, grid);
    const strip bed = LOAD(job.cells + cell_at(grid, BED, i, j));
    water w = input;
    strip changing = ZERO;
    if (job.role & ADVANCES) {
        w = after_fluxes(w, t, column, row, job.dt * job.constants.per_dx,
                         job.dt * job.constants.per_dy);
        w = clamped(w, bed, job, i, j, inside);
    }
    if (job.role & FINISHES) {
        if (job.role & AVERAGES)
            w = averaged(load_water(state, grid), w, bed);
        if (grid.has_friction_map || job.constants.friction > 0)
            w = after_friction(w,
                               grid.has_friction_map
                                   ? LOAD(job.cells + cell_at(grid, FRICTION, i, j))
                                   : (strip)job.constants.friction,
                               job.dt);
        if (job.constants.infiltration > 0) {
            global real *stored = job.cells + cell_at(grid, WETNESS, i, j);
            strip wetness = LOAD(stored);
            w = after_soaking(w, bed, job, i, j, inside, &wetness);
            STORE(wetness, stored);
            changing += wetness;
        }
    }
    w.h = inside > 0 ? w.h : input.h;
    w.qx = inside > 0 ? w.qx : input.qx;
    w.qy = inside > 0 ? w.qy : input.qy;
    w = settled(w, bed);
#if DISPERSIVE
    if (job.role & FINISHES && !grid.is_child)
        changing += break_and_relax(job, i, j, bed, &w);
#endif
    *result = w;
    store_water(w, job.role & STARTS ? staged : state, grid);
    if (!(job.role & STARTS)) {
        global real *deepest = job.cells + cell_at(grid, MAX_DEPTH, i, j);
        const strip so_far = LOAD(deepest);
        if (ANY(w.h > so_far))
            STORE(max(so_far, w.h), deepest);
    }
    if (job.role & MEASURES && grid.keeps_maps)
        changing += update_maps(job.cells, grid, i, j, w, bed, job.hs_share);
    return w.h + changing;
}

INLINE strip rate_of_cells(water w, stage_job job, int i, int j)
{
    const grid_layout grid = job.grid;
    global const real *at = job.cells + cell_at(grid, BED, i, j);
    const strip bed = LOAD(at), columns = i + STRIP_OFFSETS;
    const strip west = columns > 0 ? LOAD(at - 1) : bed;
    const strip east = columns < grid.nx - 1 ? LOAD(at + 1) : bed;
    const strip south = LOAD(at - (j > 0) * grid.pitch);
    const strip north = LOAD(at + (j < grid.ny - 1) * grid.pitch);
    return courant_rate(w, bed, bed - min(min(west, east), min(south, north)), job.constants);
}

INLINE real largest(strip values)
{
#if STRIP == 8
    const real4 four = max(values.lo, values.hi);
    return max(max(four.x, four.y), max(four.z, four.w));
#else
    return values;
#endif
}

INLINE void record_instability(global device_clock *clock, grid_layout grid, strip rate, int i,
                               int j)
{
    const strip from_last = rate <= MAX_RATE ? ZERO : STRIP - STRIP_OFFSETS;
    if (ANY(from_last > 0))
        atomic_min(&clock->unstable[grid.is_child],
                   (uint)(j * grid.nx + i + STRIP - (int)largest(from_last)));
}

/* `occupied` tells for each tile whether the state, and then the stage planes, hold anything. A
 * tile has nothing to do if it is empty in both and its neighbours are empty in the input. */
INLINE bool is_idle(global const uint *occupied, int role, int index)
{
    const int across = get_num_groups(0), count = across * get_num_groups(1);
    global const uint *input = occupied + (role & FINISHES ? count : 0) + index;
    return !(occupied[index] | occupied[count + index] | input[-1] | input[1] | input[-across] |
             input[across]);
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
    local real tile_cells[TILE_PLANES_OF(DISPERSIVE) * TILE_CELLS], tile_faces[4 * TILE_FACES];
    local uint tile_rate; /* the bits of a float, and at least 1 if the tile is occupied */

    const int id = grid.is_child, index = get_group_id(1) * get_num_groups(0) + get_group_id(0);
    const bool steps = role & (STARTS | FINISHES);
    const stage_job job = {cells,
                           grid,
                           constants,
                           role,
                           clock->factors.dt[id],
                           clock->factors.soak[id],
                           clock->factors.dry[id],
                           steps ? clock->factors.hs_share : 0};
    tile t = {get_group_id(0) * TILE_WIDTH, get_group_id(1) * TILE_HEIGHT, 0, tile_cells,
              tile_faces};
    t.rows = min(TILE_HEIGHT, grid.ny - t.j);
    const bool is_border = t.i <= RIM || t.j <= RIM || t.i + TILE_WIDTH + RIM >= grid.nx ||
                           t.j + TILE_HEIGHT + RIM >= grid.ny;
    const bool works =
        !steps || (job.dt > 0 && (is_border || !grid.skips_dry || !is_idle(occupied, role, index)));
    const bool advances = works && role & ADVANCES;

    if (get_local_id(0) == 0)
        tile_rate = 0;
    if (advances)
        load_tile(t, cells, grid, role & FINISHES ? STAGE_DEPTH : DEPTH);
    barrier(CLK_LOCAL_MEM_FENCE);

    SHARED_LOOP (line, advances && is_border && !grid.is_child ? CROSSINGS : 0, 1) {
        const crossing c = find_crossing(t, grid, line, 0);
        if (c.exists)
            fill_ghosts(t, c, grid, edges, (role & FINISHES) != 0);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    if (advances)
        solve_faces(t, grid, constants);
    barrier(CLK_LOCAL_MEM_FENCE);

    SHARED_LOOP (line, advances && is_border ? CROSSINGS : 0, 1) {
        const crossing c = find_crossing(t, grid, line, grid.is_child ? RIM : 0);
        if (c.exists)
            book_crossing(t, c, grid, edges, ledger_share(role) * job.dt);
    }
    strip held = ZERO, fastest = ZERO;
    SHARED_LOOP (cell, works ? t.rows * TILE_WIDTH : 0, STRIP) {
        const int column = cell % TILE_WIDTH, row = cell / TILE_WIDTH;
        water w;
        held += update_cells(t, job, column, row, &w);
        if (role & STARTS && is_border && grid.is_child) {
            ROLLED
            for (int k = 0; k < STRIP; k++)
                set_rim_cell(cells, grid, edges, parent_cells, parent, fraction, t.i + column + k,
                             t.j + row);
        }
        if (role & MEASURES) {
            const strip rate = rate_of_cells(w, job, t.i + column, t.j + row);
            record_instability(clock, grid, rate, t.i + column, t.j + row);
            fastest = max(fastest, rate);
        }
    }
    /* The rim is set after `held` is known, and a new state's wetness is not looked at. */
    if (ANY(held != 0) || (is_border && grid.is_child) || !steps)
        atomic_max(&tile_rate, max(1U, as_uint((float)largest(fastest))));
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

    if (get_local_id(0) == 0 && works) {
        occupied[(role & STARTS ? get_num_groups(0) * get_num_groups(1) : 0) + index] = tile_rate;
        if (tile_rate > 1)
            atomic_max(&clock->rate[id], tile_rate);
        if (index == 0 && role & STARTS && !grid.is_child)
            commit_step(clock);
    }
}
