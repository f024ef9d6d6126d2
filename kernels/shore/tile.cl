/* A work-group's tile in local memory: its cells with a halo, and then the flux through each of its
 * interfaces, computed once. A GPU shares a tile among GROUP work-items; a CPU gives it to one,
 * which takes a strip at a time. Needs GROUP, TILE_WIDTH, TILE_HEIGHT and RUN_UNROLL. */
#include "shore/boundary.cl"
#include "shore/flux.cl"
#include "shore/sources.cl"
#if DISPERSIVE
#include "shore/dispersive_flux.cl"
#endif

#define TILE_PITCH (TILE_WIDTH + 2 * HALO_X)
#define TILE_CELLS TILE_CELLS_OF(TILE_WIDTH, TILE_HEIGHT)
#define X_FACE_PITCH (TILE_WIDTH + STRIP)
#define Y_FACES (TILE_WIDTH * (TILE_HEIGHT + 1))
#define TILE_FACES TILE_FACES_OF(TILE_WIDTH, TILE_HEIGHT, STRIP)

/* So many interfaces in a run give each work-item one. On a GPU the number is odd, which spreads
 * the runs along x over the banks of local memory. */
#define RUN (2 * TILE_WIDTH * TILE_HEIGHT / GROUP + 1)

/* Shares out `count` things, `step` at a time. They are at most `most`, which lets a GPU's compiler
 * drop a loop of one pass, and with it the registers that hold what it would hoist. */
#define SHARED_LOOP(index, count, most, step)                                                      \
    ROLLED                                                                                         \
    for (int passed = 0, index = get_local_id(0) * (step); passed < (most) && index < (count);     \
         passed += GROUP * (step), index += GROUP * (step))
#define EACH_STRIP(cell, rows)                                                                     \
    SHARED_LOOP (cell, (rows)*TILE_WIDTH, TILE_HEIGHT * TILE_WIDTH, STRIP)

enum { H = 0, Z = TILE_CELLS, U = 2 * TILE_CELLS, V = 3 * TILE_CELLS };
enum { P = 4 * TILE_CELLS, ACTIVITY = 5 * TILE_CELLS };
enum { MASS = 0, ACROSS_LEFT = TILE_FACES, ACROSS_RIGHT = 2 * TILE_FACES, ALONG = 3 * TILE_FACES };

typedef struct {
    int i, j; /* its first cell */
    int rows; /* that lie in the grid */
    local real *cells, *faces;
} tile;

/* Which tile the work-group takes. They go inward from one side, a line of tiles at a time. */
INLINE int2 tile_place(grid_layout grid)
{
    const int along = get_group_id(0);
    const int inward =
        grid.first_side & 1 ? get_num_groups(1) - 1 - get_group_id(1) : get_group_id(1);
    return grid.first_side <= EAST ? (int2)(inward, along) : (int2)(along, inward);
}

INLINE local real *tile_cell(tile t, int column, int row)
{
    return t.cells + (row + HALO) * TILE_PITCH + column + HALO_X;
}

/* The interfaces to the west and to the south of a cell. */
INLINE local real *x_face(tile t, int column, int row)
{
    return t.faces + Y_FACES + row * X_FACE_PITCH + column;
}

INLINE local real *y_face(tile t, int column, int row)
{
    return t.faces + row * TILE_WIDTH + column;
}

INLINE void load_strip(tile t, global const real *cells, grid_layout grid, int plane, uint index)
{
    const int i = t.i + (int)(index % TILE_PITCH) - HALO_X,
              j = t.j + (int)(index / TILE_PITCH) - HALO;
    const water w = load_water(cells + cell_at(grid, plane, i, j), grid);
    const strip per_h = per_depth(w.h);
    STORE_LOCAL(w.h, t.cells + H + index);
    STORE_LOCAL(LOAD(cells + cell_at(grid, BED, i, j)), t.cells + Z + index);
    STORE_LOCAL(w.qx * per_h, t.cells + U + index);
    STORE_LOCAL(w.qy * per_h, t.cells + V + index);
#if DISPERSIVE
    STORE_LOCAL(LOAD(cells + cell_at(grid, PRESSURE, i, j)), t.cells + P + index);
    STORE_LOCAL(LOAD(cells + cell_at(grid, OVERSHOOT, i, j)), t.cells + ACTIVITY + index);
#endif
}

/* Planes have margins, so the halo needs no test. Beyond the grid it is replaced or unused. */
INLINE void load_tile(tile t, global const real *cells, grid_layout grid, int plane)
{
    const int count = (t.rows + 2 * HALO) * TILE_PITCH;
#if BUNDLE == 8
    SHARED_LOOP (index, count, TILE_CELLS, STRIP)
        load_strip(t, cells, grid, plane, index);
#else
    /* Without a branch the passes' loads overlap. Spare work-items repeat the last strip. */
#pragma unroll 2
    for (int passed = 0; passed < TILE_CELLS; passed += GROUP * STRIP)
        load_strip(t, cells, grid, plane,
                   min(passed + (int)get_local_id(0) * STRIP, count - STRIP));
#endif
}

