/* What a stage does to a strip of cells once their fluxes are known. */
#include "shore/maps.cl"
#include "shore/sources.cl"
#include "shore/tile.cl"
#if DISPERSIVE
#include "shore/zones.cl"
#endif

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

/* Cells that are not inside are rim or padding, and are booked nowhere. */
INLINE truths is_inside(grid_layout grid, int i, int j)
{
    const int margin = grid.is_child ? RIM : 0;
    const int end = j >= margin && j < grid.ny - margin ? grid.nx - margin : 0;
    return (i + STRIP_OFFSETS >= margin) & (i + STRIP_OFFSETS < end);
}

INLINE water advanced(water w, strip bed, tile t, stage_job job, int column, int row, truths inside)
{
    w = after_fluxes(w, t, column, row, job.dt * job.constants.per_dx,
                     job.dt * job.constants.per_dy);
    const strip added = w.h < 0 && inside ? -w.h : ZERO;
    if (any(added > 0)) {
        global real *total = job.cells + cell_at(job.grid, CLAMPED, t.i + column, t.j + row);
        STORE(LOAD(total) + ledger_share(job.role) * added, total);
    }
    w.h = w.h < 0 ? ZERO : w.h;
    return settled(w, bed);
}

INLINE water chosen(truths condition, water yes, water no)
{
    yes.h = condition ? yes.h : no.h;
    yes.qx = condition ? yes.qx : no.qx;
    yes.qy = condition ? yes.qy : no.qy;
    return yes;
}

INLINE water averaged(water a, water b, strip bed)
{
    a.h = (a.h + b.h) * REAL(0.5);
    a.qx = (a.qx + b.qx) * REAL(0.5);
    a.qy = (a.qy + b.qy) * REAL(0.5);
    return settled(a, bed);
}

INLINE water after_soaking(water w, strip bed, stage_job job, int i, int j, truths inside,
                           strip *wetness)
{
    const strip thirst = job.constants.infiltration * (1 - *wetness) * job.dt;
    const water left = after_loss(w, bed, bed > 0 && inside ? min(w.h, thirst) : ZERO);
    if (any(left.h < w.h)) {
        global real *total = job.cells + cell_at(job.grid, INFILTRATED, i, j);
        strip sum = LOAD(total), lost = LOAD(total + job.grid.plane_size);
        ACCUMULATE(strip, sum, lost, inside ? w.h - left.h : ZERO);
        STORE(sum, total);
        STORE(lost, total + job.grid.plane_size);
    }
    *wetness = inside ? next_wetness(*wetness, left.h, job.soak, job.dry) : *wetness;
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

/* Returns the depths. The child's rim is in the stage planes already. */
INLINE strip start_cells(tile t, stage_job job, int column, int row)
{
    const int i = t.i + column, j = t.j + row;
    const truths inside = is_inside(job.grid, i, j);
    global real *staged = job.cells + cell_at(job.grid, STAGE_DEPTH, i, j);
    const water start = load_water(job.cells + cell_at(job.grid, DEPTH, i, j), job.grid);
    water w =
        advanced(start, LOAD_LOCAL(tile_cell(t, column, row) + Z), t, job, column, row, inside);
    if (!all(inside))
        w = chosen(inside, w, load_water(staged, job.grid));
    store_water(w, staged, job.grid);
    return w.h;
}

INLINE strip lowest_bed_nearby(global const real *cells, grid_layout grid, int i, int j)
{
    global const real *bed = cells + cell_at(grid, BED, i, j);
    strip lowest = LOAD(bed);
    UNROLL
    for (int side = WEST; side < SIDE_COUNT; side++)
        lowest = is_beyond(grid, side, i, j) ? lowest : min(lowest, load_beside(bed, grid, side));
    return lowest;
}

/* Ends a step, or takes in a new state. Returns something positive where the cells hold water, or
 * anything else that changes. */
INLINE strip finish_cells(tile t, stage_job job, int column, int row, strip *rate)
{
    const grid_layout grid = job.grid;
    const int i = t.i + column, j = t.j + row;
    const truths inside = is_inside(grid, i, j);
    const bool soaks = job.role & FINISHES && job.constants.infiltration > 0;
    global real *state = job.cells + cell_at(grid, DEPTH, i, j);
    global const real *input =
        job.role & FINISHES ? job.cells + cell_at(grid, STAGE_DEPTH, i, j) : state;
    global real *deepest = job.cells + cell_at(grid, MAX_DEPTH, i, j);
    global real *pores = job.cells + cell_at(grid, WETNESS, i, j);
    water w = load_water(input, grid);
    const strip bed = LOAD(job.cells + cell_at(grid, BED, i, j));

    if (job.role & ADVANCES) {
        const water start = load_water(state, grid);
        w = averaged(start, advanced(w, bed, t, job, column, row, inside), bed);
    } else {
        w = settled(w, bed);
    }
    /* Read together, these cost a GPU one wait. Read any sooner, they would cost it registers. */
    const strip so_far = LOAD(deepest);
    strip wetness = soaks ? LOAD(pores) : ZERO;
    const strip lowest = job.role & MEASURES ? lowest_bed_nearby(job.cells, grid, i, j) : bed;
    if (job.role & FINISHES && (grid.has_friction_map || job.constants.friction > 0))
        w = after_friction(w,
                           grid.has_friction_map ? LOAD(job.cells + cell_at(grid, FRICTION, i, j))
                                                 : (strip)job.constants.friction,
                           job.dt);
    if (soaks) {
        w = after_soaking(w, bed, job, i, j, inside, &wetness);
        STORE(wetness, pores);
    }
    if (job.role & FINISHES && !all(inside))
        w = chosen(inside, w, load_water(input, grid));
    strip changing = wetness;
#if DISPERSIVE
    if (job.role & FINISHES && !grid.is_child)
        changing += break_and_relax(job, i, j, bed, &w);
#endif
    store_water(w, state, grid);
    if (any(w.h > so_far))
        STORE(max(so_far, w.h), deepest);
    if (job.role & MEASURES)
        *rate = courant_rate(w, bed, bed - lowest, job.constants);
    if (job.role & MEASURES && grid.keeps_maps)
        changing += update_maps(job.cells, grid, i, j, w, bed, job.hs_share);
    return w.h + changing;
}
