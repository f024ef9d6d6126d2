/* Creating a shore and giving it a state. */
#include "core/memory.h"
#include "shore/internal.h"

#include <math.h>
#include <stdlib.h>

/* Rows before and after a plane: the halo, and one for its reach along x. */
enum { MARGIN_ROWS = 3, BUFFER_COUNT = 5 + 3 * OB_SHORE_MAX_GRIDS };

static int last_plane(const ob_shore_params *params, const ob_shore_grid *grid)
{
    if (params->dispersion.is_on)
        return PLANE_COUNT - 1;
    if (params->keeps_maps)
        return ELEVATION_VARIANCE;
    return grid->manning_map ? FRICTION : CLAMPED;
}

static void lay_out_zones(const ob_shore_dispersion *dispersion, grid_layout *layout)
{
    layout->wave_count = dispersion->wave_count;
    for (int m = 0; m < dispersion->wave_count; m++) {
        layout->waves_vary[0] |= dispersion->waves[m].kx != 0;
        layout->waves_vary[1] |= dispersion->waves[m].ky != 0;
    }
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++) {
        layout->zones[side] = dispersion->zones[side].cells;
        layout->makers |= dispersion->zones[side].makes_waves << side;
    }
}

/* A GPU ends sooner if the tiles that it takes last are the dry ones. */
static int deepest_side(const ob_shore_grid *grid)
{
    const int nx = grid->nx, ny = grid->ny;
    const double middles[SIDE_COUNT] = {grid->bed[(size_t)(ny / 2) * nx],
                                        grid->bed[(size_t)(ny / 2 + 1) * nx - 1], grid->bed[nx / 2],
                                        grid->bed[(size_t)(ny - 1) * nx + nx / 2]};
    int deepest = SOUTH;
    for (int side = 0; side < SIDE_COUNT; side++)
        deepest = middles[side] < middles[deepest] ? side : deepest;
    return deepest;
}

static void lay_out(ob_shore *shore, ob_shore_grid_id id)
{
    const ob_shore_grid *grid = &shore->params.grids[id];
    const ob_shore_tiling *tile = &shore->tiling;
    ob_shore_device_grid *at = &shore->grids[id];
    const int tiles_x = (grid->nx + tile->width - 1) / tile->width;
    const int pitch = tiles_x * tile->width;
    /* Only a child's last step looks at its maps, so the others would mark a dry tile as empty. */
    const bool has_hidden_maps =
        id == OB_SHORE_CHILD && shore->params.keeps_maps && shore->params.child_steps > 1;
    at->layout = (grid_layout){
        .nx = grid->nx,
        .ny = grid->ny,
        .pitch = pitch,
        .origin = MARGIN_ROWS * pitch,
        .plane_size = (grid->ny + 2 * MARGIN_ROWS) * pitch,
        .tiles_x = tiles_x,
        .tiles_y = (grid->ny + tile->height - 1) / tile->height,
        .first_side = shore->config.shape == OB_SHAPE_GPU ? deepest_side(grid) : SOUTH,
        .is_child = id == OB_SHORE_CHILD,
        .skips_dry = shore->params.skip_dry && !has_hidden_maps,
        .has_friction_map = grid->manning_map != NULL,
        .keeps_maps = shore->params.keeps_maps,
    };
    at->plane_count = 1 + last_plane(&shore->params, grid);
    if (shore->params.dispersion.is_on && id == OB_SHORE_PARENT)
        lay_out_zones(&shore->params.dispersion, &at->layout);
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++) {
        const int kind =
            at->layout.is_child ? OB_SHORE_OPEN : (int)shore->params.boundaries[side].kind;
        at->layout.boundaries |= kind << 4 * side;
    }
}

static void list_buffers(ob_shore *shore, ob_buffer *buffers[BUFFER_COUNT])
{
    *buffers++ = &shore->clock;
    *buffers++ = &shore->series_times;
    *buffers++ = &shore->series_levels;
    *buffers++ = &shore->waves;
    *buffers++ = &shore->frequencies;
    for (int id = 0; id < OB_SHORE_MAX_GRIDS; id++) {
        *buffers++ = &shore->grids[id].cells;
        *buffers++ = &shore->grids[id].edges;
        *buffers++ = &shore->grids[id].occupied;
    }
}

