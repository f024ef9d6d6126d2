/* Several red-black sweeps of the pressure in one dispatch. A work-group takes a block into local
 * memory, and the block's rim goes wrong by one cell in each half sweep. Blocks overlap by that
 * much, so what they keep is exactly what sweeps of the whole grid give.
 *
 * Two cells above one another are a pair, with one of each colour. Stored by colour, a cell's
 * neighbours lie in the other colour's array, at its own pair and at three of the four beside it.
 * Needs BLOCK_GROUP, BLOCK_WIDTH and BLOCK_PAIRS, the block's height in pairs. */
#include "shore/grid.cl"

#define COLOUR_SIZE COLOUR_SIZE_OF(BLOCK_WIDTH, BLOCK_PAIRS)
#define PAIRS_EACH (BLOCK_WIDTH * BLOCK_PAIRS / BLOCK_GROUP)

/* A GPU keeps its cells' terms in registers, and takes its pairs without a branch so that their
 * loads overlap. A CPU reads the terms again from its cache, and stops at the grid's last row. */
#if BUNDLE == 8
#define KEEPS_TERMS 0
#define EACH_PAIR(n, index, count)                                                                 \
    ROLLED                                                                                         \
    for (int n = 0, index = 0; index < (count); index += BUNDLE)
#define ODD_COLUMNS(index) ((bundle)(0, 1, 0, 1, 0, 1, 0, 1))
#define LOAD_EITHER(condition, yes, no) ((condition) ? LOAD_BUNDLE(yes) : LOAD_BUNDLE(no))
#else
#define KEEPS_TERMS 1
/* Unrolled, the stores share their tests with the loads, and PoCL 3.1 then drops some of them. */
#ifdef POCL_DEVICE_ADDRESS_BITS
#define PAIR_LOOP ROLLED
#else
#define PAIR_LOOP UNROLL
#endif
#define EACH_PAIR(n, index, count)                                                                 \
    PAIR_LOOP                                                                                      \
    for (int n = 0, index = get_local_id(0); n < PAIRS_EACH; n++, index += BLOCK_GROUP)
#define ODD_COLUMNS(index) ((index)&1)
#define LOAD_EITHER(condition, yes, no) (*((condition) ? (yes) : (no)))
#endif

enum { OF_ITSELF, CONSTANT, OF_WEST, OF_EAST, OF_PARTNER, OF_NEXT_PAIR, TERM_COUNT };

INLINE bundle_truths is_upper(int index, int colour)
{
    return ODD_COLUMNS(index) != colour;
}

/* Of a pair's lower cell, in plane 0. Beyond the grid, the margin below the plane lends zeros.
 */
INLINE global real *pair_at(global real *cells, grid_layout grid, int2 corner, int index)
{
    const int i = corner.x + index % BLOCK_WIDTH, j = corner.y + index / BLOCK_WIDTH * 2;
    return cells + (i < grid.nx && j < grid.ny ? cell_at(grid, 0, i, j) : cell_at(grid, 0, 0, -2));
}

INLINE bundle load_colour(global const real *pair, grid_layout grid, int plane, bundle_truths upper)
{
    global const real *lower = pair + (size_t)plane * grid.plane_size;
    return LOAD_EITHER(upper, lower + grid.pitch, lower);
}

INLINE void load_terms(global const real *pair, grid_layout grid, bundle_truths upper,
                       bundle *terms)
{
    global const real *north = pair + (size_t)NORTH_COUPLING * grid.plane_size;
    const bundle gain = load_colour(pair, grid, GAIN, upper);
    terms[OF_ITSELF] = 1 - load_colour(pair, grid, OVERSHOOT, upper);
    terms[CONSTANT] = gain * load_colour(pair, grid, SOURCE, upper);
    terms[OF_WEST] = gain * load_colour(pair - 1, grid, EAST_COUPLING, upper);
    terms[OF_EAST] = gain * load_colour(pair, grid, EAST_COUPLING, upper);
    terms[OF_PARTNER] = gain * LOAD_BUNDLE(north);
    terms[OF_NEXT_PAIR] = gain * LOAD_EITHER(upper, north + grid.pitch, north - grid.pitch);
}

