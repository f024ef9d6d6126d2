/* Fields, the ledger, gauges and the run-up. */
#include "core/memory.h"
#include "shore/internal.h"

#include <stdlib.h>
#include <string.h>

enum { GAUGE_SIZE = sizeof(gauge_record) / sizeof(ob_real) };

static size_t cell_count(const ob_shore *shore, ob_shore_grid_id grid)
{
    return (size_t)shore->params.grids[grid].nx * shore->params.grids[grid].ny;
}

static ob_status read_plane(ob_shore *shore, ob_shore_grid_id grid, int plane, double *values,
                            ob_error *error)
{
    if (plane < 0) {
        memset(values, 0, cell_count(shore, grid) * sizeof *values);
        return OB_OK;
    }
    const void *view = NULL;
    OB_TRY(ob_shore_view_plane(shore, grid, plane, &view, error));
    for (size_t cell = 0; cell < cell_count(shore, grid); cell++)
        values[cell] = ob_real_at(view, cell, ob_shore_is_double(shore));
    return OB_OK;
}

ob_status ob_shore_read(ob_shore *shore, ob_shore_grid_id grid, ob_shore_field field,
                        double *values, ob_error *error)
{
    if ((int)field < OB_SHORE_STATE_COUNT)
        return read_plane(shore, grid, ob_shore_plane_of(shore, field), values, error);
    if (field == OB_SHORE_HS) {
        OB_TRY(read_plane(shore, grid, ob_shore_plane_of(shore, OB_SHORE_ELEVATION_VARIANCE),
                          values, error));
        for (size_t cell = 0; cell < cell_count(shore, grid); cell++)
            values[cell] = 4 * sqrt(values[cell]);
        return OB_OK;
    }
    const int plane = field == OB_SHORE_LEVEL        ? OB_SHORE_BED_PLANE
                      : field == OB_SHORE_VELOCITY_X ? OB_SHORE_DISCHARGE_X
                                                     : OB_SHORE_DISCHARGE_Y;
    const void *depths = NULL;
    OB_TRY(read_plane(shore, grid, plane, values, error));
    OB_TRY(ob_shore_view_plane(shore, grid, OB_SHORE_DEPTH, &depths, error));
    for (size_t cell = 0; cell < cell_count(shore, grid); cell++) {
        const double depth = ob_real_at(depths, cell, ob_shore_is_double(shore));
        if (field == OB_SHORE_LEVEL)
            values[cell] += depth;
        else
            values[cell] = depth <= OB_SHORE_DRY_DEPTH ? 0 : values[cell] / depth;
    }
    return OB_OK;
}

/* Adds a plane's integral over the area inside the rim. */
static ob_status add_integral(ob_shore *shore, ob_shore_grid_id id, int plane, double *total,
                              ob_error *error)
{
    const ob_shore_grid *grid = &shore->params.grids[id];
    const int margin = id == OB_SHORE_CHILD ? OB_SHORE_RIM : 0;
    const void *view = NULL;
    OB_TRY(ob_shore_view_plane(shore, id, plane, &view, error));
    double sum = 0;
    for (int j = margin; j < grid->ny - margin; j++) {
        double row = 0;
        for (int i = margin; i < grid->nx - margin; i++)
            row += ob_real_at(view, (size_t)j * grid->nx + i, ob_shore_is_double(shore));
        sum += row;
    }
    *total += sum * grid->dx * grid->dy;
    return OB_OK;
}

/* `planes` holds the depth, both discharges and the bed. */
static double energy_of(const ob_shore *shore, ob_shore_grid_id id, const double *planes)
{
    const ob_shore_grid *grid = &shore->params.grids[id];
    const int margin = id == OB_SHORE_CHILD ? OB_SHORE_RIM : 0;
    const size_t count = cell_count(shore, id);
    double sum = 0;
    for (int j = margin; j < grid->ny - margin; j++) {
        double row = 0;
        for (int i = margin; i < grid->nx - margin; i++) {
            const double *cell = planes + (size_t)j * grid->nx + i;
            const double h = cell[0], qx = cell[count], qy = cell[2 * count], z = cell[3 * count];
            row += OB_SHORE_GRAVITY * (z > 0 ? h * (h + 2 * z) : (h + z) * (h + z));
            row += ob_shore_is_dry(h, z) ? 0 : (qx * qx + qy * qy) / h;
        }
        sum += row;
    }
    return sum / 2 * grid->dx * grid->dy;
}

