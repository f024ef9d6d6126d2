#include "params/shore_presets/presets.h"

#include "core/memory.h"
#include "params/shore_presets/plan.h"

#include <math.h>
#include <stdlib.h>

enum { ARRAYS_A_GRID = 4 };

const char *const ob_shore_preset_names[OB_SHORE_PRESET_COUNT + 1] = {
    "beach",   "lake",         "basin",       "ritter",   "stoker",
    "thacker", "uniform-flow", "smooth-wave", "solitary",
};

static ob_case_planner *const planners[OB_SHORE_PRESET_COUNT] = {
    ob_plan_beach,   ob_plan_lake,         ob_plan_basin,       ob_plan_ritter,   ob_plan_stoker,
    ob_plan_thacker, ob_plan_uniform_flow, ob_plan_smooth_wave, ob_plan_solitary,
};

const ob_shore_case_options ob_shore_case_defaults = {.coarsen = 1, .wave_height = 0.019};

static ob_status coarsen_axis(int cells, double coarsen, int least, int *coarse, ob_error *error)
{
    const double count = cells == 1 ? 1 : round(cells / coarsen);
    if (count < least || count > OB_SHORE_MAX_CELLS)
        return OB_FAIL(error, OB_BAD_INPUT,
                       "coarsening by %g turns an axis of %d cells into %g; it needs %d to %d",
                       coarsen, cells, count, least, OB_SHORE_MAX_CELLS);
    *coarse = (int)count;
    return OB_OK;
}

static void fill_arrays(const ob_case_grid *plan, const ob_shore_case_options *options,
                        ob_shore_grid *grid, double *storage)
{
    const size_t count = (size_t)grid->nx * grid->ny;
    double *bed = storage, *depth = bed + count, *qx = depth + count, *qy = qx + count;
    for (int j = 0, index = 0; j < grid->ny; j++) {
        for (int i = 0; i < grid->nx; i++, index++) {
            const ob_case_water water = plan->start((ob_case_place){
                grid->x0 + i * grid->dx, grid->y0 + j * grid->dy, grid->dx, options});
            bed[index] = (float)water.bed;
            depth[index] = (float)fmax(0, water.level - bed[index]);
            qx[index] = (float)(depth[index] * water.u);
            qy[index] = (float)(depth[index] * water.v);
        }
    }
    grid->bed = bed;
    grid->depth = depth;
    grid->discharge_x = qx;
    grid->discharge_y = qy;
}

static ob_status lay_grid(const ob_case_grid *plan, const ob_shore_case_options *options, int id,
                          ob_shore_case *shore_case, ob_error *error)
{
    ob_shore_grid *grid = &shore_case->params.grids[id];
    const int least = id == OB_SHORE_CHILD ? 2 * OB_SHORE_RIM + 1 : 1;
    OB_TRY(coarsen_axis(plan->nx, options->coarsen, least, &grid->nx, error));
    OB_TRY(coarsen_axis(plan->ny, options->coarsen, least, &grid->ny, error));
    grid->dx = (plan->east - plan->west) / grid->nx;
    grid->dy = (plan->north - plan->south) / grid->ny;
    grid->x0 = plan->west + grid->dx / 2;
    grid->y0 = plan->south + grid->dy / 2;
    grid->manning = plan->manning;
    grid->infiltration = plan->infiltration;

    const size_t values = (size_t)ARRAYS_A_GRID * grid->nx * grid->ny;
    OB_TRY(ob_host_require(
        values * sizeof(double) + (size_t)options->cell_bytes * grid->nx * grid->ny, error));
    OB_TRY(OB_ALLOCATE(shore_case->storage[id], values, error));
    fill_arrays(plan, options, grid, shore_case->storage[id]);
    return OB_OK;
}

ob_status ob_shore_case_create(ob_shore_preset preset, const ob_shore_case_options *options,
                               ob_shore_case *created, ob_error *error)
{
    *created = (ob_shore_case){.params = ob_shore_defaults};
    if (!(options->coarsen > 0))
        return OB_FAIL(error, OB_BAD_INPUT, "the coarsening is %g; it must be above 0",
                       options->coarsen);
    if (!(options->wave_height >= OB_SOLITARY_LEAST_HEIGHT &&
          options->wave_height <= OB_SOLITARY_GREATEST_HEIGHT))
        return OB_FAIL(error, OB_BAD_INPUT,
                       "the solitary wave's H/d is %g; it must be from %g to %g",
                       options->wave_height, OB_SOLITARY_LEAST_HEIGHT, OB_SOLITARY_GREATEST_HEIGHT);

    const ob_case_plan plan = planners[preset](options);
    created->duration = plan.duration;
    for (int side = 0; side < OB_SHORE_SIDE_COUNT; side++)
        created->params.boundaries[side].kind = plan.sides[side];
    created->params.grid_count = plan.grids[OB_SHORE_CHILD].start ? 2 : 1;
    ob_status status = OB_OK;
    for (int id = 0; id < created->params.grid_count && status == OB_OK; id++)
        status = lay_grid(&plan.grids[id], options, id, created, error);
    if (status != OB_OK)
        ob_shore_case_destroy(created);
    return status;
}

void ob_shore_case_destroy(ob_shore_case *shore_case)
{
    for (int id = 0; id < OB_SHORE_MAX_GRIDS; id++)
        free(shore_case->storage[id]);
    *shore_case = (ob_shore_case){0};
}
