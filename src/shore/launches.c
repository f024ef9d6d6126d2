/* The kernels' shape on a device, and the dispatches of a step. */
#include "cl/program.h"
#include "core/memory.h"
#include "shore/internal.h"

enum { CPU_BUNDLE = 8, GPU_GROUP = 128, LEAST_TILE_WIDTH = 16, LEAST_TILE_HEIGHT = 2 };

/* A CPU that is given the GPU's shape gets a GPU's tiles. */
enum { MOST_GPU_TILE_BYTES = 49152 };

static size_t tile_bytes(const ob_shore *shore)
{
    const ob_shore_tiling *tile = &shore->tiling;
    const int cells = TILE_CELLS_OF(tile->width, tile->height);
    const int faces = TILE_FACES_OF(tile->width, tile->height, ob_shore_strip(tile));
    const size_t planes = TILE_PLANES_OF(shore->params.dispersion.is_on);
    return (planes * cells + 4 * (size_t)faces + 1) * ob_shore_real_bytes(shore);
}

ob_status ob_shore_fit_tiles(ob_shore *shore, ob_error *error)
{
    const ob_device_info *info = &shore->device->info;
    if (ob_shore_is_double(shore) && !info->has_fp64)
        return OB_FAIL(error, OB_DEVICE_FAILED, "%s has no fp64: use --precision fp32", info->name);
    if (shore->config.shape == OB_SHAPE_AUTO)
        shore->config.shape = info->is_simt ? OB_SHAPE_GPU : OB_SHAPE_CPU;

    ob_shore_tiling *tile = &shore->tiling;
    *tile = shore->config.shape == OB_SHAPE_CPU ? (ob_shore_tiling){CPU_BUNDLE, 1, 64, 16}
                                                : (ob_shore_tiling){1, GPU_GROUP, 32, 16};
    while ((size_t)tile->group > info->max_work_group)
        tile->group /= 2;
    while (tile_bytes(shore) > info->local_bytes ||
           (tile->bundle == 1 && tile_bytes(shore) > MOST_GPU_TILE_BYTES)) {
        if (tile->height > LEAST_TILE_HEIGHT && 4 * tile->height >= tile->width)
            tile->height /= 2;
        else if (tile->width > LEAST_TILE_WIDTH)
            tile->width /= 2;
        else
            return OB_FAIL(error, OB_TOO_LARGE,
                           "the shore needs %zu bytes of local memory, and the limit is %zu",
                           tile_bytes(shore), info->local_bytes);
    }
    return OB_OK;
}

/* It uses no strips, so one build serves both shapes and both models. */
static ob_status build_clock_program(ob_shore *shore, ob_error *error)
{
    ob_program_spec spec = {.files = {"shore/clock.cl"}};
    ob_program_define(&spec, "FP64", ob_shore_is_double(shore));
    ob_program_define(&spec, "STRIP", OB_SHORE_GPU_STRIP);
    return ob_program_get(shore->device, &spec, &shore->clock_program, error);
}

static ob_status build_program(ob_shore *shore, ob_error *error)
{
    ob_program_spec spec = {.files = {"shore/stage.cl"}};
    const bool is_dispersive = shore->params.dispersion.is_on;
    if (is_dispersive) {
        spec.files[1] = "shore/pressure.cl";
        spec.files[2] = "shore/sweeps.cl";
        spec.files[3] = "shore/maker.cl";
        ob_shore_fit_blocks(shore);
        ob_program_define(&spec, "BLOCK_GROUP", shore->blocks.group);
        ob_program_define(&spec, "BLOCK_WIDTH", shore->blocks.width);
        ob_program_define(&spec, "BLOCK_PAIRS", shore->blocks.height / 2);
    }
    ob_program_define(&spec, "DISPERSIVE", is_dispersive);
    ob_program_define(&spec, "FP64", ob_shore_is_double(shore));
    ob_program_define(&spec, "BUNDLE", shore->tiling.bundle);
    ob_program_define(&spec, "STRIP", ob_shore_strip(&shore->tiling));
    ob_program_define(&spec, "GROUP", shore->tiling.group);
    ob_program_define(&spec, "TILE_WIDTH", shore->tiling.width);
    ob_program_define(&spec, "TILE_HEIGHT", shore->tiling.height);
    /* Unrolling spares a GPU moves between registers, and only slows another compiler. Without
     * denormals it need not scale the argument of every root and reciprocal. */
    const bool is_gpu_fp32 = shore->device->info.is_gpu && !ob_shore_is_double(shore);
    ob_program_define(&spec, "RUN_UNROLL", is_gpu_fp32 ? 3 : 1);
    if (is_gpu_fp32)
        ob_program_option(&spec, "-cl-denorms-are-zero");
    return ob_program_get(shore->device, &spec, &shore->program, error);
}

