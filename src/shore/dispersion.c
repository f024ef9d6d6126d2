/* The dispersive model's own dispatches: the solve for the pressure, and the wave maker. */
#include "core/memory.h"
#include "shore/internal.h"

#include <stdlib.h>

enum { GPU_BLOCK_GROUP = 512, MOST_PAIRS_EACH = 8, LEAST_BLOCK = 16, WAVE_GROUP = 64 };

/* Work-items share a cell's waves until there are about enough of them to fill a GPU. */
enum { MOST_SHARES = 32, MOST_SHARING_ITEMS = 1 << 17 };

/* So many cells of a block's length for each sweep that it takes at once: the overlap then stays
 * under two fifths of that length. */
enum { CELLS_A_SWEEP = 10 };

static bool is_too_large(const ob_shore *shore, const ob_shore_tiling *block)
{
    const size_t reals = 2 * (size_t)COLOUR_SIZE_OF(block->width, block->height / 2);
    return reals * ob_shore_real_bytes(shore) > shore->device->info.local_bytes ||
           (block->bundle == 1 &&
            block->width * block->height / 2 > MOST_PAIRS_EACH * block->group);
}

void ob_shore_fit_blocks(ob_shore *shore)
{
    const bool is_cpu = shore->tiling.bundle > 1;
    ob_shore_tiling *block = &shore->blocks;
    *block = is_cpu ? (ob_shore_tiling){shore->tiling.bundle, 1, 128, 64}
                    : (ob_shore_tiling){1, GPU_BLOCK_GROUP, 64, 64};
    while ((size_t)block->group > shore->device->info.max_work_group)
        block->group /= 2;
    const int aspect = is_cpu ? 2 : 1;
    while (block->width > aspect * LEAST_BLOCK && is_too_large(shore, block))
        *(block->width > aspect * block->height ? &block->width : &block->height) /= 2;
    while (block->group > block->width * block->height / 2)
        block->group /= 2;
}

static size_t blocks_along(int cells, int size, int overlap)
{
    const int kept = size - 2 * overlap;
    return cells <= size ? 1 : (size_t)((cells - 2 * overlap + kept - 1) / kept);
}

/* Sweeps from one plane to another, by way of the two planes of guesses. */
static ob_status add_sweeps(ob_shore *shore, ob_launch_list *list, int sweeps, bool is_trial,
                            ob_error *error)
{
    const ob_shore_device_grid *grid = &shore->grids[OB_SHORE_PARENT];
    const ob_shore_tiling *block = &shore->blocks;
    const int most =
        (grid->layout.ny > block->height ? block->height : block->width) / CELLS_A_SWEEP;
    int from = is_trial ? PRESSURE : GUESS;
    for (int passes = (sweeps + most - 1) / most; passes > 0; passes--) {
        const int now = sweeps / passes;
        const int to = is_trial      ? GUESS + (passes + 1) % 2
                       : passes == 1 ? PRESSURE
                                     : GUESS + (from == GUESS);
        const ob_launch_spec spec = {
            .program = shore->program,
            .name = "sweep_pressure",
            .items = blocks_along(grid->layout.nx, block->width, OVERLAP_OF(now, block->bundle)) *
                     block->group,
            .layers = blocks_along(grid->layout.ny, block->height, OVERLAP_OF(now, 1)),
            .group = (size_t)block->group,
            .args = {OB_BUFFER_ARG(grid->cells),
                     {sizeof grid->layout, &grid->layout},
                     OB_BUFFER_ARG(shore->clock),
                     OB_ARG(cl_int, from),
                     OB_ARG(cl_int, to),
                     OB_ARG(cl_int, now),
                     OB_ARG(cl_int, is_trial)},
        };
        OB_TRY(ob_launch_add(shore->device, list, &spec, error));
        sweeps -= now;
        from = to;
    }
    return OB_OK;
}

