/* The dispatches of a step. */
#include "cl/program.h"
#include "core/memory.h"
#include "surf/internal.h"

#include <math.h>

enum { FRONT_GROUP = 64, CPU_CELL_GROUP = 64, GPU_CELL_GROUP = 128, STEP_ARG = 1 };

static surf_layout lay_out(const ob_surf_params *params, const ob_shore_view *water)
{
    const bool runs_north = params->sea >= OB_SHORE_SOUTH;
    const double window = floor(params->reach / (runs_north ? params->dy : params->dx) + 0.5);
    return (surf_layout){
        .nx = params->nx,
        .ny = params->ny,
        .pitch = water->pitch,
        .origin = water->origin,
        .plane_size = water->plane_size,
        .cell_plane_size = ob_surf_cell_plane_size(params),
        .lanes = params->lanes,
        .lanes_run_north = runs_north,
        .landward = params->sea == OB_SHORE_EAST || params->sea == OB_SHORE_NORTH ? -1 : 1,
        .window = (cl_int)fmax(1, window),
    };
}

static ob_status build_program(ob_surf *surf, cl_program *program, ob_error *error)
{
    ob_program_spec spec = {.files = {"surf/flow.cl", "surf/track.cl", "surf/peel.cl",
                                      "surf/carry.cl", "surf/foam.cl", "surf/bubbles.cl"}};
    ob_program_define(&spec, "FP64", surf->is_double);
    return ob_program_get(surf->device, &spec, program, error);
}

ob_status ob_surf_prepare_launches(ob_surf *surf, ob_error *error)
{
    cl_program program = NULL;
    OB_TRY(build_program(surf, &program, error));
    const ob_surf_params *params = &surf->params;
    const ob_shore_view water = ob_shore_get_view(surf->shore, OB_SHORE_PARENT);
    const surf_layout layout = lay_out(params, &water);
    const surf_constants constants = {
        .x0 = params->x0,
        .y0 = params->y0,
        .dx = params->dx,
        .dy = params->dy,
        .reach = params->reach,
        .least_drop = params->least_drop,
        .breaking_ratio = params->breaking_ratio,
        .whitewater = params->whitewater,
        .swash = params->swash,
    };
    const surf_step step = {0};

    const size_t nx = (size_t)params->nx, ny = (size_t)params->ny;
    const size_t limit = surf->device->info.max_work_group;
    const size_t fronts = ob_surf_extent_size(params, OB_SURF_PER_FRONT);
    const bool is_for_gpu = ob_shore_get_config(surf->shore)->shape == OB_SHAPE_GPU;
    const size_t stretches = is_for_gpu ? SURF_MOST_STRETCHES : 1;
    const size_t cell_group = surf->device->info.is_gpu ? GPU_CELL_GROUP : CPU_CELL_GROUP;
    const ob_buffer *relays = &surf->buffers[OB_SURF_RELAYS];
    const ob_buffer *resting = &surf->buffers[OB_SURF_RESTING];
    const struct {
        const char *name;
        size_t items, layers, group;
        const ob_buffer *extra;
    } kernels[] = {
        {"surf_flow", nx, ny, cell_group, resting},
        {"surf_track", 1, (size_t)params->lanes, stretches, NULL},
        {"surf_link", fronts, 1, FRONT_GROUP, relays},
        {"surf_relay", fronts, 1, FRONT_GROUP, relays},
        {"surf_phase", fronts, 1, FRONT_GROUP, relays},
        {"surf_carry", nx, ny, cell_group, resting},
        {"surf_foam", nx, ny, cell_group, resting},
        {"surf_bubbles", fronts * OB_SURF_BUBBLES, 1, FRONT_GROUP,
         &surf->buffers[OB_SURF_PER_BUBBLE]},
    };
    for (int i = 0; i < OB_COUNT(kernels); i++) {
        const ob_buffer *extra = kernels[i].extra;
        const ob_launch_spec spec = {
            .program = program,
            .name = kernels[i].name,
            .items = kernels[i].items,
            .layers = kernels[i].layers,
            .group = kernels[i].group < limit ? kernels[i].group : limit,
            .takes_time = true,
            .args = {OB_REALS_ARG(step, surf->is_double),
                     OB_BUFFER_ARG(*water.clock),
                     {sizeof layout, &layout},
                     OB_REALS_ARG(constants, surf->is_double),
                     OB_BUFFER_ARG(*water.cells),
                     OB_BUFFER_ARG(surf->buffers[OB_SURF_PER_CELL]),
                     OB_BUFFER_ARG(surf->buffers[OB_SURF_PER_FRONT]),
                     extra ? (ob_arg)OB_BUFFER_ARG(*extra) : (ob_arg){0}},
        };
        OB_TRY(ob_launch_add(surf->device, &surf->launches, &spec, error));
    }
    return OB_OK;
}

ob_status ob_surf_launch_step(ob_surf *surf, int64_t step, bool waits, ob_error *error)
{
    const surf_step plan = ob_surf_plan_step(surf->params.rate, step);
    const ob_arg arg = OB_REALS_ARG(plan, surf->is_double);
    for (int i = 0; i < surf->launches.count; i++) {
        const ob_launch *launch = &surf->launches.launches[i];
        OB_TRY(ob_cl_check(clSetKernelArg(launch->kernel, STEP_ARG, arg.size, arg.value),
                           launch->name, error));
    }
    const int64_t due = waits ? ob_surf_step_ticks(surf->params.rate, step) : -1;
    return ob_launch_enqueue(surf->device, &surf->launches, 0, surf->launches.count, due, error);
}