static grid_constants constants_of(const ob_shore_params *params, ob_shore_grid_id id)
{
    const ob_shore_grid *grid = &params->grids[id];
    return (grid_constants){
        .x0 = grid->x0,
        .y0 = grid->y0,
        .dx = grid->dx,
        .dy = grid->dy,
        .per_dx = 1 / grid->dx,
        .per_dy = 1 / grid->dy,
        .steepness = params->order == 1                   ? 0
                     : params->limiter == OB_SHORE_MINMOD ? 1
                                                          : 2,
        .friction = ob_shore_friction(grid->manning),
        .infiltration = grid->infiltration,
    };
}

static ob_status add_begin(ob_shore *shore, bool is_forced, ob_error *error)
{
    const ob_shore_params *params = &shore->params;
    const ob_shore_device_grid *parent = &shore->grids[OB_SHORE_PARENT];
    const ob_shore_device_grid *child = &shore->grids[OB_SHORE_CHILD];
    const int edges = ob_shore_edge_count(&parent->layout);
    const int child_edges = ob_shore_edge_count(&child->layout);
    const step_rules rules = {ob_shore_ticks(params->max_step),
                              ob_shore_ticks(params->hs_from),
                              params->child_steps,
                              params->seed,
                              is_forced,
                              !params->fixed_wetness};
    const grid_constants constants = constants_of(params, OB_SHORE_PARENT);
    const size_t limit = shore->device->info.max_work_group;
    bool has_work_along_sides = child_edges > 0;
    for (int side = 0; side < SIDE_COUNT; side++)
        has_work_along_sides |= params->boundaries[side].kind > OB_SHORE_OPEN;
    const ob_launch_spec spec = {
        .program = shore->clock_program,
        .name = "begin_step",
        .items = has_work_along_sides ? (size_t)(edges > child_edges ? edges : child_edges) : 1,
        .layers = 2 * FAMILY_COUNT + (child_edges ? OB_SHORE_RIM : 0),
        .group = limit < GPU_GROUP ? limit : GPU_GROUP,
        .takes_time = true,
        .args = {OB_ARG(cl_long, 0),
                 OB_BUFFER_ARG(shore->clock),
                 {sizeof rules, &rules},
                 OB_REALS_ARG(params->courant, ob_shore_is_double(shore)),
                 OB_BUFFER_ARG(parent->cells),
                 {sizeof parent->layout, &parent->layout},
                 OB_REALS_ARG(constants, ob_shore_is_double(shore)),
                 OB_BUFFER_ARG(parent->edges),
                 OB_BUFFER_ARG(shore->series_times),
                 OB_BUFFER_ARG(shore->series_levels),
                 OB_BUFFER_ARG(child->edges),
                 OB_ARG(cl_int, child_edges)},
    };
    return ob_launch_add(shore->device, &shore->begin, &spec, error);
}