/* In the order of list_buffers. */
static void size_buffers(const ob_shore *shore, size_t sizes[BUFFER_COUNT])
{
    const size_t real = ob_shore_real_bytes(shore);
    size_t times = 0, levels = 0;
    ob_shore_series_sizes(&shore->params, &times, &levels);
    *sizes++ = CLOCK_HEAD_BYTES + sizeof(step_factors) / sizeof(ob_real) * real;
    *sizes++ = times * sizeof(cl_long);
    *sizes++ = levels * real;
    *sizes++ = ob_shore_wave_reals(shore) * real;
    *sizes++ = sizeof(cl_ulong) * shore->grids[OB_SHORE_PARENT].layout.wave_count;
    for (int id = 0; id < OB_SHORE_MAX_GRIDS; id++) {
        const ob_shore_device_grid *at = &shore->grids[id];
        *sizes++ = real * at->layout.plane_size * at->plane_count;
        *sizes++ = real * ob_shore_edge_count(&at->layout) * EDGE_REALS;
        *sizes++ = sizeof(cl_uint) * 2 * at->layout.tiles_x * at->layout.tiles_y;
    }
}

static ob_status allocate(ob_shore *shore, ob_error *error)
{
    ob_buffer *buffers[BUFFER_COUNT];
    size_t sizes[BUFFER_COUNT];
    list_buffers(shore, buffers);
    size_buffers(shore, sizes);
    const size_t transfers = 5 * sizeof(double) * shore->grids[OB_SHORE_PARENT].layout.plane_size +
                             2 * sizeof(double) * ob_shore_wave_reals(shore);
    OB_TRY(ob_buffers_require(shore->device, sizes, BUFFER_COUNT, transfers, error));
    for (int i = 0; i < BUFFER_COUNT; i++)
        OB_TRY(ob_buffer_create(shore->device, sizes[i], buffers[i], error));
    return OB_OK;
}

/* Starts the clock and lets the device settle the state and measure it. */
static ob_status take_in_state(ob_shore *shore, int64_t ticks, int64_t steps, ob_error *error)
{
    const device_clock clock = {ticks, steps, .unstable = {CL_UINT_MAX, CL_UINT_MAX}};
    OB_TRY(ob_buffer_write(shore->device, &shore->clock, 0, CLOCK_HEAD_BYTES, &clock, error));
    return ob_launch_enqueue(shore->device, &shore->survey, 0, shore->survey.count, 0, error);
}

ob_status ob_shore_restore(ob_shore *shore, const ob_shore_state *state, ob_error *error)
{
    for (int id = 0; id < shore->params.grid_count; id++) {
        OB_TRY(ob_shore_clear_planes(shore, id, STAGE_DEPTH, FRICTION, error));
        OB_TRY(ob_shore_clear_planes(shore, id, FRICTION + 1, PLANE_COUNT, error));
        for (ob_shore_field field = 0; (int)field < OB_SHORE_STATE_COUNT; field++) {
            const int plane = ob_shore_plane_of(shore, field);
            if (plane >= 0)
                OB_TRY(ob_shore_write_plane(shore, id, plane, state->fields[id][field], error));
        }
        OB_TRY(ob_shore_reset_edges(shore, id, error));
        shore->grids[id].ledger = state->ledgers[id];
    }
    return take_in_state(shore, state->ticks, state->steps, error);
}

static double still_depth(double bed)
{
    return bed < 0 ? -bed : 0;
}

static ob_status write_mapped(ob_shore *shore, ob_shore_grid_id id, int plane, const double *values,
                              double (*map)(double), ob_error *error)
{
    const size_t count = (size_t)shore->params.grids[id].nx * shore->params.grids[id].ny;
    double *mapped = NULL;
    OB_TRY(OB_ALLOCATE(mapped, count, error));
    for (size_t cell = 0; cell < count; cell++)
        mapped[cell] = map(values[cell]);
    const ob_status status = ob_shore_write_plane(shore, id, plane, mapped, error);
    free(mapped);
    return status;
}