/* One of the tile's rows or columns where it meets a side, `margin` cells inside the grid. */
typedef struct {
    int side, edge;
    int column, row; /* of the cell next to the side, in the tile */
    int beyond;      /* how many cells of the tile and its halo lie further out */
    int inward;      /* 1 or -1 */
    bool exists;
} crossing;

#define CROSSINGS (2 * (TILE_WIDTH + TILE_HEIGHT))

INLINE crossing find_crossing(tile t, grid_layout grid, int index, int margin)
{
    const bool is_row = index < 2 * TILE_HEIGHT, is_far = index & 1;
    const int line = is_row ? index / 2 : index / 2 - TILE_HEIGHT;
    const int along = line + (is_row ? t.j : t.i), extent = is_row ? TILE_WIDTH : TILE_HEIGHT;
    const int across =
        (is_far ? (is_row ? grid.nx : grid.ny) - 1 - margin : margin) - (is_row ? t.i : t.j);
    crossing c;
    c.side = (is_row ? WEST : SOUTH) + is_far;
    c.edge = first_edge(grid, c.side) + along;
    c.column = is_row ? across : line;
    c.row = is_row ? line : across;
    c.beyond = HALO + (is_far ? extent - 1 - across : across);
    c.inward = is_far ? -1 : 1;
    c.exists = along >= margin && along < side_length(grid, c.side) - margin && c.beyond > 0 &&
               c.beyond < extent + HALO;
    return c;
}

INLINE int inward_stride(crossing c)
{
    return c.inward * (c.side <= EAST ? 1 : TILE_PITCH);
}

INLINE real2 incident_wave(global const edge *at, int end)
{
    return vload2(0, at->incident[end][0]) + vload2(0, at->incident[end][1]) +
           vload2(0, at->incident[end][2]);
}

/* `end` is 0 at the start of the step and 1 at its end. */
INLINE void fill_ghosts(tile t, crossing c, grid_layout grid, global const edge *edges, int end)
{
    const bool is_row = c.side <= EAST;
    const int kind = boundary_kind(grid, c.side), normal = is_row ? U : V, tangent = U + V - normal;
    const int inward = inward_stride(c);
    const bool is_thick = (is_row ? grid.nx : grid.ny) > 1;
    local real *inner = tile_cell(t, c.column, c.row);
    ROLLED
    for (int layer = 0; layer < min(c.beyond, HALO); layer++) {
        local const real *source = inner + (kind == WALL && is_thick ? layer * inward : 0);
        edge_state state = {source[H], c.inward * source[normal], source[tangent]};
        if (kind == WALL)
            state.un = -state.un;
        else
            state = ghost_state(kind, state, source[Z], incident_wave(edges + c.edge, end));
        local real *ghost = inner - (layer + 1) * inward;
        ghost[H] = state.h;
        ghost[Z] = source[Z];
        ghost[normal] = c.inward * state.un;
        ghost[tangent] = state.ut;
#if DISPERSIVE
        /* Beside any side but a wall, the edge cell is not active itself. */
        ghost[P] = source[P];
        ghost[ACTIVITY] = source[ACTIVITY];
#endif
    }
}

INLINE primitive load_primitive(local const real *cell, int normal)
{
    primitive p;
    p.h = LOAD_BUNDLE(cell + H);
    p.z = LOAD_BUNDLE(cell + Z);
    p.eta = p.h + p.z;
    p.u = LOAD_BUNDLE(cell + normal);
    p.v = LOAD_BUNDLE(cell + (U + V - normal));
#if DISPERSIVE
    p.pressure = LOAD_BUNDLE(cell + P);
    p.activity = LOAD_BUNDLE(cell + ACTIVITY);
#endif
    return p;
}

/* `count` interfaces in a line, from the one behind a cell. Each cell's profile serves two. */
INLINE void solve_run(tile t, int column, int row, int count, bool is_x, real steepness,
                      real spacing)
{
    const int stride = is_x ? 1 : TILE_PITCH, normal = is_x ? U : V;
    local const real *cell = tile_cell(t, column, row);
    primitive here = load_primitive(cell - stride, normal), ahead = load_primitive(cell, normal);
    profile left =
        profile_of(load_primitive(cell - 2 * stride, normal), here, ahead, steepness, spacing);
#pragma unroll RUN_UNROLL
    for (int n = 0; n < RUN; n++) {
        const primitive behind = here;
        here = ahead;
        ahead = load_primitive(cell + (n + 1) * stride, normal);
        const profile right = profile_of(behind, here, ahead, steepness, spacing);
        const flux f = flux_between(left, right, spacing);
        local real *face = is_x ? x_face(t, column + n, row) : y_face(t, column, row + n);
        STORE_BUNDLE(f.mass, face + MASS);
        STORE_BUNDLE(f.across_left, face + ACROSS_LEFT);
        STORE_BUNDLE(f.across_right, face + ACROSS_RIGHT);
        STORE_BUNDLE(f.along, face + ALONG);
        left = right;
        if (n + 1 == count)
            break;
    }
}