/* Completes the launch of a kernel that has a work-group for each tile. */
static ob_status add_tiled(ob_shore *shore, ob_launch_list *list, const ob_shore_device_grid *grid,
                           ob_launch_spec spec, ob_error *error)
{
    spec.program = shore->program;
    spec.group = (size_t)shore->tiling.group;
    const grid_layout *layout = &grid->layout;
    const bool by_columns = layout->first_side <= EAST;
    spec.items = spec.group * (by_columns ? layout->tiles_y : layout->tiles_x);
    spec.layers = (size_t)(by_columns ? layout->tiles_x : layout->tiles_y);
    return ob_launch_add(shore->device, list, &spec, error);
}

static ob_status add_solve(ob_shore *shore, bool is_second, ob_error *error)
{
    const ob_shore_device_grid *grid = &shore->grids[OB_SHORE_PARENT];
    const grid_constants constants = constants_of(&shore->params, OB_SHORE_PARENT);
    const ob_launch_spec spec = {
        .name = "assemble_pressure",
        .args = {OB_BUFFER_ARG(grid->cells),
                 {sizeof grid->layout, &grid->layout},
                 OB_REALS_ARG(constants, ob_shore_is_double(shore)),
                 OB_BUFFER_ARG(shore->clock),
                 OB_ARG(cl_int, is_second)},
    };
    OB_TRY(add_tiled(shore, &shore->stages, grid, spec, error));
    return ob_shore_add_sweeps(shore, error);
}

static ob_status add_stage(ob_shore *shore, ob_launch_list *list, ob_shore_grid_id id, int role,
                           double fraction, ob_error *error)
{
    const ob_shore_device_grid *grid = &shore->grids[id], *parent = &shore->grids[OB_SHORE_PARENT];
    const ob_buffer none = {0};
    const ob_buffer *rim_source = id == OB_SHORE_CHILD && role & STARTS ? &parent->cells : &none;
    const grid_constants constants = constants_of(&shore->params, id);
    const ob_launch_spec spec = {
        .name = "stage",
        .args = {OB_BUFFER_ARG(grid->cells),
                 {sizeof grid->layout, &grid->layout},
                 OB_REALS_ARG(constants, ob_shore_is_double(shore)),
                 OB_BUFFER_ARG(grid->edges),
                 OB_BUFFER_ARG(grid->occupied),
                 OB_BUFFER_ARG(shore->clock),
                 OB_ARG(cl_int, role),
                 OB_BUFFER_ARG(*rim_source),
                 {sizeof parent->layout, &parent->layout},
                 OB_REALS_ARG(fraction, ob_shore_is_double(shore))},
    };
    if (shore->params.dispersion.is_on && id == OB_SHORE_PARENT && role & ADVANCES)
        OB_TRY(add_solve(shore, role & FINISHES, error));
    return add_tiled(shore, list, grid, spec, error);
}

static ob_status add_grid_steps(ob_shore *shore, ob_shore_grid_id id, ob_error *error)
{
    const int steps = id == OB_SHORE_CHILD ? shore->params.child_steps : 1;
    const int second_order = shore->params.order == 2 ? ADVANCES | AVERAGES : 0;
    for (int step = 1; step <= steps; step++) {
        OB_TRY(add_stage(shore, &shore->stages, id, STARTS | ADVANCES | second_order,
                         (double)step / steps, error));
        OB_TRY(add_stage(shore, &shore->stages, id,
                         FINISHES | second_order | (step == steps ? MEASURES : 0), 0, error));
    }
    return add_stage(shore, &shore->survey, id, MEASURES, 0, error);
}

ob_status ob_shore_prepare_launches(ob_shore *shore, ob_error *error)
{
    OB_TRY(build_clock_program(shore, error));
    OB_TRY(build_program(shore, error));
    OB_TRY(add_begin(shore, false, error));
    OB_TRY(add_begin(shore, true, error));
    if (shore->grids[OB_SHORE_PARENT].layout.wave_count > 0)
        OB_TRY(ob_shore_add_maker(shore, error));
    for (int id = 0; id < shore->params.grid_count; id++)
        OB_TRY(add_grid_steps(shore, id, error));
    return OB_OK;
}
