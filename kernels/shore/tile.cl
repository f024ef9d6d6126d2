/* A work-group's tile in local memory: its cells with a halo, and then the flux through each of its
 * interfaces, computed once. A GPU shares a tile among GROUP work-items; a CPU gives it to one,
 * which takes a strip at a time. Needs GROUP, TILE_WIDTH and TILE_HEIGHT. */
#include "shore/boundary.cl"
#include "shore/flux.cl"
#include "shore/sources.cl"
#if DISPERSIVE
#include "shore/dispersive_flux.cl"
#endif

#define HALO_X HALO_X_OF(STRIP)
#define TILE_PITCH (TILE_WIDTH + 2 * HALO_X)
#define TILE_CELLS TILE_CELLS_OF(TILE_WIDTH, TILE_HEIGHT, STRIP)
#define X_FACE_PITCH (TILE_WIDTH + STRIP)
#define Y_FACES (TILE_WIDTH * (TILE_HEIGHT + 1))
#define TILE_FACES TILE_FACES_OF(TILE_WIDTH, TILE_HEIGHT, STRIP)

/* Shares out `count` things, `step` at a time. */
#define SHARED_LOOP(index, count, step)                                                            \
    ROLLED                                                                                         \
    for (int index = get_local_id(0) * (step); index < (count); index += GROUP * (step))

enum { H = 0, Z = TILE_CELLS, U = 2 * TILE_CELLS, V = 3 * TILE_CELLS };
enum { P = 4 * TILE_CELLS, ACTIVITY = 5 * TILE_CELLS };
enum { MASS = 0, ACROSS_LEFT = TILE_FACES, ACROSS_RIGHT = 2 * TILE_FACES, ALONG = 3 * TILE_FACES };

typedef struct {
    int i, j; /* its first cell */
    int rows; /* that lie in the grid */
    local real *cells, *faces;
} tile;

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

/* Planes have margins, so the halo needs no test. Beyond the grid it is replaced or unused. */
INLINE void load_tile(tile t, global const real *cells, grid_layout grid, int plane)
{
    SHARED_LOOP (index, (t.rows + 2 * HALO) * TILE_PITCH, STRIP) {
        const int i = t.i + index % TILE_PITCH - HALO_X, j = t.j + index / TILE_PITCH - HALO;
        const water w = load_water(cells + cell_at(grid, plane, i, j), grid);
        const strip per_h = per_depth(w.h);
        STORE(w.h, t.cells + H + index);
        STORE(LOAD(cells + cell_at(grid, BED, i, j)), t.cells + Z + index);
        STORE(w.qx * per_h, t.cells + U + index);
        STORE(w.qy * per_h, t.cells + V + index);
#if DISPERSIVE
        STORE(LOAD(cells + cell_at(grid, PRESSURE, i, j)), t.cells + P + index);
        STORE(LOAD(cells + cell_at(grid, OVERSHOOT, i, j)), t.cells + ACTIVITY + index);
#endif
    }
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
    p.h = LOAD(cell + H);
    p.z = LOAD(cell + Z);
    p.eta = p.h + p.z;
    p.u = LOAD(cell + normal);
    p.v = LOAD(cell + (U + V - normal));
#if DISPERSIVE
    p.pressure = LOAD(cell + P);
    p.activity = LOAD(cell + ACTIVITY);
#endif
    return p;
}

INLINE void solve_face(local real *face, local const real *right, int stride, int normal,
                       real steepness, real spacing)
{
    const primitive ll = load_primitive(right - 2 * stride, normal),
                    l = load_primitive(right - stride, normal);
    const primitive r = load_primitive(right, normal), rr = load_primitive(right + stride, normal);
#if DISPERSIVE
    const flux f = dispersive_flux(ll, l, r, rr, steepness, spacing);
#else
    const flux f = hydrostatic_flux(ll, l, r, rr, steepness);
#endif
    STORE(f.mass, face + MASS);
    STORE(f.across_left, face + ACROSS_LEFT);
    STORE(f.across_right, face + ACROSS_RIGHT);
    STORE(f.along, face + ALONG);
}

/* One loop over both directions, so that the odd row and column do not cost a pass each. */
INLINE void solve_faces(tile t, grid_layout grid, grid_constants constants)
{
    /* No depth exceeds this spacing, so no cell is smooth along an axis of one cell. */
    const real dx = grid.nx > 1 ? constants.dx : MAXFLOAT,
               dy = grid.ny > 1 ? constants.dy : MAXFLOAT;
    const int y_faces = (t.rows + 1) * TILE_WIDTH;
    SHARED_LOOP (index, y_faces + t.rows * X_FACE_PITCH, STRIP) {
        if (index < y_faces) {
            const int column = index % TILE_WIDTH, row = index / TILE_WIDTH;
            solve_face(y_face(t, column, row), tile_cell(t, column, row), TILE_PITCH, V,
                       constants.steepness, dy);
        } else {
            const int column = (index - y_faces) % X_FACE_PITCH;
            const int row = (index - y_faces) / X_FACE_PITCH;
            solve_face(x_face(t, column, row), tile_cell(t, column, row), 1, U, constants.steepness,
                       dx);
        }
    }
}

INLINE water after_fluxes(water w, tile t, int column, int row, real dt_dx, real dt_dy)
{
    local const real *west = x_face(t, column, row), *east = x_face(t, column + 1, row);
    local const real *south = y_face(t, column, row), *north = y_face(t, column, row + 1);
    w.h -= dt_dx * (LOAD(east + MASS) - LOAD(west + MASS)) +
           dt_dy * (LOAD(north + MASS) - LOAD(south + MASS));
    w.qx -= dt_dx * (LOAD(east + ACROSS_LEFT) - LOAD(west + ACROSS_RIGHT)) +
            dt_dy * (LOAD(north + ALONG) - LOAD(south + ALONG));
    w.qy -= dt_dx * (LOAD(east + ALONG) - LOAD(west + ALONG)) +
            dt_dy * (LOAD(north + ACROSS_LEFT) - LOAD(south + ACROSS_RIGHT));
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
    global real *total = edges[c.edge].crossed[entering < 0 ? VOLUME_OUT : VOLUME_IN];
    ACCUMULATE(real, total[0], total[1], fabs(entering));

    local const real *outer = tile_cell(t, c.column, c.row) - inward_stride(c);
    const real supplied = entering * (GRAVITY * (outer[H] + outer[Z]) +
                                      (outer[U] * outer[U] + outer[V] * outer[V]) / 2);
    total = edges[c.edge].crossed[supplied < 0 ? ENERGY_OUT : ENERGY_IN];
    ACCUMULATE(real, total[0], total[1], fabs(supplied));
}