ob_status ob_shore_add_sweeps(ob_shore *shore, ob_error *error)
{
    return add_sweeps(shore, &shore->stages, shore->params.dispersion.sweeps, false, error);
}

static ob_status compare_with_trial(ob_shore *shore, double *pressure, double *share,
                                    ob_error *error)
{
    const ob_shore_grid *grid = &shore->params.grids[OB_SHORE_PARENT];
    const void *view = NULL;
    OB_TRY(ob_shore_read(shore, OB_SHORE_PARENT, OB_SHORE_PRESSURE, pressure, error));
    OB_TRY(ob_shore_view_plane(shore, OB_SHORE_PARENT, GUESS, &view, error));
    double off = 0, whole = 0;
    for (size_t cell = 0; cell < (size_t)grid->nx * grid->ny; cell++) {
        const double converged = ob_real_at(view, cell, ob_shore_is_double(shore));
        off += (pressure[cell] - converged) * (pressure[cell] - converged);
        whole += converged * converged;
    }
    share[0] = sqrt(off / ((double)grid->nx * grid->ny));
    share[1] = sqrt(whole / ((double)grid->nx * grid->ny));
    return OB_OK;
}

ob_status ob_shore_try_sweeps(ob_shore *shore, int sweeps, double rms[2], ob_error *error)
{
    const ob_shore_grid *grid = &shore->params.grids[OB_SHORE_PARENT];
    ob_launch_list trial = {0};
    double *pressure = NULL;
    ob_status status = add_sweeps(shore, &trial, sweeps, true, error);
    if (status == OB_OK)
        status = ob_launch_enqueue(shore->device, &trial, 0, trial.count, 0, error);
    if (status == OB_OK)
        status = OB_ALLOCATE(pressure, (size_t)grid->nx * grid->ny, error);
    if (status == OB_OK)
        status = compare_with_trial(shore, pressure, rms, error);
    free(pressure);
    ob_launch_clear(&trial);
    return status;
}

size_t ob_shore_wave_reals(const ob_shore *shore)
{
    const grid_layout *layout = &shore->grids[OB_SHORE_PARENT].layout;
    const size_t count = (size_t)layout->wave_count;
    return FIRST_COLUMN_OF(count, layout->ny) + 2 * count * layout->pitch;
}

static void tabulate_wave(const ob_shore *shore, const ob_shore_wave *wave, size_t m, double *table,
                          cl_ulong *frequencies)
{
    const ob_shore_grid *grid = &shore->params.grids[OB_SHORE_PARENT];
    const grid_layout *layout = &shore->grids[OB_SHORE_PARENT].layout;
    const size_t count = (size_t)layout->wave_count;
    frequencies[m] = (cl_ulong)llround(wave->frequency * 0x1p32);
    const double omega = 2 * M_PI * 0x1p-32 * (double)frequencies[m];
    const double per_k = omega / (wave->kx * wave->kx + wave->ky * wave->ky);
    table[4 * m + 2] = per_k * wave->kx;
    table[4 * m + 3] = per_k * wave->ky;
    for (int j = 0; j < grid->ny; j++) {
        double *phasor = table + FIRST_ROW_OF(count) + 2 * (j * count + m);
        phasor[0] = wave->amplitude * cos(wave->ky * j * grid->dy + wave->phase);
        phasor[1] = wave->amplitude * sin(wave->ky * j * grid->dy + wave->phase);
    }
    double *columns = table + FIRST_COLUMN_OF(count, grid->ny) + 2 * m * layout->pitch;
    for (int i = 0; i < grid->nx; i++) {
        columns[i] = cos(wave->kx * i * grid->dx);
        columns[layout->pitch + i] = sin(wave->kx * i * grid->dx);
    }
}