static ob_status read_energy(ob_shore *shore, ob_shore_grid_id id, double *energy, ob_error *error)
{
    static const int needed[] = {DEPTH, DISCHARGE_X, DISCHARGE_Y, BED};
    const size_t count = cell_count(shore, id);
    double *planes = NULL;
    ob_status status = OB_ALLOCATE(planes, OB_COUNT(needed) * count, error);
    for (int i = 0; i < OB_COUNT(needed) && status == OB_OK; i++)
        status = read_plane(shore, id, needed[i], planes + i * count, error);
    if (status == OB_OK)
        *energy = energy_of(shore, id, planes);
    free(planes);
    return status;
}

static ob_status add_crossings(ob_shore *shore, ob_shore_grid_id id, ob_error *error)
{
    const ob_shore_grid *grid = &shore->params.grids[id];
    ob_shore_device_grid *at = &shore->grids[id];
    double *const totals[TOTAL_COUNT] = {&at->ledger.in, &at->ledger.out, &at->ledger.energy_in,
                                         &at->ledger.energy_out};
    const void *records = NULL;
    OB_TRY(ob_buffer_fetch(shore->device, &at->edges, (ob_buffer_region){.bytes = at->edges.bytes},
                           &records, error));
    for (int index = 0; index < ob_shore_edge_count(&at->layout); index++) {
        const double length = index < 2 * grid->ny ? grid->dy : grid->dx;
        const size_t crossed =
            (size_t)index * EDGE_REALS + offsetof(edge, crossed) / sizeof(ob_real);
        for (int term = 0; term < 2 * TOTAL_COUNT; term++)
            *totals[term / 2] +=
                length * ob_real_at(records, crossed + term, ob_shore_is_double(shore));
    }
    return ob_shore_reset_edges(shore, id, error);
}

static ob_status add_relaxation(ob_shore *shore, ob_shore_grid_id id, ob_error *error)
{
    ob_shore_ledger *ledger = &shore->grids[id].ledger;
    OB_TRY(add_integral(shore, id, RELAXED, &ledger->relaxed, error));
    OB_TRY(add_integral(shore, id, RELAXED_LOST, &ledger->relaxed, error));
    OB_TRY(add_integral(shore, id, ZONE_ENERGY_IN, &ledger->energy_in, error));
    OB_TRY(add_integral(shore, id, ZONE_ENERGY_OUT, &ledger->energy_out, error));
    return ob_shore_clear_planes(shore, id, RELAXED, PLANE_COUNT, error);
}

ob_status ob_shore_read_ledger(ob_shore *shore, ob_shore_grid_id grid, ob_shore_ledger *ledger,
                               ob_error *error)
{
    ob_shore_ledger *kept = &shore->grids[grid].ledger;
    kept->volume = 0;
    OB_TRY(add_integral(shore, grid, OB_SHORE_DEPTH, &kept->volume, error));
    OB_TRY(add_integral(shore, grid, INFILTRATED, &kept->infiltrated, error));
    OB_TRY(add_integral(shore, grid, INFILTRATED_LOST, &kept->infiltrated, error));
    OB_TRY(add_integral(shore, grid, CLAMPED, &kept->clamped, error));
    if (shore->params.dispersion.is_on)
        OB_TRY(add_relaxation(shore, grid, error));
    OB_TRY(add_crossings(shore, grid, error));
    OB_TRY(read_energy(shore, grid, &kept->energy, error));
    *ledger = *kept;
    return ob_shore_clear_planes(shore, grid, INFILTRATED, FRICTION, error);
}