static ob_status write_grid(ob_shore *shore, ob_shore_grid_id id, const ob_shore_grid *grid,
                            ob_error *error)
{
    const double *planes[] = {[OB_SHORE_DEPTH] = grid->depth,
                              [OB_SHORE_DISCHARGE_X] = grid->discharge_x,
                              [OB_SHORE_DISCHARGE_Y] = grid->discharge_y,
                              [OB_SHORE_WETNESS] = grid->wetness,
                              [OB_SHORE_BED_PLANE] = grid->bed};
    OB_TRY(ob_shore_clear_planes(shore, id, 0, PLANE_COUNT, error));
    for (int plane = 0; plane < OB_COUNT(planes); plane++)
        if (planes[plane])
            OB_TRY(ob_shore_write_plane(shore, id, plane, planes[plane], error));
    if (!grid->depth)
        OB_TRY(write_mapped(shore, id, DEPTH, grid->bed, still_depth, error));
    if (grid->manning_map)
        OB_TRY(write_mapped(shore, id, FRICTION, grid->manning_map, ob_shore_friction, error));
    OB_TRY(ob_shore_plan_edges(shore, id, grid, error));
    OB_TRY(ob_shore_reset_edges(shore, id, error));
    ob_shore_ledger ledger;
    OB_TRY(ob_shore_read_ledger(shore, id, &ledger, error));
    shore->grids[id].ledger.initial = ledger.volume;
    shore->grids[id].ledger.initial_energy = ledger.energy;
    return OB_OK;
}

static ob_status set_up(ob_shore *shore, const ob_shore_params *params, ob_error *error)
{
    OB_TRY(ob_shore_fit_tiles(shore, error));
    for (int id = 0; id < params->grid_count; id++)
        lay_out(shore, id);
    OB_TRY(allocate(shore, error));
    OB_TRY(ob_shore_prepare_launches(shore, error));
    OB_TRY(ob_shore_write_series(shore, params, error));
    for (int id = 0; id < params->grid_count; id++)
        OB_TRY(write_grid(shore, id, &params->grids[id], error));
    return take_in_state(shore, 0, 0, error);
}

ob_status ob_shore_create(ob_device *device, const ob_shore_params *params,
                          const ob_shore_config *config, ob_shore **created, ob_error *error)
{
    OB_TRY(ob_shore_params_check(params, error));
    ob_shore *shore = NULL;
    OB_TRY(OB_ALLOCATE(shore, 1, error));
    *shore = (ob_shore){.device = device, .params = *params, .config = *config};
    const ob_status status = set_up(shore, params, error);
    if (status != OB_OK)
        ob_shore_destroy(&shore);
    *created = shore;
    return status;
}

void ob_shore_destroy(ob_shore **handle)
{
    ob_shore *shore = *handle;
    if (!shore)
        return;
    ob_launch_clear(&shore->begin);
    ob_launch_clear(&shore->stages);
    ob_launch_clear(&shore->survey);
    ob_buffer *buffers[BUFFER_COUNT];
    list_buffers(shore, buffers);
    for (int i = 0; i < BUFFER_COUNT; i++)
        ob_buffer_destroy(shore->device, buffers[i]);
    ob_buffer_destroy(shore->device, &shore->gauges);
    for (int id = 0; id < OB_SHORE_MAX_GRIDS; id++)
        free(shore->grids[id].unbooked_edges);
    free(shore);
    *handle = NULL;
}

const ob_shore_config *ob_shore_get_config(const ob_shore *shore)
{
    return &shore->config;
}

size_t ob_shore_device_bytes(const ob_shore *shore)
{
    size_t sizes[BUFFER_COUNT], total = 0;
    size_buffers(shore, sizes);
    for (int i = 0; i < BUFFER_COUNT; i++)
        total += sizes[i];
    return total;
}
