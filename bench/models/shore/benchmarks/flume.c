#include "models/shore/benchmarks/flume.h"

#include "core/memory.h"
#include "models/shore/maker.h"

#include <stdlib.h>
#include <string.h>

/* One row is so wide that it does not shorten the step. */
enum { ROW_WIDTH = 100, LOOKS_A_PERIOD = 64 };

static ob_status lay_bed(const flume_plan *plan, shore_scene *scene, ob_error *error)
{
    ob_shore_grid *grid = &scene->params.grids[OB_SHORE_PARENT];
    const bool is_row = plan->half_width == 0;
    *grid = (ob_shore_grid){(int)lround((plan->east - plan->west) / plan->cell),
                            is_row ? 1 : (int)lround(2 * plan->half_width / plan->cell),
                            plan->cell,
                            is_row ? ROW_WIDTH * plan->cell : plan->cell,
                            plan->west + plan->cell / 2,
                            is_row ? 0 : plan->cell / 2 - plan->half_width,
                            .manning = plan->manning};
    OB_TRY(OB_ALLOCATE(scene->beds[0], shore_cell_count(grid), error));
    OB_TRY(OB_ALLOCATE(scene->depths[0], shore_cell_count(grid), error));
    for (int j = 0, cell = 0; j < grid->ny; j++) {
        for (int i = 0; i < grid->nx; i++, cell++) {
            const double x = grid->x0 + i * grid->dx, y = grid->y0 + j * grid->dy;
            const double bed = (float)(plan->bed ? plan->bed(x, y) : -plan->depth);
            scene->beds[0][cell] = bed;
            scene->depths[0][cell] = (float)fmax(0, (plan->level ? plan->level(x) : 0) - bed);
        }
    }
    grid->bed = scene->beds[0];
    grid->depth = scene->depths[0];
    return OB_OK;
}

ob_status flume_open(flume *opened, const shore_examination *exam, const flume_plan *plan,
                     ob_error *error)
{
    *opened = (flume){exam->backend, .scene.params = ob_shore_defaults};
    shore_scene *scene = &opened->scene;
    OB_TRY(lay_bed(plan, scene, error));
    scene->params.dispersion.is_on = true;
    scene->params.keeps_maps = plan->hs_from > 0;
    scene->params.hs_from = plan->hs_from;
    scene->params.boundaries[OB_SHORE_EAST].kind = plan->has_sponge ? OB_SHORE_OPEN : OB_SHORE_WALL;
    scene->incident =
        (shore_incident){OB_SHORE_WEST, -scene->beds[0][0], .wave_count = plan->wave_count};
    if (plan->waves) {
        OB_TRY(OB_ALLOCATE(scene->incident.waves, plan->wave_count, error));
        memcpy(scene->incident.waves, plan->waves, plan->wave_count * sizeof *plan->waves);
    }
    OB_TRY(shore_scene_disperse(scene, NULL, error));
    OB_TRY(OB_ALLOCATE(opened->values, flume_cells(opened), error));
    return exam->backend->create(exam->backend, &scene->params, exam->fault, &opened->solver,
                                 error);
}

void flume_close(flume *ending)
{
    if (ending->solver)
        ending->backend->destroy(ending->solver);
    free(ending->values);
    shore_scene_destroy(&ending->scene);
}

ob_status flume_look(flume *running, double time, ob_shore_field field, ob_error *error)
{
    OB_TRY(running->backend->advance(running->solver, time, error));
    return running->backend->read(running->solver, OB_SHORE_PARENT, field, running->values, error);
}

double flume_value_at(const flume *running, const double *values, double x, double y)
{
    const ob_shore_grid *grid = &running->scene.params.grids[OB_SHORE_PARENT];
    const double i = (x - grid->x0) / grid->dx, j = grid->ny > 1 ? (y - grid->y0) / grid->dy : 0;
    if (!(i >= 0 && i < grid->nx - 1 && j >= 0 && j < fmax(1, grid->ny - 1)))
        return NAN;
    const double *south = values + (size_t)j * grid->nx + (size_t)i;
    const double *north = south + (grid->ny > 1 ? grid->nx : 0);
    const double east = i - floor(i), up = j - floor(j);
    return (1 - up) * (south[0] + east * (south[1] - south[0])) +
           up * (north[0] + east * (north[1] - north[0]));
}

ob_status flume_heights(flume *running, double start, double period, int periods, double *heights,
                        double *mean_levels, ob_error *error)
{
    const size_t count = flume_cells(running);
    double(*range)[2] = NULL;
    ob_status status = OB_ALLOCATE(range, count, error);
    for (int look = 0; look < periods * LOOKS_A_PERIOD && status == OB_OK; look++) {
        status = flume_look(running, start + look * period / LOOKS_A_PERIOD, OB_SHORE_LEVEL, error);
        const bool is_first = look % LOOKS_A_PERIOD == 0,
                   is_last = (look + 1) % LOOKS_A_PERIOD == 0;
        for (size_t cell = 0; cell < count; cell++) {
            const double level = running->values[cell];
            range[cell][0] = is_first ? level : fmin(range[cell][0], level);
            range[cell][1] = is_first ? level : fmax(range[cell][1], level);
            heights[cell] += is_last ? (range[cell][1] - range[cell][0]) / periods : 0;
            mean_levels[cell] += level / (periods * LOOKS_A_PERIOD);
        }
    }
    free(range);
    return status;
}