/* One loop over both directions, so that they share the work-items. A CPU's bundles lie along x,
 * and so make runs only along y. */
INLINE void solve_faces(tile t, grid_layout grid, grid_constants constants)
{
    /* No depth exceeds this spacing, so no cell is smooth along an axis of one cell. */
    const real dx = grid.nx > 1 ? constants.dx : MAXFLOAT,
               dy = grid.ny > 1 ? constants.dy : MAXFLOAT;
    const int x_step = BUNDLE == 1 ? RUN : BUNDLE, runs_in_row = TILE_WIDTH / x_step + 1;
    const int along_y = (t.rows / RUN + 1) * TILE_WIDTH;
    const int most = (TILE_HEIGHT / RUN + 1) * TILE_WIDTH + TILE_HEIGHT * runs_in_row * BUNDLE;
    SHARED_LOOP (index, along_y + t.rows * runs_in_row * BUNDLE, most, BUNDLE) {
        if (index < along_y) {
            const int row = (uint)index / TILE_WIDTH * RUN;
            solve_run(t, (uint)index % TILE_WIDTH, row, t.rows + 1 - row, false,
                      constants.steepness, dy);
        } else {
            const uint run = (uint)(index - along_y) / BUNDLE, column = run % runs_in_row * x_step;
            solve_run(t, column, run / runs_in_row, BUNDLE == 1 ? TILE_WIDTH + 1 - column : 1, true,
                      constants.steepness, dx);
        }
    }
}

/* The interfaces to the east of a strip, from those to its west. */
INLINE strip load_east(local const real *west)
{
#if STRIP == 4
    return (strip)(LOAD_LOCAL(west).yzw, west[4]);
#else
    return LOAD_UNALIGNED(west + 1);
#endif
}

INLINE water after_fluxes(water w, tile t, int column, int row, real dt_dx, real dt_dy)
{
    local const real *west = x_face(t, column, row);
    local const real *south = y_face(t, column, row), *north = y_face(t, column, row + 1);
    w.h -= dt_dx * (load_east(west + MASS) - LOAD_LOCAL(west + MASS)) +
           dt_dy * (LOAD_LOCAL(north + MASS) - LOAD_LOCAL(south + MASS));
    w.qx -= dt_dx * (load_east(west + ACROSS_LEFT) - LOAD_LOCAL(west + ACROSS_RIGHT)) +
            dt_dy * (LOAD_LOCAL(north + ALONG) - LOAD_LOCAL(south + ALONG));
    w.qy -= dt_dx * (load_east(west + ALONG) - LOAD_LOCAL(west + ALONG)) +
            dt_dy * (LOAD_LOCAL(north + ACROSS_LEFT) - LOAD_LOCAL(south + ACROSS_RIGHT));
    return w;
}

/* Books what a side lets through in `duration`. */
INLINE void book_crossing(tile t, crossing c, grid_layout grid, global edge *edges, real duration)
{
    const bool is_ours = c.beyond >= HALO;
    if (!is_ours || boundary_kind(grid, c.side) == WALL)
        return;
    const int far = c.inward < 0;
    local const real *face =
        c.side <= EAST ? x_face(t, c.column + far, c.row) : y_face(t, c.column, c.row + far);
    const real entering = c.inward * face[MASS] * duration;
    local const real *outer = tile_cell(t, c.column, c.row) - inward_stride(c);
    const real supplied = entering * (GRAVITY * (outer[H] + outer[Z]) +
                                      (outer[U] * outer[U] + outer[V] * outer[V]) / 2);
    global real *volumes = edges[c.edge].crossed[entering < 0 ? VOLUME_OUT : VOLUME_IN];
    global real *energies = edges[c.edge].crossed[supplied < 0 ? ENERGY_OUT : ENERGY_IN];
    real2 volume = vload2(0, volumes), energy = vload2(0, energies);
    ACCUMULATE(real, volume.x, volume.y, fabs(entering));
    ACCUMULATE(real, energy.x, energy.y, fabs(supplied));
    vstore2(volume, 0, volumes);
    vstore2(energy, 0, energies);
}