static ob_status place_gauges(ob_shore *shore, ob_shore_grid_id grid, size_t count,
                              const double *points, ob_error *error)
{
    const size_t bytes = count * GAUGE_SIZE * ob_shore_real_bytes(shore);
    if (shore->gauges.bytes < bytes) {
        ob_buffer_destroy(shore->device, &shore->gauges);
        OB_TRY(ob_buffer_create(shore->device, bytes, &shore->gauges, error));
    }
    gauge_record *gauges = NULL;
    OB_TRY(OB_ALLOCATE(gauges, count, error));
    for (size_t i = 0; i < count; i++)
        gauges[i].place =
            ob_shore_locate(&shore->params.grids[grid], points[2 * i], points[2 * i + 1]);
    const ob_status status =
        ob_buffer_write_reals(shore->device, &shore->gauges, 0, count * GAUGE_SIZE,
                              (const double *)gauges, ob_shore_is_double(shore), error);
    free(gauges);
    return status;
}

ob_status ob_shore_read_gauges(ob_shore *shore, ob_shore_grid_id grid, int count,
                               const double *points, double *levels, double *velocities,
                               ob_error *error)
{
    if (count == 0)
        return OB_OK;
    OB_TRY(place_gauges(shore, grid, (size_t)count, points, error));
    const ob_shore_device_grid *at = &shore->grids[grid];
    const ob_launch_spec spec = {
        .program = shore->clock_program,
        .name = "read_gauges",
        .items = (size_t)count,
        .group = 1, /* few gauges, and one size to compile */
        .args = {OB_BUFFER_ARG(at->cells),
                 {sizeof at->layout, &at->layout},
                 OB_BUFFER_ARG(shore->gauges),
                 OB_ARG(cl_int, count)},
    };
    OB_TRY(ob_launch_once(shore->device, &spec, error));
    const void *gauges = NULL;
    OB_TRY(ob_buffer_fetch(shore->device, &shore->gauges,
                           (ob_buffer_region){.bytes = shore->gauges.bytes}, &gauges, error));
    for (int i = 0; i < count; i++)
        levels[i] =
            ob_real_at(gauges, i * GAUGE_SIZE + offsetof(gauge_record, level) / sizeof(ob_real),
                       ob_shore_is_double(shore));
    for (int i = 0; velocities && i < 2 * count; i++)
        velocities[i] = ob_real_at(
            gauges, i / 2 * GAUGE_SIZE + offsetof(gauge_record, u) / sizeof(ob_real) + i % 2,
            ob_shore_is_double(shore));
    return OB_OK;
}

static ob_shore_runup highest_reached(const ob_shore *shore, ob_shore_grid_id id, const double *bed,
                                      const void *max_depths)
{
    const ob_shore_grid *grid = &shore->params.grids[id];
    ob_shore_runup runup = {0};
    double highest = 0;
    for (int cell = 0; cell < grid->nx * grid->ny; cell++) {
        const double depth = ob_real_at(max_depths, cell, ob_shore_is_double(shore));
        if (bed[cell] <= 0 || depth <= shore->params.runup_depth || bed[cell] < highest ||
            (bed[cell] == highest && highest + depth <= runup.height))
            continue;
        const int i = cell % grid->nx, j = cell / grid->nx;
        highest = bed[cell];
        runup = (ob_shore_runup){highest + depth, grid->x0 + i * grid->dx, grid->y0 + j * grid->dy};
    }
    return runup;
}

ob_status ob_shore_read_runup(ob_shore *shore, ob_shore_grid_id grid, ob_shore_runup *runup,
                              ob_error *error)
{
    double *bed = NULL;
    const void *max_depths = NULL;
    OB_TRY(OB_ALLOCATE(bed, cell_count(shore, grid), error));
    ob_status status = read_plane(shore, grid, OB_SHORE_BED_PLANE, bed, error);
    if (status == OB_OK)
        status = ob_shore_view_plane(shore, grid, OB_SHORE_MAX_DEPTH, &max_depths, error);
    if (status == OB_OK)
        *runup = highest_reached(shore, grid, bed, max_depths);
    free(bed);
    return status;
}