INLINE void relax(local real *own, local const real *other, bundle_truths upper,
                  const bundle *terms)
{
    const bundle next_pair = LOAD_EITHER(upper, other + BLOCK_WIDTH, other - BLOCK_WIDTH);
    STORE_BUNDLE(terms[OF_ITSELF] * LOAD_BUNDLE(own) + terms[CONSTANT] +
                     terms[OF_WEST] * LOAD_BUNDLE(other - 1) +
                     terms[OF_EAST] * LOAD_BUNDLE(other + 1) +
                     terms[OF_PARTNER] * LOAD_BUNDLE(other) + terms[OF_NEXT_PAIR] * next_pair,
                 own);
}

/* The first and the last block along an axis end at the grid's sides, where nothing goes wrong. */
INLINE bool is_kept(int place, int size, int overlap, int axis)
{
    return (place >= overlap || get_group_id(axis) == 0) &&
           (place < size - overlap || get_group_id(axis) == get_num_groups(axis) - 1);
}

/* From plane `from` to plane `to`. A trial also runs between steps. */
kernel __attribute__((reqd_work_group_size(BLOCK_GROUP, 1, 1))) void
sweep_pressure(global real *cells, grid_layout grid, global const device_clock *clock, int from,
               int to, int sweeps, int is_trial)
{
    local real stored[2 * COLOUR_SIZE];
    local real *block = stored + BLOCK_WIDTH;
    bundle terms[KEEPS_TERMS ? PAIRS_EACH : 1][2][TERM_COUNT];

    const int2 overlap = (int2)(OVERLAP_OF(sweeps, BUNDLE), OVERLAP_OF(sweeps, 1));
    const int2 corner = (int2)(get_group_id(0) * (BLOCK_WIDTH - 2 * overlap.x),
                               get_group_id(1) * (2 * BLOCK_PAIRS - 2 * overlap.y));
    const int pairs = min(BLOCK_PAIRS, (grid.ny - corner.y + 1) / 2);
    const int count = (KEEPS_TERMS ? BLOCK_PAIRS : pairs) * BLOCK_WIDTH;
    const bool works = clock->step > 0 || is_trial;

    ROLLED
    for (int column = get_local_id(0); column < 2 * BLOCK_WIDTH; column += BLOCK_GROUP) {
        local real *first = block + column / BLOCK_WIDTH * COLOUR_SIZE + column % BLOCK_WIDTH;
        first[-BLOCK_WIDTH] = first[count] = 0;
    }
    EACH_PAIR(n, index, count)
    {
        global const real *pair = pair_at(cells, grid, corner, index);
        UNROLL
        for (int colour = 0; colour < 2; colour++) {
            STORE_BUNDLE(load_colour(pair, grid, from, is_upper(index, colour)),
                         block + colour * COLOUR_SIZE + index);
            if (KEEPS_TERMS)
                load_terms(pair, grid, is_upper(index, colour), terms[n][colour]);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    ROLLED
    for (int sweep = 0; sweep < works * sweeps; sweep++) {
        UNROLL
        for (int colour = 0; colour < 2; colour++) {
            EACH_PAIR(n, index, count)
            {
                if (!KEEPS_TERMS)
                    load_terms(pair_at(cells, grid, corner, index), grid, is_upper(index, colour),
                               terms[n][colour]);
                relax(block + colour * COLOUR_SIZE + index, block + !colour * COLOUR_SIZE + index,
                      is_upper(index, colour), terms[n][colour]);
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    }

    EACH_PAIR(n, index, count)
    {
        const int column = index % BLOCK_WIDTH;
        if (works && corner.x + column < grid.nx && index < pairs * BLOCK_WIDTH &&
            is_kept(column, BLOCK_WIDTH, overlap.x, 0) &&
            is_kept(index / BLOCK_WIDTH * 2, 2 * BLOCK_PAIRS, overlap.y, 1)) {
            global real *lower = pair_at(cells, grid, corner, index) + (size_t)to * grid.plane_size;
            const bundle red = LOAD_BUNDLE(block + index),
                         black = LOAD_BUNDLE(block + COLOUR_SIZE + index);
            STORE_BUNDLE(is_upper(index, 0) ? black : red, lower);
            STORE_BUNDLE(is_upper(index, 0) ? red : black, lower + grid.pitch);
        }
    }
}