static ob_status write_waves(ob_shore *shore, ob_error *error)
{
    const ob_shore_dispersion *dispersion = &shore->params.dispersion;
    double *table = NULL;
    cl_ulong *frequencies = NULL;
    ob_status status = OB_ALLOCATE(table, ob_shore_wave_reals(shore), error);
    if (status == OB_OK)
        status = OB_ALLOCATE(frequencies, dispersion->wave_count, error);
    for (int m = 0; m < dispersion->wave_count && status == OB_OK; m++)
        tabulate_wave(shore, &dispersion->waves[m], (size_t)m, table, frequencies);
    if (status == OB_OK)
        status = ob_buffer_write_reals(shore->device, &shore->waves, 0, ob_shore_wave_reals(shore),
                                       table, ob_shore_is_double(shore), error);
    if (status == OB_OK)
        status = ob_buffer_write(shore->device, &shore->frequencies, 0, shore->frequencies.bytes,
                                 frequencies, error);
    free(frequencies);
    free(table);
    return status;
}

typedef struct {
    int first, count;
} span;

/* The cells along an axis in which a side's zone needs its waves, in whole `unit`s. */
static span made_span(const grid_layout *layout, int side, int axis, int unit)
{
    const int length = axis ? layout->ny : layout->nx;
    if (!layout->waves_vary[axis])
        return (span){0, unit};
    const int cells = side / 2 == axis ? layout->zones[side] : length;
    const int first = (side % 2 ? length - cells : 0) / unit * unit;
    return (span){first, ((side % 2 ? length : cells) - first + unit - 1) / unit * unit};
}

static ob_status add_zone_sum(ob_shore *shore, int side, ob_error *error)
{
    const ob_shore_device_grid *grid = &shore->grids[OB_SHORE_PARENT];
    const ob_shore_tiling *tile = &shore->tiling;
    const span columns = made_span(&grid->layout, side, 0, ob_shore_strip(tile));
    const span rows = made_span(&grid->layout, side, 1, 1);
    const size_t bundles = (size_t)(columns.count / tile->bundle) * rows.count;
    int shares = tile->group < MOST_SHARES ? tile->group : MOST_SHARES;
    while (shares > 1 && bundles * shares > MOST_SHARING_ITEMS)
        shares /= 2;
    const ob_launch_spec spec = {
        .program = shore->program,
        .name = "sum_waves",
        .items = bundles * shares,
        .group = (size_t)tile->group,
        .args = {OB_BUFFER_ARG(grid->cells),
                 {sizeof grid->layout, &grid->layout},
                 OB_BUFFER_ARG(shore->clock),
                 OB_BUFFER_ARG(shore->waves),
                 OB_ARG(cl_int, columns.first),
                 OB_ARG(cl_int, rows.first),
                 OB_ARG(cl_int, columns.count),
                 OB_ARG(cl_int, rows.count),
                 OB_ARG(cl_int, shares)},
    };
    return ob_launch_add(shore->device, &shore->stages, &spec, error);
}

ob_status ob_shore_add_maker(ob_shore *shore, ob_error *error)
{
    const ob_shore_dispersion *dispersion = &shore->params.dispersion;
    OB_TRY(write_waves(shore, error));
    const size_t limit = shore->device->info.max_work_group;
    const ob_launch_spec spec = {
        .program = shore->program,
        .name = "turn_waves",
        .items = (size_t)dispersion->wave_count,
        .group = limit < WAVE_GROUP ? limit : WAVE_GROUP,
        .args = {OB_BUFFER_ARG(shore->clock), OB_BUFFER_ARG(shore->frequencies),
                 OB_BUFFER_ARG(shore->waves), OB_ARG(cl_int, dispersion->wave_count),
                 OB_ARG(cl_long, ob_shore_ticks(dispersion->ramp)),
                 OB_ARG(cl_long, ob_shore_ticks(dispersion->end))},
    };
    OB_TRY(ob_launch_add(shore->device, &shore->stages, &spec, error));
    for (int side = 0; side < SIDE_COUNT; side++)
        if (dispersion->zones[side].makes_waves && dispersion->zones[side].cells > 0)
            OB_TRY(add_zone_sum(shore, side, error));
    return OB_OK;
}
